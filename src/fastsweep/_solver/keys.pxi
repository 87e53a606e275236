"""The key of a state, and a hash table that finds a state by its key.

A key says how many mines each unfinished number still needs. That is 0 to 8, so each takes a
*slot* of four bits, and one subtraction of words lowers the needs of many numbers at once.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport free

from fastsweep._core.bits cimport word
from fastsweep._core.runtime cimport ensure, zeroed

cdef enum:
    SLOT_BITS = 4
    SLOTS_A_WORD = 16
    SLOT_MASK = 0b1111


cdef inline int need_in(const word* key, unsigned int slot) noexcept nogil:
    return key[slot // SLOTS_A_WORD] >> SLOT_BITS * (slot % SLOTS_A_WORD) & SLOT_MASK


cdef inline void set_need(word* key, unsigned int slot, word need) noexcept nogil:
    """Fill an empty slot."""
    ensure(need <= SLOT_MASK and need_in(key, slot) == 0)
    key[slot // SLOTS_A_WORD] |= need << SLOT_BITS * (slot % SLOTS_A_WORD)


cdef inline int begin_layer(KeyTable* table, int64_t most_keys) except -1 nogil:
    cdef int64_t size = 16
    while size <= most_keys + most_keys // 4:
        size *= 2
    if size > table.size:
        free(table.serials)
        table.serials, table.size = NULL, 0
        table.serials = <int64_t*>zeroed(size, sizeof(int64_t))
        table.size = size
    table.mask, table.first, table.count = size - 1, table.first + table.count + 1, 0
    return 0


cdef inline int find_or_add(KeyTable* table, const word* keys, int words) noexcept nogil:
    """Return the index of the key that follows the layer's in `keys`, adding it if it is new."""
    cdef const word* key = keys + table.count * <int64_t>words
    cdef int64_t place = hashed(key, words) & table.mask
    ensure(table.count < table.mask)  # so that the search meets an empty place
    while table.serials[place] >= table.first:
        if same_key(keys + (table.serials[place] - table.first) * words, key, words):
            return table.serials[place] - table.first
        place = (place + 1) & table.mask
    table.serials[place] = table.first + table.count
    table.count += 1
    return table.count - 1


cdef inline word hashed(const word* key, int words) noexcept nogil:
    """Fibonacci hashing. A product carries upwards only, so its high bits are the good ones."""
    cdef word golden = 0x9e3779b97f4a7c15ULL, code = 0
    cdef int w
    for w in range(words):
        code = (code ^ key[w]) * golden
        code ^= code >> 32
    return code * golden >> 24


cdef inline bint same_key(const word* a, const word* b, int words) noexcept nogil:
    cdef int w
    for w in range(words):
        if a[w] != b[w]:
            return False
    return True
