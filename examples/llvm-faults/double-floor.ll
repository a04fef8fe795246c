; The fault of ../corrections/double-floor.mir.
; LangRef: llvm.floor returns what libm's floor does.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x0 --set vgpr1=0x40000000
;   right: vgpr1 = 0x40000000
;   wrong: vgpr1 = 0x0
;   SelectionDAG: vgpr1 = 0x40000000

define double @f(double %x) {
  %r = call double @llvm.floor.f64(double %x)
  ret double %r
}
