; The fault of ../corrections/signed-zero.mir.
; LangRef: without the flag nsz, a zero keeps the sign that IEEE 754 gives it.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x0 --set vgpr1=0x80000000
;   right: vgpr0 = 0x8000
;   wrong: vgpr0 = 0x0
;   SelectionDAG: vgpr0 = 0x0

define i32 @f(float %x, float %y) {
  %product = fmul float %x, %y
  %h = fptrunc float %product to half
  %bits = bitcast half %h to i16
  %r = zext i16 %bits to i32
  ret i32 %r
}
