; The fault of ../corrections/chosen-float.mir.
; LangRef: select returns one of its operands as it is, and fcmp finds -0 equal to 0.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x80000000
;   right: vgpr0 = 0x80000000
;   wrong: vgpr0 = 0x0
;   SelectionDAG: vgpr0 = 0x80000000

define float @f(float %x) {
  %c = fcmp uge float %x, 0.0
  %r = select i1 %c, float %x, float 0.0
  ret float %r
}
