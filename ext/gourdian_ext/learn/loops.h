/* One set of `Kernels`. kernels.h includes this file once for each set of vector instructions, with NAMED,
 * TARGET and VECTOR_BYTES defined. The sums are made in the same order whatever the length of a vector.
 *
 * The vectors are written out, since each compiler vectorises plain loops badly in its own way. MSVC has no
 * such types, so there a vector is one float. */

#define Vector NAMED(Vector)
#define Sums NAMED(Sums)
#define Integers NAMED(Integers)
#ifdef __GNUC__
typedef float Vector __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef Sum Sums __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef int32_t Integers __attribute__((vector_size(VECTOR_BYTES)));
#define CONVERTED(vector, Type) __builtin_convertvector(vector, Type)
#define WHERE_POSITIVE(test, value) ((Vector)(((test) > 0) & (Integers)(value)))
#define HELPER TARGET __attribute__((always_inline)) static inline
#define UNROLLED _Pragma("GCC unroll 16")
#define ROW_VECTORS 8    /* with NARROW_VECTORS, as many sums as stay in registers */
#define NARROW_VECTORS (VECTOR_BYTES == 16 ? 4 : 2)
#else
typedef float Vector;
typedef Sum Sums;
typedef int32_t Integers;
#define CONVERTED(vector, Type) ((Type)(vector))
#define WHERE_POSITIVE(test, value) ((test) > 0 ? (value) : 0)
#define HELPER static __forceinline
#define UNROLLED
#define ROW_VECTORS UNIT_BLOCK
#define NARROW_VECTORS UNIT_BLOCK
#endif
#define LANES ((int)(sizeof(Vector) / sizeof(float)))
#define BLOCK_VECTORS (UNIT_BLOCK / LANES)
#define VECTORS(floats) ((Vector *)(floats))
#define SUMS(sums) ((Sums *)(sums))

/* A plain loop, which compilers do vectorise. */
TARGET static uint32_t NAMED(differing_words)(const void *some, const void *others) {
    uint64_t bits = 0;
    for (int i = 0; i < 32; i++) {
        uint64_t one, other; /* copied, since they need not be aligned */
        memcpy(&one, (const char *)some + 8 * i, 8);
        memcpy(&other, (const char *)others + 8 * i, 8);
        bits |= BITS[i] & -(uint64_t)(one != other);
    }
    return (uint32_t)bits;
}

HELPER void NAMED(add_row_block)(const Layers *layers, Inputs inputs, const Sum *start, Sum *sums, int unit,
                                 const int vectors) {
    Sums total[ROW_VECTORS];
    UNROLLED for (int j = 0; j < vectors; j++) total[j] = SUMS(start + unit)[j];
    for (int i = 0; i < inputs.count; i++) {
        const Vector *row = VECTORS(layers->rows + unit + (size_t)inputs.indices[i] * layers->wide);
        const float scale = SUM_SCALE * inputs.values[i];
        UNROLLED for (int j = 0; j < vectors; j++) total[j] += (Sums)CONVERTED(scale * row[j], Integers);
    }
    UNROLLED for (int j = 0; j < vectors; j++) SUMS(sums + unit)[j] = total[j];
}

TARGET static void NAMED(add_rows)(const Layers *layers, Inputs inputs, const Sum *start, Sum *sums) {
    int unit = 0;
    for (; unit + ROW_VECTORS * LANES <= layers->wide; unit += ROW_VECTORS * LANES)
        NAMED(add_row_block)(layers, inputs, start, sums, unit, ROW_VECTORS);
    for (; unit < layers->wide; unit += UNIT_BLOCK)
        NAMED(add_row_block)(layers, inputs, start, sums, unit, BLOCK_VECTORS);
}

/* chain += what the i-th of the firing units gives to some of the second layer's */
HELPER void NAMED(add_firing)(Vector *chain, const Layers *layers, const Activations *active, int i, int unit) {
    const int firing = active->firing[i];
    UNROLLED for (int j = 0; j < NARROW_VECTORS; j++)
        chain[j] += active->wide[firing] * VECTORS(layers->inner + firing * layers->narrow + unit)[j];
}

/* Some of the second layer's activations. Two chains of sums hide the latency of each. */
HELPER void NAMED(narrow_block)(const Layers *layers, Activations *active, int unit) {
    Vector even[NARROW_VECTORS] = {0}, odd[NARROW_VECTORS] = {0};
    for (int i = 1; i < active->firing_count; i += 2) {
        NAMED(add_firing)(even, layers, active, i - 1, unit);
        NAMED(add_firing)(odd, layers, active, i, unit);
    }
    if (active->firing_count % 2) NAMED(add_firing)(even, layers, active, active->firing_count - 1, unit);
    UNROLLED for (int j = 0; j < NARROW_VECTORS; j++) {
        const Vector sum = VECTORS(layers->inner_bias + unit)[j] + (even[j] + odd[j]);
        VECTORS(active->narrow + unit)[j] = WHERE_POSITIVE(sum, sum);
    }
}

HELPER void NAMED(add_products)(Vector *block, const float *left, const float *right, int count) {
    for (int i = 0; i < count; i += UNIT_BLOCK)
        UNROLLED for (int j = 0; j < BLOCK_VECTORS; j++)
            block[j] += VECTORS(left + i)[j] * VECTORS(right + i)[j];
}

TARGET static float NAMED(forward)(const Layers *layers, int head_index, const Sum *some, const Sum *others,
                                   Activations *active) {
    const int wide = layers->wide, narrow = layers->narrow;
    const float *head = head_of(layers, head_index);
    Vector block[BLOCK_VECTORS] = {0};
    for (int i = 0; i < wide / LANES; i++) {
        const Vector sum = CONVERTED((Integers)(SUMS(some)[i] + SUMS(others)[i]), Vector) * (1 / SUM_SCALE);
        VECTORS(active->wide)[i] = WHERE_POSITIVE(sum, sum);
    }
    active->firing_count = list_positive(active->wide, wide, active->firing);
    for (int unit = 0; unit < narrow; unit += NARROW_VECTORS * LANES)
        NAMED(narrow_block)(layers, active, unit);
    NAMED(add_products)(block, active->wide, head, wide);
    NAMED(add_products)(block, active->narrow, head + wide, narrow);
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
                                   const Activations *active, float error, const Layers *gradients,
                                   float *by_accumulator) {
    const int wide = layers->wide, narrow = layers->narrow;
    const float *head = head_of(layers, head_index);
    float *head_gradients = head_of(gradients, head_index), *inner_gradients = gradients->inner;
    float by_narrow[MAX_NARROW] CACHE_ALIGNED;
    uint16_t firing[MAX_NARROW + 8];
    head_gradients[wide + narrow] += error;
    NAMED(add_scaled)(head_gradients, error, active->wide, wide);
    NAMED(add_scaled)(head_gradients + wide, error, active->narrow, narrow);
    for (int j = 0; j < narrow / LANES; j++)
        VECTORS(by_narrow)[j] = WHERE_POSITIVE(VECTORS(active->narrow)[j], error * VECTORS(head + wide)[j]);
    NAMED(add_scaled)(gradients->inner_bias, 1, by_narrow, narrow);
    for (const uint16_t *unit = active->firing; unit < active->firing + active->firing_count; unit++)
        NAMED(add_scaled)(inner_gradients + *unit * narrow, active->wide[*unit], by_narrow, narrow);
    for (int i = 0; i < wide / LANES; i++) VECTORS(by_accumulator)[i] = error * VECTORS(head)[i];
    for (int j = list_positive(active->narrow, narrow, firing); j-- > 0;)
        NAMED(add_scaled)(by_accumulator, by_narrow[firing[j]], transposed + firing[j] * wide, wide);
    for (int i = 0; i < wide / LANES; i++)
        VECTORS(by_accumulator)[i] = WHERE_POSITIVE(VECTORS(active->wide)[i], VECTORS(by_accumulator)[i]);
}

TARGET static void NAMED(spread)(const Layers *gradients, Inputs inputs, const float *more, float *total) {
    const int wide = gradients->wide;
    float *rows = gradients->rows;
    NAMED(add_scaled)(total, 1, more, wide);
    for (int i = 0; i < inputs.count; i++)
        NAMED(add_scaled)(rows + (size_t)inputs.indices[i] * wide, inputs.values[i], total, wide);
}

/* Rows are taken in bands, so that each vector of columns keeps its amounts in registers. */
TARGET static void NAMED(precondition)(float *matrix, int rows, int width, const float *directions,
                                       const float *shrinks) {
    enum { BAND = 16 };
    float amounts[DIRECTIONS][MAX_WIDE] CACHE_ALIGNED = {{0}};
    Vector along[DIRECTIONS];
    for (int first = 0; first < rows; first += BAND)
        for (int j = 0; j < width / LANES; j++) {
            UNROLLED for (int k = 0; k < DIRECTIONS; k++) along[k] = VECTORS(amounts[k])[j];
            for (int i = first; i < first + BAND && i < rows; i++)
                UNROLLED for (int k = 0; k < DIRECTIONS; k++)
                    along[k] += directions[i * DIRECTIONS + k] * VECTORS(matrix + (size_t)i * width)[j];
            UNROLLED for (int k = 0; k < DIRECTIONS; k++) VECTORS(amounts[k])[j] = along[k];
        }
    for (int first = 0; first < rows; first += BAND)
        for (int j = 0; j < width / LANES; j++) {
            UNROLLED for (int k = 0; k < DIRECTIONS; k++) along[k] = (shrinks[k] - 1) * VECTORS(amounts[k])[j];
            for (int i = first; i < first + BAND && i < rows; i++) {
                Vector *place = VECTORS(matrix + (size_t)i * width) + j, sums[2] = {*place};
                UNROLLED for (int k = 0; k < DIRECTIONS; k++)
                    sums[k % 2] += directions[i * DIRECTIONS + k] * along[k];
                *place = sums[0] + sums[1];
            }
        }
}

/* Plain loops, as the vector types have no square root. The tiny terms keep the moments of an unused
 * weight from becoming denormal numbers, which some processors handle very slowly. */
TARGET static void NAMED(adam)(float *__restrict gradients, float *__restrict means,
                               float *__restrict squares, size_t count) {
    for (size_t i = 0; i < count; i++) {
        means[i] = 0.85f * means[i] + 0.15f * gradients[i] + 1e-20f;
        squares[i] = 0.999f * squares[i] + 0.001f * gradients[i] * gradients[i] + 1e-20f;
        gradients[i] = means[i] / (sqrtf(squares[i]) + 2e-3f);
    }
}

TARGET static void NAMED(descend)(float *__restrict weights, float *__restrict steps, size_t count, float rate,
                                  float shrink) {
    for (size_t i = 0; i < count; i++) {
        weights[i] = shrink * weights[i] - rate * steps[i];
        steps[i] = 0;
    }
}

static const Kernels NAMED(kernels) = {
    NAMED(differing_words), NAMED(add_rows), NAMED(forward), NAMED(backward),
    NAMED(spread),          NAMED(precondition),     NAMED(adam),    NAMED(descend),
};

#undef NAMED
#undef TARGET
#undef VECTOR_BYTES
