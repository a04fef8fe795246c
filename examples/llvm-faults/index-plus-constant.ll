; The fault of ../corrections/index-plus-constant.mir.
; LangRef: extractelement returns the element at its index.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr4=0x2000000
;   right: vgpr0 = 0x2000000
;   wrong: vgpr0 = 0x0
;   SelectionDAG: vgpr0 = 0x2000000

define i64 @f(<8 x i64> %v, i32 inreg %i) {
  %low = and i32 %i, 3
  %sum = add i32 %low, 2
  %r = extractelement <8 x i64> %v, i32 %sum
  ret i64 %r
}
