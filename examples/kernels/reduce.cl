#include "launch.h"

// Sums each workgroup's 128 inputs through LDS. Inputs from n on count as zero.
__kernel void reduce(__global const int *in, __global int *sums, int n) {
    __local int partial[128];
    int item = ITEM(x);
    int index = GROUP(x) * 128 + item;
    partial[item] = index < n ? in[index] : 0;
    for (int step = 64; step > 0; step /= 2) {
        BARRIER();
        if (item < step) partial[item] += partial[item + step];
    }
    if (item == 0) sums[GROUP(x)] = partial[0];
}
