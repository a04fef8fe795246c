; The fault of ../corrections/unasked-fusion.mir.
; LangRef: only the flag contract allows a product and a sum to be fused.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x801 --set vgpr1=0x0
;   right: vgpr0 = 0x0
;   wrong: vgpr0 = 0x32804008
;   SelectionDAG: vgpr0 = 0x32804008

define float @f(half %x, float %y) "denormal-fp-math-f32"="preserve-sign" {
  %square = fmul half %x, %x
  %wide = fpext half %square to float
  %r = fadd float %wide, %y
  ret float %r
}
