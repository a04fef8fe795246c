#include "launch.h"

// Counts bytes by their upper four bits: first in LDS, then in global memory.
__kernel void histogram(__global const unsigned char *bytes, __global unsigned *bins, int n) {
    __local unsigned counts[16];
    int item = ITEM(x), index = INDEX(x);
    if (item < 16) counts[item] = 0;
    BARRIER();
    if (index < n) __atomic_fetch_add(&counts[bytes[index] >> 4], 1, __ATOMIC_RELAXED);
    BARRIER();
    if (item < 16) __atomic_fetch_add(&bins[item], counts[item], __ATOMIC_RELAXED);
}
