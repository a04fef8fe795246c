; The fault of ../corrections/ordered-not-equal.mir.
; LangRef does not define the intrinsic, but its predicate one (6) is false if an operand is a NaN.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x7fc00000
;   right: vgpr0 = 0x0
;   wrong: vgpr0 = 0xffffffff
;   SelectionDAG: vgpr0 = 0xffffffff

define i64 @f(float %x, float %y) {
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float %y, i32 6)
  ret i64 %r
}
