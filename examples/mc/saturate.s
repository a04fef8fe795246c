; RUN: llvm-mc -triple=amdgcn -mcpu=gfx900 -show-encoding %s | FileCheck %s

; CHECK: v_add_u32_e64 v0, v1, v2 clamp ; encoding: [0x00,0x80,0x34,0xd1,0x01,0x05,0x02,0x00]
v_add_u32_e64 v0, v1, v2 clamp

; CHECK: v_add_u32_e32 v3, v1, v2 ; encoding: [0x01,0x05,0x06,0x68]
v_add_u32 v3, v1, v2
