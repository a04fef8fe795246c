; ModuleID = '<stdin>'
source_filename = "matmul.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@matmul.left = internal unnamed_addr addrspace(3) global [8 x [8 x float]] undef, align 4
@matmul.right = internal unnamed_addr addrspace(3) global [8 x [8 x float]] undef, align 4

; Function Attrs: convergent nofree norecurse nounwind
define protected amdgpu_kernel void @matmul(ptr addrspace(1) noundef readonly align 4 captures(none) %a, ptr addrspace(1) noundef readonly align 4 captures(none) %b, ptr addrspace(1) noundef writeonly align 4 captures(none) %c, i32 noundef %n) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 !reqd_work_group_size !12 {
entry:
  %0 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %1 = tail call i32 @llvm.amdgcn.workitem.id.y()
  %2 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %mul.i = shl nsw i32 %2, 3
  %add.i = add nsw i32 %mul.i, %0
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.y()
  %mul1.i = shl nsw i32 %3, 3
  %add2.i = add nsw i32 %mul1.i, %1
  %cmp.i3 = icmp sgt i32 %n, 0
  %mul3.i = mul nsw i32 %n, %add2.i
  br i1 %cmp.i3, label %for.body.i.lr.ph, label %__clang_ocl_kern_imp_matmul.exit

for.body.i.lr.ph:                                 ; preds = %entry
  %add4.i = add i32 %mul3.i, %0
  %arrayidx7.i = getelementptr inbounds nuw [8 x float], ptr addrspace(3) @matmul.left, i32 %1
  %arrayidx9.i = getelementptr inbounds nuw float, ptr addrspace(3) %arrayidx7.i, i32 %0
  %arrayidx16.i = getelementptr inbounds nuw [8 x float], ptr addrspace(3) @matmul.right, i32 %1
  %arrayidx18.i = getelementptr inbounds nuw float, ptr addrspace(3) %arrayidx16.i, i32 %0
  %invariant.gep = getelementptr inbounds nuw float, ptr addrspace(3) @matmul.right, i32 %0
  %arrayidx26.i.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx7.i, i32 4
  %gep.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 32
  %arrayidx26.i.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx7.i, i32 8
  %gep.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 64
  %arrayidx26.i.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx7.i, i32 12
  %gep.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 96
  %arrayidx26.i.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx7.i, i32 16
  %gep.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 128
  %arrayidx26.i.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx7.i, i32 20
  %gep.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 160
  %arrayidx26.i.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx7.i, i32 24
  %gep.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 192
  %arrayidx26.i.7 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx7.i, i32 28
  %gep.7 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 224
  br label %for.body.i

for.body.i:                                       ; preds = %for.body.i, %for.body.i.lr.ph
  %start.0.i5 = phi i32 [ 0, %for.body.i.lr.ph ], [ %add32.i, %for.body.i ]
  %sum.0.i4 = phi float [ 0.000000e+00, %for.body.i.lr.ph ], [ %29, %for.body.i ]
  %add5.i = add i32 %add4.i, %start.0.i5
  %idxprom.i = sext i32 %add5.i to i64
  %arrayidx.i = getelementptr inbounds float, ptr addrspace(1) %a, i64 %idxprom.i
  %4 = load float, ptr addrspace(1) %arrayidx.i, align 4, !tbaa !13, !amdgpu.noclobber !15
  store float %4, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !13
  %add10.i = add nuw nsw i32 %start.0.i5, %1
  %mul11.i = mul nuw nsw i32 %add10.i, %n
  %add12.i = add nsw i32 %mul11.i, %add.i
  %idxprom13.i = sext i32 %add12.i to i64
  %arrayidx14.i = getelementptr inbounds float, ptr addrspace(1) %b, i64 %idxprom13.i
  %5 = load float, ptr addrspace(1) %arrayidx14.i, align 4, !tbaa !13, !amdgpu.noclobber !15
  store float %5, ptr addrspace(3) %arrayidx18.i, align 4, !tbaa !13
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %6 = load float, ptr addrspace(3) %arrayidx7.i, align 4, !tbaa !13
  %7 = load float, ptr addrspace(3) %invariant.gep, align 4, !tbaa !13
  %8 = tail call float @llvm.fma.f32(float %6, float %7, float %sum.0.i4)
  %9 = load float, ptr addrspace(3) %arrayidx26.i.1, align 4, !tbaa !13
  %10 = load float, ptr addrspace(3) %gep.1, align 4, !tbaa !13
  %11 = tail call float @llvm.fma.f32(float %9, float %10, float %8)
  %12 = load float, ptr addrspace(3) %arrayidx26.i.2, align 4, !tbaa !13
  %13 = load float, ptr addrspace(3) %gep.2, align 4, !tbaa !13
  %14 = tail call float @llvm.fma.f32(float %12, float %13, float %11)
  %15 = load float, ptr addrspace(3) %arrayidx26.i.3, align 4, !tbaa !13
  %16 = load float, ptr addrspace(3) %gep.3, align 4, !tbaa !13
  %17 = tail call float @llvm.fma.f32(float %15, float %16, float %14)
  %18 = load float, ptr addrspace(3) %arrayidx26.i.4, align 4, !tbaa !13
  %19 = load float, ptr addrspace(3) %gep.4, align 4, !tbaa !13
  %20 = tail call float @llvm.fma.f32(float %18, float %19, float %17)
  %21 = load float, ptr addrspace(3) %arrayidx26.i.5, align 4, !tbaa !13
  %22 = load float, ptr addrspace(3) %gep.5, align 4, !tbaa !13
  %23 = tail call float @llvm.fma.f32(float %21, float %22, float %20)
  %24 = load float, ptr addrspace(3) %arrayidx26.i.6, align 4, !tbaa !13
  %25 = load float, ptr addrspace(3) %gep.6, align 4, !tbaa !13
  %26 = tail call float @llvm.fma.f32(float %24, float %25, float %23)
  %27 = load float, ptr addrspace(3) %arrayidx26.i.7, align 4, !tbaa !13
  %28 = load float, ptr addrspace(3) %gep.7, align 4, !tbaa !13
  %29 = tail call float @llvm.fma.f32(float %27, float %28, float %26)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %add32.i = add nuw nsw i32 %start.0.i5, 8
  %cmp.i = icmp slt i32 %add32.i, %n
  br i1 %cmp.i, label %for.body.i, label %__clang_ocl_kern_imp_matmul.exit

__clang_ocl_kern_imp_matmul.exit:                 ; preds = %for.body.i, %entry
  %sum.0.i.lcssa = phi float [ 0.000000e+00, %entry ], [ %29, %for.body.i ]
  %add35.i = add nsw i32 %mul3.i, %add.i
  %idxprom36.i = sext i32 %add35.i to i64
  %arrayidx37.i = getelementptr inbounds float, ptr addrspace(1) %c, i64 %idxprom36.i
  store float %sum.0.i.lcssa, ptr addrspace(1) %arrayidx37.i, align 4, !tbaa !13
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.y() #1

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fma.f32(float, float, float) #3

attributes #0 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="64,64" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nofree nounwind willreturn }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2}
!opencl.ocl.version = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 8, !"PIC Level", i32 2}
!3 = !{i32 1, i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{i32 1, i32 1, i32 1, i32 0}
!9 = !{!"none", !"none", !"none", !"none"}
!10 = !{!"float*", !"float*", !"float*", !"int"}
!11 = !{!"const", !"const", !"", !""}
!12 = !{i32 8, i32 8, i32 1}
!13 = !{!14, !14, i64 0}
!14 = !{!"float", !6, i64 0}
!15 = !{}
