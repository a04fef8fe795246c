; The fault of ../corrections/denormal-log.mir.
; LangRef: afn allows an approximation of the logarithm, which is finite here.
; Wrong in LLVM 22 and 23: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -stop-after=finalize-isel
;   input: --function f --set vgpr0=0x1
;   right: vgpr0 = 0xc2ce8ed0
;   wrong: vgpr0 = 0xff800000
;   SelectionDAG: vgpr0 = 0xc2ce8ed0

define float @f(float %x) {
  %r = call afn float @llvm.log.f32(float %x)
  ret float %r
}
