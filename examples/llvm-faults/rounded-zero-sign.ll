; The fault of ../corrections/rounded-zero-sign.mir.
; LangRef: llvm.ceil returns what libm's ceil does, which keeps the sign.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x0 --set vgpr1=0x80000000
;   right: vgpr1 = 0x80000000
;   wrong: vgpr1 = 0x0
;   SelectionDAG: vgpr1 = 0x0

define double @f(double %x) {
  %r = call double @llvm.ceil.f64(double %x)
  ret double %r
}
