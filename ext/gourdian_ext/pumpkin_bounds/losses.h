/* The inner loops of the real-chance bound, over arrays of losses in 16-bit fixed point. */
#ifndef GOURDIAN_LOSSES_H
#define GOURDIAN_LOSSES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Compilers vectorise these loops. Where the loader can choose, a wider version is built too. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define KERNEL __attribute__((target_clones("avx2", "default"))) static
#else
#define KERNEL static
#endif

typedef int16_t Loss;

/* Two losses can be added without overflow. Arrays are read and written up to OVERRUN places past their ends. */
enum { MOST_LOSS = 16383, OVERRUN = 32 };

KERNEL void fill_losses(Loss *losses, Loss loss, size_t count) {
    for (size_t i = 0; i < count; i++) losses[i] = loss;
}

KERNEL Loss least_loss(const Loss *losses, size_t count) {
    Loss least = MOST_LOSS;
    for (size_t i = 0; i < count; i++) least = losses[i] < least ? losses[i] : least;
    return least;
}

/* losses = min(losses, max(others + extra, 0)) */
KERNEL void lower_losses(Loss *__restrict losses, const Loss *__restrict others, Loss extra, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Loss other = (Loss)(others[i] + extra);
        other = other < 0 ? 0 : other;
        losses[i] = other < losses[i] ? other : losses[i];
    }
}

/* Whatever lies between the runs in `target` is spoilt: a short run is quicker to copy at a fixed width. */
KERNEL void copy_runs(Loss *__restrict target, size_t target_step, const Loss *__restrict source,
                      size_t source_step, size_t length, size_t runs) {
    for (size_t run = 0; run < runs; run++, target += target_step, source += source_step) {
        if (length <= 8) memcpy(target, source, 8 * sizeof(Loss));
        else if (length <= OVERRUN) memcpy(target, source, OVERRUN * sizeof(Loss));
        else memcpy(target, source, length * sizeof(Loss));
    }
}

KERNEL void add_products(int32_t *__restrict totals, uint8_t *__restrict weight_totals,
                         const uint8_t *__restrict weights, const Loss *__restrict losses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        totals[i] += (Loss)weights[i] * losses[i];
        weight_totals[i] += weights[i];
    }
}

/* The exact quotients, rounded down. Totals are under 2^22, so a quotient that is not whole falls short of the
 * next whole number by more than a float's rounding can add. */
KERNEL void divide_totals(Loss *__restrict means, const int32_t *__restrict totals,
                          const uint8_t *__restrict weight_totals, size_t count) {
    for (size_t i = 0; i < count; i++) means[i] = (Loss)(int32_t)((float)totals[i] / (float)weight_totals[i]);
}

#endif
