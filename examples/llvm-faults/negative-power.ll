; The fault of ../corrections/negative-power.mir.
; LangRef: llvm.pow returns what libm's pow does, which is defined for a negative base and a whole exponent.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0xc0000000 --set vgpr1=0x40000000
;   right: vgpr0 = 0x40800000
;   wrong: vgpr0 = 0x7fc00000 (undefined bits 0x803fffff)
;   SelectionDAG: vgpr0 = 0x7fc00000 (undefined bits 0x803fffff)

define float @f(float %x, float %y) {
  %r = call float @llvm.pow.f32(float %x, float %y)
  ret float %r
}
