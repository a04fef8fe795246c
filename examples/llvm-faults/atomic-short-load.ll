; The fault of ../corrections/atomic-short-load.mir.
; LangRef: a load of i16 reads two bytes.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x0 --set vgpr1=0x0 --seed 1
;   right: vgpr0 = 0xffffdb63
;   wrong: vgpr0 = 0x63
;   SelectionDAG: vgpr0 = 0xffffdb63

define i32 @f(ptr addrspace(1) %p) {
  %short = load atomic i16, ptr addrspace(1) %p monotonic, align 2
  %r = sext i16 %short to i32
  ret i32 %r
}
