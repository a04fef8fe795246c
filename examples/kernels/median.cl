#include "launch.h"

__constant int weights[5] = {1, -2, 3, -4, 5};

__attribute__((noinline)) void sort(__private int *values, int count) {
    for (int end = 1; end < count; end++) {
        int value = values[end], at = end;
        for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
        values[at] = value;
    }
}

__attribute__((noinline)) int weighted(int value, unsigned position) {
    return value * weights[position % 5];
}

// The median of each five neighbours, weighted by their positions: calls, a private array and a table.
__kernel void median(__global const int *in, __global int *out) {
    int index = INDEX(x);
    int window[5];
    for (int k = 0; k < 5; k++) window[k] = weighted(in[index + k], index + k);
    sort(window, 5);
    out[index] = window[2];
}
