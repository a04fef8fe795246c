; The fault of ../corrections/bounded-nan.mir.
; LangRef: llvm.minnum of a quiet NaN and a number is the number.
; Wrong in LLVM 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x7fc00000
;   right: vgpr0 = 0x40800000
;   wrong: vgpr0 = 0x40000000
;   SelectionDAG: vgpr0 = 0x40800000

define float @f(float %x) {
  %quiet = fadd float %x, %x
  %lowered = call float @llvm.minnum.f32(float %quiet, float 4.0)
  %r = call float @llvm.maxnum.f32(float %lowered, float 2.0)
  ret float %r
}
