# The random stream behind every seed: xoshiro256++ (Blackman and Vigna), started by SplitMix64's
# mixer, with Lemire's unbiased bounded integers. Users publish seeds, so nothing here may change.

from libc.stdint cimport uint32_t, uint64_t

cdef struct Rng:
    uint64_t a, b, c, d


cdef inline uint64_t mix(uint64_t x) noexcept nogil:
    """A bijection in which every bit of the input moves every bit of the output."""
    x += 0x9e3779b97f4a7c15ULL
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL
    return x ^ (x >> 31)


cdef inline void start(Rng* rng, uint64_t seed, uint64_t index) noexcept nogil:
    """Begin one game's stream. `mix` is invertible, so no two games start from the same state."""
    rng.a = mix(seed)
    rng.b = mix(index ^ rng.a)
    rng.c = mix(rng.b)
    rng.d = mix(rng.c ^ rng.a)


cdef inline uint64_t rotate(uint64_t x, int by) noexcept nogil:
    return (x << by) | (x >> (64 - by))


cdef inline uint64_t draw(Rng* rng) noexcept nogil:
    cdef uint64_t result = rotate(rng.a + rng.d, 23) + rng.a
    cdef uint64_t shifted = rng.b << 17
    rng.c ^= rng.a
    rng.d ^= rng.b
    rng.b ^= rng.c
    rng.a ^= rng.d
    rng.c ^= shifted
    rng.d = rotate(rng.d, 45)
    return result


cdef inline uint32_t bounded(Rng* rng, uint32_t bits, uint32_t n) noexcept nogil:
    """Turn 32 random bits into an integer below n, drawing again if they would bias it."""
    cdef uint64_t product = <uint64_t>bits * n
    while <uint32_t>product < n and <uint32_t>product < <uint32_t>(-n) % n:
        product = (draw(rng) >> 32) * n
    return product >> 32


cdef inline uint32_t below(Rng* rng, uint32_t n) noexcept nogil:
    return bounded(rng, draw(rng) >> 32, n)


cdef inline double uniform(Rng* rng) noexcept nogil:
    """A number from 0 up to, but not including, 1."""
    return (draw(rng) >> 11) / 9007199254740992.0
