; The fault of ../corrections/wide-sign-extension.mir.
; LangRef: sext copies the sign bit upwards, and keeps the bits below it.
; Wrong in LLVM 22: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x8 --set vgpr1=0x0
;   right: vgpr1 = 0x0
;   wrong: vgpr1 = 0x8
;   SelectionDAG: vgpr1 = 0x0

define i64 @f(i64 %x) {
  %short = trunc i64 %x to i48
  %r = sext i48 %short to i64
  ret i64 %r
}
