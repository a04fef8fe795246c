; The fault of ../corrections/saturated-logic.mir.
; LangRef: llvm.ushl.sat saturates only if its own operand loses a set bit.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x1 --set vgpr1=0x80000000
;   right: vgpr0 = 0x0
;   wrong: vgpr0 = 0x4
;   SelectionDAG: vgpr0 = 0x0

define i32 @f(i32 %x, i32 %y) {
  %double = call i32 @llvm.ushl.sat.i32(i32 %x, i32 1)
  %masked = and i32 %double, %y
  %r = call i32 @llvm.ushl.sat.i32(i32 %masked, i32 1)
  ret i32 %r
}
