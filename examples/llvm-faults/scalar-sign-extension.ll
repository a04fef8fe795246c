; The selector gives S_BFE_I64 only the low dword. The correction wide-sign-extension mends this too.
; LangRef: sext copies the sign bit upwards, and keeps the bits below it.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel -stop-after=finalize-isel
;   input: --function f --set sgpr0=0x0 --set sgpr1=0x0 --seed 1
;   right: vgpr1 = 0x0
;   wrong: vgpr1 = undefined
;   SelectionDAG: vgpr1 = 0x0

define i64 @f(i64 inreg %x) {
  %short = trunc i64 %x to i48
  %r = sext i48 %short to i64
  ret i64 %r
}
