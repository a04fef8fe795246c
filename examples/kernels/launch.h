// What OpenCL's library would give, from clang's built-ins alone.
#define ITEM(axis) ((int)__builtin_amdgcn_workitem_id_##axis())
#define GROUP(axis) ((int)__builtin_amdgcn_workgroup_id_##axis())
#define INDEX(axis) (GROUP(axis) * __builtin_amdgcn_workgroup_size_##axis() + ITEM(axis))
#define BARRIER()                                          \
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"); \
    __builtin_amdgcn_s_barrier();                          \
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup")
