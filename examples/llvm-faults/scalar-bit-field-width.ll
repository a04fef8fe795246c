; The fault of ../corrections/scalar-bit-field-width.mir.
; LangRef does not define the intrinsic. It stands for V_BFE_U32, which reads five bits of its width.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set sgpr16=0x4000000 --set sgpr17=0x0 --set sgpr18=0x20
;   right: vgpr0 = 0x0
;   wrong: vgpr0 = 0x4000000
;   SelectionDAG: vgpr0 = 0x0

define i32 @f(i32 inreg %x, i32 inreg %offset, i32 inreg %width) {
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %x, i32 %offset, i32 %width)
  ret i32 %r
}
