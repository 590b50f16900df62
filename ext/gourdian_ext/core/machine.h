/* The few things that differ between compilers and systems: bit counts, a prefetch, a lock and a steady clock. */
#ifndef GOURDIAN_MACHINE_H
#define GOURDIAN_MACHINE_H

#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
static inline int count_bits(uint32_t bits) { return (int)__popcnt(bits); }
static inline int lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static inline void prefetch(const void *address) { (void)address; }
static inline void lock(volatile char *flag) { while (_InterlockedExchange8(flag, 1)) {} }
static inline void unlock(volatile char *flag) { _InterlockedExchange8(flag, 0); }
#else
static inline int count_bits(uint32_t bits) { return __builtin_popcount(bits); }
static inline int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
static inline void prefetch(const void *address) { __builtin_prefetch(address); }
static inline void lock(volatile char *flag) { while (__atomic_test_and_set(flag, __ATOMIC_ACQUIRE)) {} }
static inline void unlock(volatile char *flag) { __atomic_clear(flag, __ATOMIC_RELEASE); }
#endif

#ifdef _WIN32
#include <windows.h>
static inline double steady_seconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}
#else
#include <time.h>
static inline double steady_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

#endif
