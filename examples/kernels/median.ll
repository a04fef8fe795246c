; ModuleID = '<stdin>'
source_filename = "median.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@weights = internal local_unnamed_addr addrspace(4) constant [5 x i32] [i32 1, i32 -2, i32 3, i32 -4, i32 5], align 4

; Function Attrs: nofree noinline norecurse nosync nounwind memory(argmem: readwrite)
define hidden void @sort(ptr addrspace(5) noundef captures(none) %values, i32 noundef %count) local_unnamed_addr #0 {
entry:
  %cmp30 = icmp sgt i32 %count, 1
  br i1 %cmp30, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.end, %entry
  ret void

for.body:                                         ; preds = %for.end, %entry
  %end.031 = phi i32 [ %inc, %for.end ], [ 1, %entry ]
  %arrayidx = getelementptr inbounds nuw i32, ptr addrspace(5) %values, i32 %end.031
  %0 = load i32, ptr addrspace(5) %arrayidx, align 4, !tbaa !4
  br label %land.rhs

land.rhs:                                         ; preds = %for.body6, %for.body
  %at.029 = phi i32 [ %end.031, %for.body ], [ %dec, %for.body6 ]
  %1 = getelementptr i32, ptr addrspace(5) %values, i32 %at.029
  %arrayidx4 = getelementptr i8, ptr addrspace(5) %1, i32 -4
  %2 = load i32, ptr addrspace(5) %arrayidx4, align 4, !tbaa !4
  %cmp5 = icmp sgt i32 %2, %0
  br i1 %cmp5, label %for.body6, label %for.end

for.body6:                                        ; preds = %land.rhs
  store i32 %2, ptr addrspace(5) %1, align 4, !tbaa !4
  %dec = add nsw i32 %at.029, -1
  %cmp2 = icmp sgt i32 %at.029, 1
  br i1 %cmp2, label %land.rhs, label %for.end

for.end:                                          ; preds = %for.body6, %land.rhs
  %at.0.lcssa = phi i32 [ 0, %for.body6 ], [ %at.029, %land.rhs ]
  %arrayidx13 = getelementptr inbounds i32, ptr addrspace(5) %values, i32 %at.0.lcssa
  store i32 %0, ptr addrspace(5) %arrayidx13, align 4, !tbaa !4
  %inc = add nuw nsw i32 %end.031, 1
  %exitcond.not = icmp eq i32 %inc, %count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #1

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none)
define hidden i32 @weighted(i32 noundef %value, i32 noundef %position) local_unnamed_addr #2 {
entry:
  %rem = urem i32 %position, 5
  %idxprom = zext nneg i32 %rem to i64
  %arrayidx = getelementptr inbounds nuw i32, ptr addrspace(4) @weights, i64 %idxprom
  %0 = load i32, ptr addrspace(4) %arrayidx, align 4, !tbaa !4
  %mul = mul nsw i32 %0, %value
  ret i32 %mul
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define protected amdgpu_kernel void @median(ptr addrspace(1) noundef readonly align 4 captures(none) %in, ptr addrspace(1) noundef writeonly align 4 captures(none) %out) local_unnamed_addr #3 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %window.i = alloca [5 x i32], align 4, addrspace(5)
  %0 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %1 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %2 = getelementptr inbounds nuw i8, ptr addrspace(4) %1, i64 12
  %3 = load i16, ptr addrspace(4) %2, align 4, !range !12, !invariant.load !13, !noundef !13
  %conv.i = zext nneg i16 %3 to i32
  %mul.i = mul nsw i32 %0, %conv.i
  %4 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %add.i = add nsw i32 %mul.i, %4
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %window.i) #5
  %idxprom.i = sext i32 %add.i to i64
  %arrayidx.i = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %idxprom.i
  %5 = load i32, ptr addrspace(1) %arrayidx.i, align 4, !tbaa !4, !amdgpu.noclobber !13
  %call.i = tail call i32 @weighted(i32 noundef %5, i32 noundef %add.i) #5
  store i32 %call.i, ptr addrspace(5) %window.i, align 4, !tbaa !4
  %add2.i.1 = add nsw i32 %add.i, 1
  %idxprom.i.1 = sext i32 %add2.i.1 to i64
  %arrayidx.i.1 = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %idxprom.i.1
  %6 = load i32, ptr addrspace(1) %arrayidx.i.1, align 4, !tbaa !4, !amdgpu.noclobber !13
  %call.i.1 = tail call i32 @weighted(i32 noundef %6, i32 noundef %add2.i.1) #5
  %arrayidx5.i.1 = getelementptr inbounds nuw i8, ptr addrspace(5) %window.i, i32 4
  store i32 %call.i.1, ptr addrspace(5) %arrayidx5.i.1, align 4, !tbaa !4
  %add2.i.2 = add nsw i32 %add.i, 2
  %idxprom.i.2 = sext i32 %add2.i.2 to i64
  %arrayidx.i.2 = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %idxprom.i.2
  %7 = load i32, ptr addrspace(1) %arrayidx.i.2, align 4, !tbaa !4, !amdgpu.noclobber !13
  %call.i.2 = tail call i32 @weighted(i32 noundef %7, i32 noundef %add2.i.2) #5
  %arrayidx5.i.2 = getelementptr inbounds nuw i8, ptr addrspace(5) %window.i, i32 8
  store i32 %call.i.2, ptr addrspace(5) %arrayidx5.i.2, align 4, !tbaa !4
  %add2.i.3 = add nsw i32 %add.i, 3
  %idxprom.i.3 = sext i32 %add2.i.3 to i64
  %arrayidx.i.3 = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %idxprom.i.3
  %8 = load i32, ptr addrspace(1) %arrayidx.i.3, align 4, !tbaa !4, !amdgpu.noclobber !13
  %call.i.3 = tail call i32 @weighted(i32 noundef %8, i32 noundef %add2.i.3) #5
  %arrayidx5.i.3 = getelementptr inbounds nuw i8, ptr addrspace(5) %window.i, i32 12
  store i32 %call.i.3, ptr addrspace(5) %arrayidx5.i.3, align 4, !tbaa !4
  %add2.i.4 = add nsw i32 %add.i, 4
  %idxprom.i.4 = sext i32 %add2.i.4 to i64
  %arrayidx.i.4 = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %idxprom.i.4
  %9 = load i32, ptr addrspace(1) %arrayidx.i.4, align 4, !tbaa !4, !amdgpu.noclobber !13
  %call.i.4 = tail call i32 @weighted(i32 noundef %9, i32 noundef %add2.i.4) #5
  %arrayidx5.i.4 = getelementptr inbounds nuw i8, ptr addrspace(5) %window.i, i32 16
  store i32 %call.i.4, ptr addrspace(5) %arrayidx5.i.4, align 4, !tbaa !4
  call void @sort(ptr addrspace(5) noundef %window.i, i32 noundef 5) #5
  %10 = load i32, ptr addrspace(5) %arrayidx5.i.2, align 4, !tbaa !4
  %arrayidx8.i = getelementptr inbounds i32, ptr addrspace(1) %out, i64 %idxprom.i
  store i32 %10, ptr addrspace(1) %arrayidx8.i, align 4, !tbaa !4
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %window.i) #5
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #4

attributes #0 = { nofree noinline norecurse nosync nounwind memory(argmem: readwrite) "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nounwind }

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
!8 = !{i32 1, i32 1}
!9 = !{!"none", !"none"}
!10 = !{!"int*", !"int*"}
!11 = !{!"const", !""}
!12 = !{i16 1, i16 1025}
!13 = !{}
