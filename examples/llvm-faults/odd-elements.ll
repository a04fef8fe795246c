; The legalizer loads three dwords, and takes each for an element. gisel has no switch for this.
; LangRef: the elements of a vector in memory follow each other without padding.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x0 --set vgpr1=0x0 --seed 1
;   right: vgpr1 = 0x106
;   wrong: vgpr1 = 0x10001
;   SelectionDAG: fails

define <3 x i32> @f(ptr addrspace(1) %p) {
  %v = load <3 x i24>, ptr addrspace(1) %p, align 16
  %all = zext <3 x i24> %v to <3 x i32>
  ret <3 x i32> %all
}
