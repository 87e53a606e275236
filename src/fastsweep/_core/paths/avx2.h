/* x86, 32 bytes. A yes is 0xff. Shuffles work on each half of a vector by itself. */
#define PATH avx2
#define NARROWER sse
#define WIDTH 32
#define POINTERS 4
#define TARGET FS_AVX2
#define vec __m256i

OP vec V(load)(const uint8_t *p) { return _mm256_loadu_si256((const vec *)p); }
OP void V(store)(uint8_t *p, vec x) { _mm256_storeu_si256((vec *)p, x); }
OP vec V(splat)(uint8_t x) { return _mm256_set1_epi8((char)x); }
OP vec V(words)(uint64_t x) { return _mm256_set1_epi64x((int64_t)x); }
OP vec V(add)(vec a, vec b) { return _mm256_add_epi8(a, b); }
OP vec V(subtract)(vec a, vec b) { return _mm256_sub_epi8(a, b); }
OP vec V(at_most)(vec x, vec limit) { return _mm256_min_epu8(x, limit); }
OP vec V(between)(vec a, vec b) { return _mm256_permute2x128_si256(a, b, 0x21); }
OP vec V(before)(vec previous, vec x) { return _mm256_alignr_epi8(x, V(between)(previous, x), 15); }
OP vec V(after)(vec x, vec next) { return _mm256_alignr_epi8(V(between)(x, next), x, 1); }
OP vec V(spell)(vec count, fs_codes codes) {
    return _mm256_shuffle_epi8(V(words)(fs_spellings(codes)), count);
}

OP vec V(equal)(vec a, vec b) { return _mm256_cmpeq_epi8(a, b); }
OP vec V(both)(vec flags, vec others) { return _mm256_and_si256(flags, others); }
OP vec V(pick)(vec flags, vec yes, vec no) { return _mm256_blendv_epi8(no, yes, flags); }
OP vec V(tally)(vec sum, vec flags) { return _mm256_sub_epi8(sum, flags); }
OP uint64_t V(bits)(vec flags) { return (uint32_t)_mm256_movemask_epi8(flags); }
OP vec V(flags)(uint64_t bits, int at) {
    vec bytes = V(add)(_mm256_set_epi64x(3 * FS_ONES, 2 * FS_ONES, FS_ONES, 0), V(splat)(at / 8));
    vec bit = V(words)(FS_BIT_OF_BYTE);
    return V(equal)(V(both)(_mm256_shuffle_epi8(V(words)(bits), bytes), bit), bit);
}
OP uint64_t V(find)(void *const *p, const void *wanted) {
    vec found = _mm256_cmpeq_epi64(V(load)((const uint8_t *)p), V(words)((uintptr_t)wanted));
    return (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(found));
}

#include "kernels.h"
