/* One set of `Kernels`. kernels.h includes this file once for each set of vector instructions, with NAMED,
 * TARGET and VECTOR_BYTES defined. The sums are made in the same order whatever the length of a vector.
 *
 * The vectors are written out, since each compiler vectorises plain loops badly in its own way. MSVC has no
 * such types, so there a vector is one float. */

#define Vector NAMED(Vector)
#ifdef __GNUC__
typedef float Vector __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
#define WHERE_POSITIVE(test, value) ((Vector)(((test) > 0) & (__typeof__((test) > 0))(value)))
#define HELPER TARGET __attribute__((always_inline)) static inline
#define UNROLLED _Pragma("GCC unroll 8")
#define ROW_VECTORS 8    /* with NARROW_VECTORS, as many sums as stay in registers */
#define NARROW_VECTORS 2
#else
typedef float Vector;
#define WHERE_POSITIVE(test, value) ((test) > 0 ? (value) : 0)
#define HELPER static __forceinline
#define UNROLLED
#define ROW_VECTORS UNIT_BLOCK
#define NARROW_VECTORS UNIT_BLOCK
#endif
#define LANES ((int)(sizeof(Vector) / sizeof(float)))
#define BLOCK_VECTORS (UNIT_BLOCK / LANES)
#define VECTORS(floats) ((Vector *)(floats))

HELPER void NAMED(add_row_block)(const Layers *layers, Inputs inputs, const float *start, float *sum,
                                 int unit, const int vectors) {
    Vector total[ROW_VECTORS];
    UNROLLED for (int j = 0; j < vectors; j++) total[j] = VECTORS(start + unit)[j];
    for (int i = 0; i < inputs.count; i++) {
        const Vector *row = VECTORS(layers->rows + unit + (size_t)inputs.indices[i] * layers->wide);
        UNROLLED for (int j = 0; j < vectors; j++) total[j] += inputs.values[i] * row[j];
    }
    UNROLLED for (int j = 0; j < vectors; j++) VECTORS(sum + unit)[j] = total[j];
}

TARGET static void NAMED(add_rows)(const Layers *layers, Inputs inputs, const float *start, float *sum) {
    int unit = 0;
    for (; unit + ROW_VECTORS * LANES <= layers->wide; unit += ROW_VECTORS * LANES)
        NAMED(add_row_block)(layers, inputs, start, sum, unit, ROW_VECTORS);
    for (; unit < layers->wide; unit += UNIT_BLOCK)
        NAMED(add_row_block)(layers, inputs, start, sum, unit, BLOCK_VECTORS);
}

/* Some of the second layer's activations. Four chains of sums hide the latency of each. */
HELPER void NAMED(narrow_block)(const Layers *layers, Activations *active, int unit) {
    Vector chains[4][NARROW_VECTORS] = {0};
    const float *row = layers->inner + unit;
    for (int i = 0; i < layers->wide; i += 4)
        UNROLLED for (int chain = 0; chain < 4; chain++, row += layers->narrow)
            UNROLLED for (int j = 0; j < NARROW_VECTORS; j++)
                chains[chain][j] += active->wide[i + chain] * VECTORS(row)[j];
    UNROLLED for (int j = 0; j < NARROW_VECTORS; j++) {
        const Vector bias = VECTORS(layers->inner_bias + unit)[j];
        const Vector sum = bias + (chains[0][j] + chains[1][j]) + (chains[2][j] + chains[3][j]);
        VECTORS(active->narrow + unit)[j] = WHERE_POSITIVE(sum, sum);
    }
}

HELPER void NAMED(add_products)(Vector *block, const float *left, const float *right, int count) {
    for (int i = 0; i < count; i += UNIT_BLOCK)
        UNROLLED for (int j = 0; j < BLOCK_VECTORS; j++)
            block[j] += VECTORS(left + i)[j] * VECTORS(right + i)[j];
}

TARGET static float NAMED(forward)(const Layers *layers, int head_index, Activations *active) {
    const int wide = layers->wide, narrow = layers->narrow;
    const float *head = head_of(layers, head_index);
    Vector block[BLOCK_VECTORS] = {0};
    for (Vector *sum = VECTORS(active->wide); sum < VECTORS(active->wide + wide); sum++)
        *sum = WHERE_POSITIVE(*sum, *sum);
    for (int unit = 0; unit < narrow; unit += NARROW_VECTORS * LANES)
        NAMED(narrow_block)(layers, active, unit);
    NAMED(add_products)(block, active->narrow, head + wide, narrow);
    NAMED(add_products)(block, active->wide, head, wide);
    const float *part = (const float *)block;
    float quarter[4];
    for (int j = 0; j < 4; j++, part++)
        quarter[j] = ((part[0] + part[16]) + (part[8] + part[24]))
                   + ((part[4] + part[20]) + (part[12] + part[28]));
    return head[wide + narrow] + (quarter[0] + quarter[1]) + (quarter[2] + quarter[3]);
}

/* target += scale * source */
HELPER void NAMED(add_scaled)(float *target, float scale, const float *source, int count) {
    for (int i = 0; i < count; i += UNIT_BLOCK)
        UNROLLED for (int j = 0; j < BLOCK_VECTORS; j++)
            VECTORS(target + i)[j] += scale * VECTORS(source + i)[j];
}

TARGET static void NAMED(backward)(const Layers *layers, const float *transposed, int head_index,
                                   const Activations *active, Inputs inputs, float error,
                                   const Layers *slopes) {
    const int wide = layers->wide, narrow = layers->narrow;
    const float *head = head_of(layers, head_index);
    float *head_slopes = head_of(slopes, head_index);
    float *inner_slopes = slopes->inner, *row_slopes = slopes->rows;
    Activations by; /* the slopes by each unit's sum */
    head_slopes[wide + narrow] += error;
    NAMED(add_scaled)(head_slopes, error, active->wide, wide);
    NAMED(add_scaled)(head_slopes + wide, error, active->narrow, narrow);
    for (int j = 0; j < narrow / LANES; j++)
        VECTORS(by.narrow)[j] = WHERE_POSITIVE(VECTORS(active->narrow)[j], error * VECTORS(head + wide)[j]);
    NAMED(add_scaled)(slopes->inner_bias, 1, by.narrow, narrow);
    for (int unit = 0; unit < narrow; unit += UNIT_BLOCK)
        for (int i = 0; i < wide; i++)
            NAMED(add_scaled)(inner_slopes + unit + i * narrow, active->wide[i], by.narrow + unit,
                              UNIT_BLOCK);
    for (int i = 0; i < wide / LANES; i++) VECTORS(by.wide)[i] = error * VECTORS(head)[i];
    int32_t units[MAX_NARROW];
    for (int j = 0; j < narrow; j++) units[j] = j;
    const Layers reversed = {.wide = wide, .rows = (float *)transposed}; /* the second layer, backwards */
    NAMED(add_rows)(&reversed, (Inputs){units, by.narrow, narrow}, by.wide, by.wide);
    for (int i = 0; i < wide / LANES; i++)
        VECTORS(by.wide)[i] = WHERE_POSITIVE(VECTORS(active->wide)[i], VECTORS(by.wide)[i]);
    for (int k = 0; k < inputs.count; k++)
        NAMED(add_scaled)(row_slopes + (size_t)inputs.indices[k] * wide, inputs.values[k], by.wide, wide);
}

/* A plain loop, as the vector types have no square root. The tiny terms keep idle moments from becoming
 * denormal numbers, which some processors handle very slowly. */
TARGET static void NAMED(adam_step)(float *__restrict weights, float *__restrict slopes,
                                    float *__restrict means, float *__restrict squares, size_t count,
                                    float rate, float shrink) {
    for (size_t i = 0; i < count; i++) {
        means[i] = 0.9f * means[i] + 0.1f * slopes[i] + 1e-20f;
        squares[i] = 0.999f * squares[i] + 0.001f * slopes[i] * slopes[i] + 1e-20f;
        weights[i] = shrink * weights[i] - rate * means[i] / (sqrtf(squares[i]) + 1e-2f);
        slopes[i] = 0;
    }
}

static const Kernels NAMED(kernels) = {NAMED(add_rows), NAMED(forward), NAMED(backward), NAMED(adam_step)};

#undef NAMED
#undef TARGET
#undef VECTOR_BYTES
