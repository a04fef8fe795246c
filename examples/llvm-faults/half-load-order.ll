; The fault of ../corrections/half-load-order.mir.
; LangRef: a load reads what the stores before it have left, not those after it.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x0 --set vgpr1=0x0 --set vgpr2=0x0 --seed 1
;   right: vgpr0 = 0xdb63
;   wrong: vgpr0 = 0x0
;   SelectionDAG: vgpr0 = 0xdb63

define <2 x i16> @f(ptr addrspace(1) %p, <2 x i16> %pair) {
  %half = load i16, ptr addrspace(1) %p
  store i32 0, ptr addrspace(1) %p
  %r = insertelement <2 x i16> %pair, i16 %half, i32 0
  ret <2 x i16> %r
}
