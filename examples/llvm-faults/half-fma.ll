; The fault of ../corrections/half-fma.mir.
; LangRef: llvm.fma is IEEE 754's fusedMultiplyAdd, which rounds once.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0xd200 --set vgpr1=0x5003 --set vgpr2=0x8100
;   right: vgpr0 = 0xe605
;   wrong: vgpr0 = 0xe604
;   SelectionDAG: vgpr0 = 0xe604

define i32 @f(i16 %x, i16 %y, i16 %z) {
  %a = bitcast i16 %x to half
  %b = bitcast i16 %y to half
  %c = bitcast i16 %z to half
  %h = call half @llvm.fma.f16(half %a, half %b, half %c)
  %bits = bitcast half %h to i16
  %r = zext i16 %bits to i32
  ret i32 %r
}
