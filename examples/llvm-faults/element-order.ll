; The fault of ../corrections/element-order.mir.
; LangRef: insertelement puts its value at the index that it is given.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x0 --set vgpr1=0x0 --seed 1
;   right: vgpr0 = 0xdb630001
;   wrong: vgpr0 = 0x1db63
;   SelectionDAG: vgpr0 = 0xdb630001

define <2 x i16> @f(ptr addrspace(1) %p) {
  %v = load <2 x i32>, ptr addrspace(1) %p
  %x = extractelement <2 x i32> %v, i32 0
  %y = extractelement <2 x i32> %v, i32 1
  %a = trunc i32 %x to i16
  %b = trunc i32 %y to i16
  %half = insertelement <2 x i16> poison, i16 %b, i32 0
  %r = insertelement <2 x i16> %half, i16 %a, i32 1
  ret <2 x i16> %r
}
