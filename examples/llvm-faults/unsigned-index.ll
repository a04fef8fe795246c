; The fault of ../corrections/unsigned-index.mir.
; LangRef: zext fills with zeros. The wrong value rests on the hardware taking the index as signed, as llc assumes for
; a sext.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -global-isel -stop-after=finalize-isel
;   input: --function f --set sgpr0=0x0 --set sgpr1=0x0 --set vgpr0=0x80000000 --seed 1
;   right: vgpr0 = 0xfdceea34
;   wrong: vgpr0 = 0xaf451711
;   SelectionDAG: vgpr0 = 0xaf451711

define i32 @f(ptr addrspace(1) inreg %p, i32 %i) {
  %offset = zext i32 %i to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %r = load i32, ptr addrspace(1) %q
  ret i32 %r
}
