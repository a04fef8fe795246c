#include "launch.h"

#define TILE 8

// c = a * b for square matrices of n rows, where n is a multiple of TILE.
__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void matmul(__global const float *a, __global const float *b, __global float *c, int n) {
    __local float left[TILE][TILE], right[TILE][TILE];
    int x = ITEM(x), y = ITEM(y);
    int column = GROUP(x) * TILE + x, row = GROUP(y) * TILE + y;
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = b[(start + y) * n + column];
        BARRIER();
        for (int k = 0; k < TILE; k++) sum = __builtin_fmaf(left[y][k], right[k][x], sum);
        BARRIER();
    }
    c[row * n + column] = sum;
}
