; Kernels, shaders and callable functions whose descriptors and metadata depend on what llc knows beyond their code.

@shared = internal addrspace(3) global [10 x i32] poison
@dynamic = external addrspace(3) global [0 x i64], align 16

attributes #0 = { "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-dispatch-id" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" }

define amdgpu_kernel void @empty() {
  ret void
}

define amdgpu_kernel void @ids(ptr addrspace(3) %out) {
  %group = call i32 @llvm.amdgcn.workgroup.id.z()
  %item = call i32 @llvm.amdgcn.workitem.id.y()
  %sum = add i32 %group, %item
  store i32 %sum, ptr addrspace(3) %out
  ret void
}

define amdgpu_kernel void @few_inputs(ptr addrspace(3) %out, i8 %byte) #0 {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  store i32 %group, ptr addrspace(3) %out
  ret void
}

define amdgpu_kernel void @local_memory(i32 %index) "denormal-fp-math"="preserve-sign,ieee" {
  %slot = getelementptr i32, ptr addrspace(3) @shared, i32 %index
  store volatile i32 1, ptr addrspace(3) %slot
  store volatile i32 2, ptr addrspace(3) @dynamic
  ret void
}

define amdgpu_kernel void @scratch(i32 %index) "amdgpu-flat-work-group-size"="1,64" {
  %array = alloca [100 x i32], addrspace(5)
  %slot = getelementptr i32, ptr addrspace(5) %array, i32 %index
  store volatile i32 1, ptr addrspace(5) %slot
  ret void
}

define i32 @stack_arguments(<32 x i32> %fill, i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  ret i32 %sum
}

define float @dynamic_mode(float %a, float %b) "denormal-fp-math-f32"="dynamic" {
  %quotient = fdiv float %a, %b
  ret float %quotient
}

; What follows is for graphics, which amdhsa lacks.

define amdgpu_ps float @pixel(i32 inreg %mask, float %unused, float %x) "InitialPSInputAddr"="7" {
  %square = fmul float %x, %x
  ret float %square
}

define amdgpu_vs float @vertex(i32 inreg %base, i32 %index) {
  %sum = add i32 %base, %index
  %bits = bitcast i32 %sum to float
  ret float %bits
}

define amdgpu_gs void @geometry(i32 inreg %index) {
  %array = alloca [100 x i32], addrspace(5)
  %slot = getelementptr i32, ptr addrspace(5) %array, i32 %index
  store volatile i32 1, ptr addrspace(5) %slot
  ret void
}

define amdgpu_hs void @hull(i32 inreg %value) "amdgpu-ieee"="true" {
  store volatile i32 %value, ptr addrspace(3) null
  ret void
}

define amdgpu_gfx float @graphics_callable(float inreg %a, float %b) {
  %sum = fadd float %a, %b
  ret float %sum
}

; What follows needs gfx10 or later.

define amdgpu_cs_chain void @chain(i32 inreg %a, i32 %b) {
  %sum = add i32 %a, %b
  store volatile i32 %sum, ptr addrspace(3) null
  ret void
}

; What follows is for amdhsa alone: on some GPUs llc runs out of SGPRs for it on amdpal.

define amdgpu_kernel void @caller(ptr addrspace(3) %out) {
  %value = call i32 @elsewhere(i32 1)
  store i32 %value, ptr addrspace(3) %out
  ret void
}

declare i32 @elsewhere(i32)
