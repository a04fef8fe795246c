; The fault of ../corrections/flushed-factor.mir.
; LangRef: where the input mode is preserve-sign, an operation must treat a denormal operand as zero.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x40000000 --set vgpr1=0x1
;   right: vgpr0 = 0x0
;   wrong: vgpr0 = 0x800000
;   SelectionDAG: vgpr0 = 0x800000

define float @f(float %x, i1 %c) "denormal-fp-math-f32"="preserve-sign" {
  %factor = select i1 %c, float 0x3800000000000000, float 8.0
  %r = fmul float %x, %factor
  ret float %r
}
