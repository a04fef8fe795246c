; The fault of ../corrections/overlapping-loads.mir.
; LangRef: the second load reads bytes 1 and 2, so byte 3 plays no part.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x0 --set vgpr1=0x0 --seed 1
;   right: vgpr0 = 0x29dbdb63
;   wrong: vgpr0 = 0x629db63
;   SelectionDAG: vgpr0 = 0x29dbdb63

define i32 @f(ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 1
  %a = load i16, ptr addrspace(1) %p, align 4
  %b = load i16, ptr addrspace(1) %q, align 1
  %low = zext i16 %a to i32
  %high = zext i16 %b to i32
  %shifted = shl i32 %high, 16
  %r = or i32 %low, %shifted
  ret i32 %r
}
