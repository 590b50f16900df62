/* The network's inner loops, built from loops.h for each set of vector instructions. The best is picked at
 * run time from a table of functions, which works with gcc and clang on every system. */
#ifndef GOURDIAN_KERNELS_H
#define GOURDIAN_KERNELS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum {
    UNIT_BLOCK = 32, /* a layer's size is a multiple of this */
    MAX_WIDE = 1024,
    MAX_NARROW = 256,
    HEAD_BIAS = 16 /* only the first of these floats is used; the rest keep the next head aligned */
};

/* Where a network's weights lie, or the slopes of a loss by them. */
typedef struct {
    int wide;          /* units in the first layer */
    int narrow;        /* units in the second */
    float *inner;      /* [wide][narrow] */
    float *inner_bias; /* [narrow] */
    float *heads;      /* for each output: [wide], [narrow], [HEAD_BIAS] */
    float *rows;       /* the first layer: [features][wide] */
} Layers;

/* A sparse vector. */
typedef struct {
    const int32_t *indices;
    const float *values;
    int count;
} Inputs;

#ifdef __GNUC__
#define CACHE_ALIGNED __attribute__((aligned(64)))
#else
#define CACHE_ALIGNED
#endif

typedef struct {
    float wide[MAX_WIDE] CACHE_ALIGNED;
    float narrow[MAX_NARROW];
} Activations;

typedef struct {
    /* sum = start + the rows of the inputs, weighted by their values */
    void (*add_rows)(const Layers *layers, Inputs inputs, const float *start, float *sum);
    /* The output for the first layer's sums in active->wide, which become its activations. */
    float (*forward)(const Layers *layers, int head, Activations *active);
    /* Add to `slopes` the gradient of error * output, after a call of forward(). `transposed` is
     * layers->inner with its axes swapped. */
    void (*backward)(const Layers *layers, const float *transposed, int head, const Activations *active,
                     Inputs inputs, float error, const Layers *slopes);
    /* One step of Adam, which also clears the slopes. */
    void (*adam_step)(float *weights, float *slopes, float *means, float *squares, size_t count, float rate,
                      float shrink);
} Kernels;

static inline float *head_of(const Layers *layers, int head) {
    return layers->heads + head * (layers->wide + layers->narrow + HEAD_BIAS);
}

/* What every processor of the platform has: SSE2 on x86-64, and NEON on Arm. */
#define NAMED(name) baseline_##name
#define TARGET
#define VECTOR_BYTES 16
#include "loops.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define NAMED(name) avx2_##name
#define TARGET __attribute__((target("avx2,fma")))
#define VECTOR_BYTES 32
#include "loops.h"

#define NAMED(name) avx512_##name
#define TARGET __attribute__((target("avx512f,fma")))
#define VECTOR_BYTES 64
#include "loops.h"
#endif

static Kernels best_kernels(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    if (__builtin_cpu_supports("avx512f")) return avx512_kernels;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return avx2_kernels;
#endif
    return baseline_kernels;
}

#endif
