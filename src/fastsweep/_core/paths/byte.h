/* The narrowest path: a vector of one byte. It says most plainly what each operation is.
 * Some vectors hold flags, true or false for each byte, in whatever form suits the path. */
#define PATH byte
#define NARROWER byte /* never reached */
#define WIDTH 1
#define POINTERS 1
#define TARGET
#define vec uint8_t

OP vec V(load)(const uint8_t *p) { return *p; }
OP void V(store)(uint8_t *p, vec x) { *p = x; }
OP vec V(splat)(uint8_t x) { return x; }
OP vec V(add)(vec a, vec b) { return a + b; }
OP vec V(subtract)(vec a, vec b) { return a - b; }
/* The lesser of each byte and a limit, which is 0 or 1. */
OP vec V(at_most)(vec x, vec limit) { return x < limit ? x : limit; }
/* For each byte of `x` the one before it, and the one after it. */
OP vec V(before)(vec previous, vec x) { return (void)x, previous; }
OP vec V(after)(vec x, vec next) { return (void)x, next; }
/* What an open cell holds for each count. For a count above 7 the result is unspecified. */
OP vec V(spell)(vec count, fs_codes codes) { return count ? codes.zero + count : codes.blank; }

OP vec V(equal)(vec a, vec b) { return a == b; }
OP vec V(both)(vec flags, vec others) { return flags & others; }
OP vec V(pick)(vec flags, vec yes, vec no) { return flags ? yes : no; }
/* Add 1 for each true flag. */
OP vec V(tally)(vec sum, vec flags) { return sum + flags; }
/* `bits` packs flags into a word. `flags` unpacks them from bit `at`, a multiple of WIDTH. */
OP uint64_t V(bits)(vec flags) { return flags; }
OP vec V(flags)(uint64_t bits, int at) { return bits >> at & 1; }
/* A bit for each of POINTERS pointers: whether it equals `wanted`. */
OP uint64_t V(find)(void *const *p, const void *wanted) { return *p == wanted; }

#include "kernels.h"
