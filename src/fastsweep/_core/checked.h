/* What the checked build adds to the kernels. setup.py defines FS_CHECKED, as 1 or 0. */
#ifndef FASTSWEEP_CHECKED_H
#define FASTSWEEP_CHECKED_H

#include <stddef.h>

#if FS_CHECKED
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>

static inline void fs_broken(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: this should hold, and does not: %s\n", file, line, condition);
    __sanitizer_print_stack_trace();
    abort();
}

#define FS_ENSURE(condition) ((condition) ? (void)0 : fs_broken(#condition, __FILE__, __LINE__))

static inline void fs_fence(void *block, size_t before, size_t size) {
    if (size < before) __asan_poison_memory_region((char *)block + size, before - size);
    else __asan_unpoison_memory_region((char *)block + before, size - before);
}
#else
#define FS_ENSURE(condition) ((void)(0 && (condition)))
#define fs_fence(block, before, size) ((void)0)
#endif

#endif
