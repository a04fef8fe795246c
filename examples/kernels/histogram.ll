; ModuleID = '<stdin>'
source_filename = "histogram.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@histogram.counts = internal addrspace(3) global [16 x i32] undef, align 4

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @histogram(ptr addrspace(1) noundef readonly align 1 captures(none) %bytes, ptr addrspace(1) noundef align 4 captures(none) %bins, i32 noundef %n) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %0 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %1 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %2 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %3 = getelementptr inbounds nuw i8, ptr addrspace(4) %2, i64 12
  %4 = load i16, ptr addrspace(4) %3, align 4, !range !12, !invariant.load !13, !noundef !13
  %conv.i = zext nneg i16 %4 to i32
  %mul.i = mul nsw i32 %1, %conv.i
  %add.i = add nsw i32 %mul.i, %0
  %cmp.i = icmp samesign ult i32 %0, 16
  br i1 %cmp.i, label %if.then.i, label %if.end.i

if.then.i:                                        ; preds = %entry
  %arrayidx.i = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.counts, i32 %0
  store i32 0, ptr addrspace(3) %arrayidx.i, align 4, !tbaa !4
  br label %if.end.i

if.end.i:                                         ; preds = %if.then.i, %entry
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %cmp2.i = icmp slt i32 %add.i, %n
  br i1 %cmp2.i, label %if.then4.i, label %if.end10.i

if.then4.i:                                       ; preds = %if.end.i
  %idxprom5.i = sext i32 %add.i to i64
  %arrayidx6.i = getelementptr inbounds i8, ptr addrspace(1) %bytes, i64 %idxprom5.i
  %5 = load i8, ptr addrspace(1) %arrayidx6.i, align 1, !tbaa !14, !amdgpu.noclobber !13
  %6 = lshr i8 %5, 4
  %7 = zext nneg i8 %6 to i32
  %arrayidx9.i = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.counts, i32 %7
  %8 = atomicrmw add ptr addrspace(3) %arrayidx9.i, i32 1 syncscope("agent-one-as") monotonic, align 4, !amdgpu.no.fine.grained.memory !13, !amdgpu.no.remote.memory !13
  br label %if.end10.i

if.end10.i:                                       ; preds = %if.then4.i, %if.end.i
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br i1 %cmp.i, label %if.then13.i, label %__clang_ocl_kern_imp_histogram.exit

if.then13.i:                                      ; preds = %if.end10.i
  %arrayidx18.i = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.counts, i32 %0
  %idxprom14.i = zext nneg i32 %0 to i64
  %arrayidx15.i = getelementptr inbounds nuw i32, ptr addrspace(1) %bins, i64 %idxprom14.i
  %9 = load i32, ptr addrspace(3) %arrayidx18.i, align 4, !tbaa !4
  %10 = atomicrmw add ptr addrspace(1) %arrayidx15.i, i32 %9 syncscope("agent-one-as") monotonic, align 4, !amdgpu.no.fine.grained.memory !13, !amdgpu.no.remote.memory !13
  br label %__clang_ocl_kern_imp_histogram.exit

__clang_ocl_kern_imp_histogram.exit:              ; preds = %if.then13.i, %if.end10.i
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #1

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #2

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,256" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nofree nounwind willreturn }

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
!8 = !{i32 1, i32 1, i32 0}
!9 = !{!"none", !"none", !"none"}
!10 = !{!"uchar*", !"uint*", !"int"}
!11 = !{!"const", !"", !""}
!12 = !{i16 1, i16 1025}
!13 = !{}
!14 = !{!6, !6, i64 0}
