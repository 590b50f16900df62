/* The network's inner loops. They are plain C of fixed sizes, which compilers vectorise; where the
 * toolchain allows, each is built for several instruction sets and the best is picked at load time. */
#ifndef GOURDIAN_KERNELS_H
#define GOURDIAN_KERNELS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#define KERNEL __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), unused)) static
#elif defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define KERNEL __attribute__((target_clones("avx512f", "avx2", "default"), unused)) static
#else
#define KERNEL static inline
#endif

enum { WIDE = 128, NARROW = 32, HEADS = 16, LANES = 16 };

typedef struct {
    int32_t index;
    float value;
} Feature;

typedef struct {
    float wide[WIDE];
    float narrow[NARROW];
    float bias[LANES]; /* only the first is used; the rest keep the next head aligned */
} Head;

/* All the weights but the first layer's rows, which follow this in memory, WIDE floats a feature. */
typedef struct {
    float inner[WIDE][NARROW];
    float inner_bias[NARROW];
    Head heads[HEADS];
} Layers;

typedef struct {
    float wide[WIDE];
    float narrow[NARROW];
} Activations;

/* sum = start + the features' rows */
KERNEL void add_rows(float *__restrict sum, const float *__restrict start, const float *__restrict rows,
                     const Feature *features, int count) {
    float total[WIDE];
    for (int j = 0; j < WIDE; j++) total[j] = start[j];
    for (int i = 0; i < count; i++) {
        const float *row = rows + (size_t)features[i].index * WIDE;
        const float value = features[i].value;
#pragma GCC unroll 32
        for (int j = 0; j < WIDE; j++) total[j] += value * row[j];
    }
    for (int j = 0; j < WIDE; j++) sum[j] = total[j];
}

/* The output for the first layer's sums in active->wide, which become its activations. */
KERNEL float forward(const Layers *__restrict layers, int head_index, Activations *__restrict active) {
    const Head *head = &layers->heads[head_index];
    float a[NARROW] = {0}, b[NARROW] = {0}, c[NARROW] = {0}, d[NARROW] = {0}; /* four chains hide latency */
    float lanes[LANES] = {0};
    for (int i = 0; i < WIDE; i++) active->wide[i] = active->wide[i] > 0 ? active->wide[i] : 0;
    for (int i = 0; i < WIDE; i += 4) {
        for (int j = 0; j < NARROW; j++) {
            a[j] += active->wide[i] * layers->inner[i][j];
            b[j] += active->wide[i + 1] * layers->inner[i + 1][j];
            c[j] += active->wide[i + 2] * layers->inner[i + 2][j];
            d[j] += active->wide[i + 3] * layers->inner[i + 3][j];
        }
    }
    for (int j = 0; j < NARROW; j++) {
        const float sum = layers->inner_bias[j] + (a[j] + b[j]) + (c[j] + d[j]);
        active->narrow[j] = sum > 0 ? sum : 0;
        a[j] = active->narrow[j] * head->narrow[j];
    }
    for (int i = 0; i < WIDE; i += NARROW)
        for (int j = 0; j < NARROW; j++) a[j] += active->wide[i + j] * head->wide[i + j];
    for (int j = 0; j < LANES; j++) lanes[j] = a[j] + a[j + LANES];
    for (int j = 0; j < 8; j++) lanes[j] += lanes[j + 8];
    for (int j = 0; j < 4; j++) lanes[j] += lanes[j + 4];
    return head->bias[0] + (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

/* Add to `slope` and `row_slopes` the gradient of error * output, after a call of forward().
 * `transposed` is layers->inner with its axes swapped. */
KERNEL void backward(const Layers *__restrict layers, const float *__restrict transposed, int head_index,
                     const Activations *__restrict active, const Feature *features, int count, float error,
                     Layers *__restrict slope, float *__restrict row_slopes) {
    const Head *head = &layers->heads[head_index];
    Head *head_slope = &slope->heads[head_index];
    float narrow[NARROW], wide[WIDE];
    head_slope->bias[0] += error;
    for (int j = 0; j < NARROW; j++) {
        head_slope->narrow[j] += error * active->narrow[j];
        narrow[j] = active->narrow[j] > 0 ? error * head->narrow[j] : 0;
        slope->inner_bias[j] += narrow[j];
    }
    for (int i = 0; i < WIDE; i++) {
        head_slope->wide[i] += error * active->wide[i];
        wide[i] = error * head->wide[i];
    }
    for (int i = 0; i < WIDE; i++)
        for (int j = 0; j < NARROW; j++) slope->inner[i][j] += active->wide[i] * narrow[j];
    for (int j = 0; j < NARROW; j++) {
#pragma GCC unroll 32
        for (int i = 0; i < WIDE; i++) wide[i] += narrow[j] * transposed[j * WIDE + i];
    }
    for (int i = 0; i < WIDE; i++) wide[i] = active->wide[i] > 0 ? wide[i] : 0;
    for (int k = 0; k < count; k++) {
        float *row = row_slopes + (size_t)features[k].index * WIDE;
        const float value = features[k].value;
#pragma GCC unroll 32
        for (int i = 0; i < WIDE; i++) row[i] += value * wide[i];
    }
}

/* One step of Adam, which also clears the gradient. The tiny terms keep idle moments from becoming
 * denormal numbers, which some processors handle very slowly. */
KERNEL void adam_step(float *__restrict weights, float *__restrict slopes, float *__restrict means,
                      float *__restrict squares, size_t count, float rate, float shrink) {
    for (size_t i = 0; i < count; i++) {
        means[i] = 0.9f * means[i] + 0.1f * slopes[i] + 1e-20f;
        squares[i] = 0.999f * squares[i] + 0.001f * slopes[i] * slopes[i] + 1e-20f;
        weights[i] = shrink * weights[i] - rate * means[i] / (sqrtf(squares[i]) + 1e-2f);
        slopes[i] = 0;
    }
}

#endif
