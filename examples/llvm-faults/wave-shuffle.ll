; The fault of ../corrections/wave-shuffle.mir.
; LangRef does not define the intrinsic. It reads the lane that its index names.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=1,2,3 --set vgpr1=32
;   right: vgpr0 = 0x3
;   wrong: vgpr0 = 0x1
;   SelectionDAG: vgpr0 = 0x3

define i32 @f(i32 %x, i32 %lane) {
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %lane)
  ret i32 %r
}
