/* The network's inner loops, built from loops.h for each set of vector instructions. The best is picked at
 * run time from a table of functions, which works with gcc and clang on every system. */
#ifndef GOURDIAN_KERNELS_H
#define GOURDIAN_KERNELS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "../core/machine.h"

enum {
    UNIT_BLOCK = 32, /* a layer's size is a multiple of this */
    MAX_WIDE = 1024,
    MAX_NARROW = 256,
    DIRECTIONS = 12, /* of a layer's inputs, that preconditioning shrinks */
    HEAD_BIAS = 16 /* only the first of these floats is used; the rest keep the next head aligned */
};

/* The accumulator holds the first layer's sums in fixed point, at this scale. So subtracting a row is exact,
 * and a position's value does not depend on which others were valued before it. */
#define SUM_SCALE 262144.0f
typedef uint32_t Sum; /* signed, but free to wrap round on the way */

/* Where a network's weights lie, or the gradients of a loss by them. */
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
    const uint16_t *indices;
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
    uint16_t firing[MAX_WIDE + 8]; /* the units of the first layer that are above 0, which are few */
    int firing_count;
} Activations;

typedef struct {
    /* Bit i says whether the i-th of 32 eight-byte words differ. */
    uint32_t (*differing_words)(const void *some, const void *others);
    /* sums = start + the rows of the inputs, weighted by their values */
    void (*add_rows)(const Layers *layers, Inputs inputs, const Sum *start, Sum *sums);
    /* The output where the first layer's sums are `some` + `others`. */
    float (*forward)(const Layers *layers, int head, const Sum *some, const Sum *others, Activations *active);
    /* After forward(): add to `gradients` that of error * output, but for the first layer's part, and put the
     * gradient by the accumulator in `by_accumulator`. `transposed` is layers->inner with its axes swapped. */
    void (*backward)(const Layers *layers, const float *transposed, int head, const Activations *active,
                     float error, const Layers *gradients, float *by_accumulator);
    /* total += more, and then add `total`, times each input's value, to its row of `gradients`. */
    void (*spread)(const Layers *gradients, Inputs inputs, const float *more, float *total);
    /* Scale the part of each column that lies along each of the orthonormal `directions`, which are laid out
     * as [rows][DIRECTIONS], by that direction's shrink. */
    void (*precondition)(float *matrix, int rows, int width, const float *directions, const float *shrinks);
    /* Turn gradients into Adam's steps, without its correction for the first few. */
    void (*adam)(float *gradients, float *means, float *squares, size_t count);
    /* weights = shrink * weights - rate * steps, and clear the steps. */
    void (*descend)(float *weights, float *steps, size_t count, float rate, float shrink);
} Kernels;

static inline float *head_of(const Layers *layers, int head) {
    return layers->heads + head * (layers->wide + layers->narrow + HEAD_BIAS);
}

#define EIGHT_BITS(low) low, low << 1, low << 2, low << 3, low << 4, low << 5, low << 6, low << 7
static const uint64_t BITS[32] = {EIGHT_BITS(1U), EIGHT_BITS(1U << 8), EIGHT_BITS(1U << 16), EIGHT_BITS(1U << 24)};

/* Bit i says whether the i-th of 32 floats is above 0. */
static inline uint32_t positive_bits(const float *values) {
    uint32_t bits = 0;
#if defined(__SSE2__) || defined(_M_X64)
    for (int i = 0; i < 32; i += 4)
        bits |= (uint32_t)_mm_movemask_ps(_mm_cmpgt_ps(_mm_loadu_ps(values + i), _mm_setzero_ps())) << i;
#else
    for (int i = 0; i < 32; i++) bits |= (uint32_t)(values[i] > 0) << i;
#endif
    return bits;
}

/* List which of `count` floats are above 0, and return how many are. `units` needs capacity for 8 more than
 * `count`: they are written eight at a time, since the processor cannot guess where a loop over bits ends. */
static inline int list_positive(const float *values, int count, uint16_t *units) {
    int found = 0;
    for (int first = 0; first < count; first += 32) {
        uint64_t bits = positive_bits(values + first);
        const int end = found + count_bits((uint32_t)bits);
        do {
            for (int i = 0; i < 8; i++, bits &= bits - 1)
                units[found++] = (uint16_t)(first + lowest_bit(bits | 1ULL << 32));
        } while (found < end);
        found = end;
    }
    return found;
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
