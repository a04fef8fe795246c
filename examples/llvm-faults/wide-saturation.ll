; The fault of ../corrections/wide-saturation.mir.
; LangRef: llvm.fptosi.sat rounds towards zero, and saturates only at the limits of its result.
; Wrong in LLVM 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0xc000
;   right: vgpr1 = 0xffffffff
;   wrong: vgpr1 = 0x0
;   SelectionDAG: vgpr1 = 0xffffffff

define i64 @f(half %x) {
  %r = call i64 @llvm.fptosi.sat.i64.f16(half %x)
  ret i64 %r
}
