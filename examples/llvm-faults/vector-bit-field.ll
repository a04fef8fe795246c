; The fault of ../corrections/vector-bit-field.mir.
; LangRef: lshr and and leave bits 4 to 35.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x10 --set vgpr1=0x0
;   right: vgpr0 = 0x1
;   wrong: vgpr0 = 0x0
;   SelectionDAG: vgpr0 = 0x1

define i64 @f(i64 %x) {
  %shifted = lshr i64 %x, 4
  %r = and i64 %shifted, 4294967295
  ret i64 %r
}
