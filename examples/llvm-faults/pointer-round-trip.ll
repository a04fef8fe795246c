; The fault of ../corrections/pointer-round-trip.mir.
; LangRef: inttoptr truncates an integer that is larger than the pointer, and ptrtoint zero-extends.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x0 --set vgpr1=0x80000
;   right: vgpr1 = 0x0
;   wrong: vgpr1 = 0x80000
;   SelectionDAG: vgpr1 = 0x0

define i64 @f(i64 %x) {
  %p = inttoptr i64 %x to ptr addrspace(3)
  %r = ptrtoint ptr addrspace(3) %p to i64
  ret i64 %r
}
