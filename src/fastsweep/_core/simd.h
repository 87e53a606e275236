/* The vector primitives, each in portable C and in AVX2, and the choice between the two.
 * Compiler differences live here too. No primitive touches a byte outside the rows it is given. */
#ifndef FASTSWEEP_SIMD_H
#define FASTSWEEP_SIMD_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define FS_COMPILER "MSVC " _CRT_STRINGIZE(_MSC_VER)
static inline int fs_lowest(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return i; }
#else
#ifdef __clang__
#define FS_COMPILER "clang " __clang_version__
#else
#define FS_COMPILER "gcc " __VERSION__
#endif
static inline int fs_lowest(uint64_t x) { return __builtin_ctzll(x); }
#endif

/* The primitives of one instruction set; simd.pxd says what each does. */
typedef struct {
    const char *name;
    void (*pack)(const uint8_t *, ptrdiff_t, int, int, uint8_t, uint64_t *);
    uint64_t (*pack_pointers)(void *const *, int, const void *);
    void (*paint)(uint8_t *, ptrdiff_t, int, int, const void *, uint8_t, uint8_t);
} fs_vector;

/* ---- Portable: eight bytes at a time in a 64-bit integer ---- */

#define FS_ONES UINT64_C(0x0101010101010101)

static inline uint64_t fs_little_endian(uint64_t x) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    x = __builtin_bswap64(x);
#endif
    return x;
}

static inline uint64_t fs_load8(const uint8_t *p) {
    uint64_t x;
    memcpy(&x, p, 8);
    return fs_little_endian(x);
}

/* 1 in each byte that is not zero. */
static inline uint64_t fs_nonzero8(uint64_t x) {
    return ((((x & 0x7f * FS_ONES) + 0x7f * FS_ONES) | x) >> 7) & FS_ONES;
}

/* 1 in byte i where bit i is set. */
static inline uint64_t fs_unpack8(uint64_t bits) {
    return fs_nonzero8((bits & 0xff) * FS_ONES & UINT64_C(0x8040201008040201));
}

static inline void fs_pack_portable(const uint8_t *p, ptrdiff_t step, int rows, int n,
                                    uint8_t value, uint64_t *out) {
    for (int r = 0; r < rows; r++) {
        const uint8_t *row = p + r * step;
        uint64_t bits = 0;
        int i = 0;
        for (; i + 8 <= n; i += 8) {
            uint64_t equal = fs_nonzero8(fs_load8(row + i) ^ value * FS_ONES) ^ FS_ONES;
            bits |= (equal * UINT64_C(0x0102040810204080) >> 56) << i;
        }
        for (; i < n; i++) bits |= (uint64_t)(row[i] == value) << i;
        out[r] = bits;
    }
}

static inline uint64_t fs_pack_pointers_portable(void *const *p, int n, const void *value) {
    uint64_t bits = 0;
    while (n--) bits = 2 * bits + (p[n] == value);
    return bits;
}

static inline void fs_paint_portable(uint8_t *p, ptrdiff_t step, int rows, int n,
                                     const void *bits, uint8_t blank, uint8_t zero) {
    for (int r = 0; r < rows; r++) {
        uint8_t *row = p + r * step;
        const uint64_t *b = (const uint64_t *)bits + 4 * r;
        for (int i = 0; i < n && b[0] >> i; i += 8) {
            uint64_t count = fs_unpack8(b[1] >> i) + 2 * fs_unpack8(b[2] >> i)
                             + 4 * fs_unpack8(b[3] >> i);
            uint64_t some = fs_nonzero8(count), mask = fs_unpack8(b[0] >> i) * 0xff;
            uint64_t shown = count + some * zero + (some ^ FS_ONES) * blank;
            if (i + 8 <= n) {
                shown = fs_little_endian((shown & mask) | (fs_load8(row + i) & ~mask));
                memcpy(row + i, &shown, 8);
            } else {
                for (int j = i; j < n; j++, shown >>= 8, mask >>= 8)
                    row[j] = (uint8_t)((shown & mask) | (row[j] & ~mask));
            }
        }
    }
}

/* ---- AVX2: a row is two runs, one from each end, that overlap unless they fill it ---- */

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#include <immintrin.h>
#define FS_AVX2 static inline __attribute__((target("avx2")))
#define FS_AVX2_INLINE FS_AVX2 __attribute__((always_inline))

/* A run is 32, 16 or 8 bytes. `run` is a constant at each call, so these branches vanish. */
FS_AVX2_INLINE __m256i fs_load(const void *p, int run) {
    if (run == 32) return _mm256_loadu_si256((const __m256i *)p);
    return _mm256_zextsi128_si256(run == 16 ? _mm_loadu_si128((const __m128i *)p)
                                            : _mm_loadl_epi64((const __m128i *)p));
}

FS_AVX2_INLINE void fs_store(void *p, int run, __m256i x) {
    if (run == 32) _mm256_storeu_si256((__m256i *)p, x);
    else if (run == 16) _mm_storeu_si128((__m128i *)p, _mm256_castsi256_si128(x));
    else _mm_storel_epi64((__m128i *)p, _mm256_castsi256_si128(x));
}

FS_AVX2_INLINE uint64_t fs_equal(const uint8_t *p, int run, __m256i value) {
    uint32_t bits = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(fs_load(p, run), value));
    return bits & (UINT32_MAX >> (32 - run));
}

FS_AVX2_INLINE void fs_pack_runs(const uint8_t *p, ptrdiff_t step, int rows, int n, int run,
                                 uint8_t value, uint64_t *out) {
    const __m256i v = _mm256_set1_epi8((char)value);
    for (int r = 0; r < rows; r++) {
        const uint8_t *row = p + r * step;
        out[r] = fs_equal(row, run, v) | fs_equal(row + n - run, run, v) << (n - run);
    }
}

FS_AVX2 void fs_pack_avx2(const uint8_t *p, ptrdiff_t step, int rows, int n, uint8_t value,
                          uint64_t *out) {
    if (n >= 32) fs_pack_runs(p, step, rows, n, 32, value, out);
    else if (n >= 16) fs_pack_runs(p, step, rows, n, 16, value, out);
    else if (n >= 8) fs_pack_runs(p, step, rows, n, 8, value, out);
    else fs_pack_portable(p, step, rows, n, value, out);
}

FS_AVX2 uint64_t fs_pack_pointers_avx2(void *const *p, int n, const void *value) {
    const __m256i v = _mm256_set1_epi64x((int64_t)(intptr_t)value);
    uint64_t bits = fs_pack_pointers_portable(p + (n & ~3), n & 3, value);
    for (int i = (n & ~3) - 4; i >= 0; i -= 4) {
        __m256i equal = _mm256_cmpeq_epi64(fs_load(p + i, 32), v);
        bits = 16 * bits + (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(equal));
    }
    return bits;
}

/* 0xff in byte i where bit i is set. */
FS_AVX2_INLINE __m256i fs_unpack(uint64_t bits) {
    const __m256i byte = _mm256_setr_epi64x(0, FS_ONES, 2 * FS_ONES, 3 * FS_ONES);
    const __m256i bit = _mm256_set1_epi64x((int64_t)UINT64_C(0x8040201008040201));
    __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)(uint32_t)bits), byte);
    return _mm256_cmpeq_epi8(_mm256_and_si256(spread, bit), bit);
}

/* The letters for the counts from bit `at` on. */
FS_AVX2_INLINE __m256i fs_letters(const uint64_t *b, int at, __m256i table) {
    __m256i count = _mm256_abs_epi8(fs_unpack(b[3] >> at));
    count = _mm256_sub_epi8(_mm256_add_epi8(count, count), fs_unpack(b[2] >> at));
    count = _mm256_sub_epi8(_mm256_add_epi8(count, count), fs_unpack(b[1] >> at));
    return _mm256_shuffle_epi8(table, count);
}

FS_AVX2_INLINE void fs_paint_runs(uint8_t *p, ptrdiff_t step, int rows, int n, int run,
                                  const void *bits, __m256i table) {
    const int at = n - run;
    for (int r = 0; r < rows; r++) {
        uint8_t *row = p + r * step;
        const uint64_t *b = (const uint64_t *)bits + 4 * r;
        if (!b[0]) continue;
        __m256i left = _mm256_blendv_epi8(fs_load(row, run), fs_letters(b, 0, table),
                                          fs_unpack(b[0]));
        __m256i right = _mm256_blendv_epi8(fs_load(row + at, run), fs_letters(b, at, table),
                                           fs_unpack(b[0] >> at));
        fs_store(row, run, left);
        fs_store(row + at, run, right);
    }
}

FS_AVX2 void fs_paint_avx2(uint8_t *p, ptrdiff_t step, int rows, int n,
                           const void *bits, uint8_t blank, uint8_t zero) {
    const uint64_t letters = UINT64_C(0x0706050403020100) + (FS_ONES << 8) * zero + blank;
    const __m256i table = _mm256_set1_epi64x((int64_t)letters);
    if (n == 64) fs_paint_runs(p, step, rows, 64, 32, bits, table);
    else if (n >= 32) fs_paint_runs(p, step, rows, n, 32, bits, table);
    else if (n >= 16) fs_paint_runs(p, step, rows, n, 16, bits, table);
    else if (n >= 8) fs_paint_runs(p, step, rows, n, 8, bits, table);
    else fs_paint_portable(p, step, rows, n, bits, blank, zero);
}
#endif

/* The fastest primitives that this CPU runs, or the portable ones on request. */
static inline fs_vector fs_choose(int portable) {
#ifdef FS_AVX2
    if (!portable && __builtin_cpu_supports("avx2"))
        return (fs_vector){"avx2", fs_pack_avx2, fs_pack_pointers_avx2, fs_paint_avx2};
#endif
    return (fs_vector){"portable", fs_pack_portable, fs_pack_pointers_portable, fs_paint_portable};
}

#endif
