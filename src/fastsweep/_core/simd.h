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

/* Rows of bytes to pack, and where their words go; simd.pxd says what each field is. */
typedef struct {
    const uint8_t *mines, *cells;
    ptrdiff_t step, word_step, ahead;
    int rows, n;
    uint8_t mine, hidden;
    uint64_t *mine_words, *hidden_words;
} fs_rows;

/* The primitives of one instruction set; simd.pxd says what each does. */
typedef struct {
    int avx2;
    void (*pack)(const fs_rows *);
    void (*pack_pointers)(const void *, int, const void *, const void *, uint64_t *);
    void (*paint)(uint8_t *, ptrdiff_t, int, int, const void *, ptrdiff_t, uint8_t, uint8_t);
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

static inline uint64_t fs_equal_portable(const uint8_t *row, int n, uint8_t value) {
    uint64_t bits = 0;
    int i = 0;
    for (; i + 8 <= n; i += 8) {
        uint64_t equal = fs_nonzero8(fs_load8(row + i) ^ value * FS_ONES) ^ FS_ONES;
        bits |= (equal * UINT64_C(0x0102040810204080) >> 56) << i;
    }
    for (; i < n; i++) bits |= (uint64_t)(row[i] == value) << i;
    return bits;
}

static inline void fs_pack_portable(const fs_rows *rows) {
    const fs_rows in = *rows;
    for (ptrdiff_t r = 0; r < in.rows; r++) {
        const uint8_t *mines = in.mines + r * in.step, *cells = in.cells + r * in.step;
        in.mine_words[r * in.word_step] = fs_equal_portable(mines, in.n, in.mine);
        in.hidden_words[r * in.word_step] = fs_equal_portable(cells, in.n, in.hidden);
    }
}

static inline void fs_pack_pointers_portable(const void *row, int n, const void *a, const void *b,
                                             uint64_t *out) {
    void *const *p = (void *const *)row;
    uint64_t is_a = 0, is_b = 0;
    while (n--) {
        is_a = 2 * is_a + (p[n] == a);
        is_b = 2 * is_b + (p[n] == b);
    }
    out[0] = is_a;
    out[1] = is_b;
}

static inline void fs_paint_portable(uint8_t *p, ptrdiff_t step, int rows, int n, const void *bits,
                                     ptrdiff_t word_step, uint8_t blank, uint8_t zero) {
    for (ptrdiff_t r = 0; r < rows; r++) {
        uint8_t *row = p + r * step;
        const uint64_t *b = (const uint64_t *)bits + r * word_step;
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

/* ---- AVX2: a row is two spans, one from each end, that overlap unless they fill it ---- */

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#include <immintrin.h>
#define FS_TARGET target("avx2,bmi,bmi2,popcnt")
/* For Cython's loops. `flatten` inlines all that the function calls, so that is AVX2 code too. */
#define FS_FOR_AVX2 __attribute__((FS_TARGET, flatten)) void
#define FS_AVX2 static inline __attribute__((FS_TARGET))
#define FS_AVX2_INLINE FS_AVX2 __attribute__((always_inline))

/* A span is 32, 16 or 8 bytes. `span` is a constant at each call, so these branches vanish. */
FS_AVX2_INLINE __m256i fs_load(const void *p, int span) {
    if (span == 32) return _mm256_loadu_si256((const __m256i *)p);
    return _mm256_zextsi128_si256(span == 16 ? _mm_loadu_si128((const __m128i *)p)
                                            : _mm_loadl_epi64((const __m128i *)p));
}

FS_AVX2_INLINE void fs_store(void *p, int span, __m256i x) {
    if (span == 32) _mm256_storeu_si256((__m256i *)p, x);
    else if (span == 16) _mm_storeu_si128((__m128i *)p, _mm256_castsi256_si128(x));
    else _mm_storel_epi64((__m128i *)p, _mm256_castsi256_si128(x));
}

FS_AVX2_INLINE uint64_t fs_equal(const uint8_t *p, int span, uint8_t value) {
    __m256i equal = _mm256_cmpeq_epi8(fs_load(p, span), _mm256_set1_epi8((char)value));
    return (uint32_t)_mm256_movemask_epi8(equal) & (UINT32_MAX >> (32 - span));
}

FS_AVX2_INLINE void fs_pack_spans(const fs_rows in, int span, int at) {
    for (ptrdiff_t r = 0; r < in.rows; r++) {
        const uint8_t *mines = in.mines + r * in.step, *cells = in.cells + r * in.step;
        if (span == 32) __builtin_prefetch((const void *)((uintptr_t)mines + in.ahead));
        in.mine_words[r * in.word_step] =
            fs_equal(mines, span, in.mine) | fs_equal(mines + at, span, in.mine) << at;
        in.hidden_words[r * in.word_step] =
            fs_equal(cells, span, in.hidden) | fs_equal(cells + at, span, in.hidden) << at;
    }
}

FS_AVX2 void fs_pack_avx2(const fs_rows *rows) {
    if (rows->n == 64) fs_pack_spans(*rows, 32, 32);
    else if (rows->n >= 32) fs_pack_spans(*rows, 32, rows->n - 32);
    else if (rows->n >= 16) fs_pack_spans(*rows, 16, rows->n - 16);
    else if (rows->n >= 8) fs_pack_spans(*rows, 8, rows->n - 8);
    else fs_pack_portable(rows);
}

FS_AVX2_INLINE uint64_t fs_equal_pointers(void *const *four, const void *value) {
    __m256i equal = _mm256_cmpeq_epi64(fs_load(four, 32), _mm256_set1_epi64x((intptr_t)value));
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(equal));
}

FS_AVX2 void fs_pack_pointers_avx2(const void *row, int n, const void *a, const void *b,
                                   uint64_t *out) {
    void *const *p = (void *const *)row;
    if (n < 4) {
        fs_pack_pointers_portable(row, n, a, b, out);
        return;
    }
    /* The last four overlap those before them, unless n is a multiple of four. */
    uint64_t is_a = fs_equal_pointers(p + n - 4, a) << (n - 4);
    uint64_t is_b = fs_equal_pointers(p + n - 4, b) << (n - 4);
    for (int i = 0; i < n - 4; i += 4) {
        is_a |= fs_equal_pointers(p + i, a) << i;
        is_b |= fs_equal_pointers(p + i, b) << i;
    }
    out[0] = is_a;
    out[1] = is_b;
}

/* 0xff in byte i where bit `at` + i is set. */
FS_AVX2_INLINE __m256i fs_unpack(uint64_t bits, int at) {
    const __m256i byte = _mm256_setr_epi64x(0, FS_ONES, 2 * FS_ONES, 3 * FS_ONES);
    const __m256i bit = _mm256_set1_epi64x((int64_t)UINT64_C(0x8040201008040201));
    __m256i word = _mm256_srli_epi64(_mm256_set1_epi64x((int64_t)bits), at % 8);
    __m256i spread = _mm256_shuffle_epi8(word, _mm256_add_epi8(byte, _mm256_set1_epi8(at / 8)));
    return _mm256_cmpeq_epi8(_mm256_and_si256(spread, bit), bit);
}

/* The letters for the counts from bit `at` on. */
FS_AVX2_INLINE __m256i fs_letters(const uint64_t *b, int at, __m256i table) {
    __m256i count = _mm256_abs_epi8(fs_unpack(b[3], at));
    count = _mm256_sub_epi8(_mm256_add_epi8(count, count), fs_unpack(b[2], at));
    count = _mm256_sub_epi8(_mm256_add_epi8(count, count), fs_unpack(b[1], at));
    return _mm256_shuffle_epi8(table, count);
}

FS_AVX2_INLINE void fs_paint_spans(uint8_t *p, ptrdiff_t step, int rows, int n, int span,
                                  const void *bits, ptrdiff_t word_step, __m256i table) {
    const int at = n - span;
    for (ptrdiff_t r = 0; r < rows; r++) {
        uint8_t *row = p + r * step;
        const uint64_t *b = (const uint64_t *)bits + r * word_step;
        if (!b[0]) continue;
        __m256i left = _mm256_blendv_epi8(fs_load(row, span), fs_letters(b, 0, table),
                                          fs_unpack(b[0], 0));
        __m256i right = _mm256_blendv_epi8(fs_load(row + at, span), fs_letters(b, at, table),
                                           fs_unpack(b[0], at));
        fs_store(row, span, left);
        fs_store(row + at, span, right);
    }
}

FS_AVX2 void fs_paint_avx2(uint8_t *p, ptrdiff_t step, int rows, int n,
                           const void *bits, ptrdiff_t word_step, uint8_t blank, uint8_t zero) {
    const uint64_t letters = UINT64_C(0x0706050403020100) + (FS_ONES << 8) * zero + blank;
    const __m256i table = _mm256_set1_epi64x((int64_t)letters);
    if (n == 64) fs_paint_spans(p, step, rows, 64, 32, bits, word_step, table);
    else if (n >= 32) fs_paint_spans(p, step, rows, n, 32, bits, word_step, table);
    else if (n >= 16) fs_paint_spans(p, step, rows, n, 16, bits, word_step, table);
    else if (n >= 8) fs_paint_spans(p, step, rows, n, 8, bits, word_step, table);
    else fs_paint_portable(p, step, rows, n, bits, word_step, blank, zero);
}
#else
#define FS_FOR_AVX2 void
#endif

/* The fastest primitives that this CPU runs, or the portable ones on request. */
static inline fs_vector fs_choose(int portable) {
#ifdef FS_AVX2
    if (!portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")
        && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
        return (fs_vector){1, fs_pack_avx2, fs_pack_pointers_avx2, fs_paint_avx2};
#endif
    return (fs_vector){0, fs_pack_portable, fs_pack_pointers_portable, fs_paint_portable};
}

#endif
