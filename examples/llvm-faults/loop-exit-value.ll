; The fault of ../corrections/loop-exit-value.mir.
; LangRef: a value that is read after a loop is that of the thread's own last round.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0,1
;   right: vgpr0 = 0x0 0x1 0x0 0x1 …
;   wrong: vgpr0 = 0x1
;   SelectionDAG: vgpr0 = 0x0 0x1 0x0 0x1 …

define i32 @f(i32 %x) {
entry:
  br label %loop
loop:
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %done = icmp eq i32 %first, %x
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %first
}
