; The fault of ../corrections/divergent-join.mir.
; LangRef: phi takes the value for the block from which control came.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0,1
;   right: vgpr0 = 0x1 0x2 0x1 0x2 …
;   wrong: vgpr0 = 0x2
;   SelectionDAG: vgpr0 = 0x1 0x2 0x1 0x2 …

define i32 @f(i32 %x, ptr addrspace(1) %p) {
entry:
  %c = icmp ne i32 %x, 0
  br i1 %c, label %then, label %join
then:
  store volatile i32 0, ptr addrspace(1) %p
  br label %join
join:
  %r = phi i32 [ 1, %entry ], [ 2, %then ]
  ret i32 %r
}
