/* What this x86 CPU can do. The bits are those of Intel's manual, under CPUID and XGETBV. */

typedef struct {
    unsigned eax, ebx, ecx, edx;
} fs_leaf;

#if defined(_MSC_VER) && !defined(__clang__)
static fs_leaf fs_cpuid(int leaf) {
    int found[4];
    __cpuidex(found, leaf, 0);
    return (fs_leaf){found[0], found[1], found[2], found[3]};
}

static unsigned fs_saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
static fs_leaf fs_cpuid(int leaf) {
    fs_leaf it;
    __asm__("cpuid" : "=a"(it.eax), "=b"(it.ebx), "=c"(it.ecx), "=d"(it.edx) : "a"(leaf), "c"(0));
    return it;
}

static unsigned fs_saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static int fs_has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static int fs_has_sse(void) {
    enum { SSSE3 = 1 << 9, SSE4_1 = 1 << 19, POPCNT = 1 << 23 };
    return fs_has_all(fs_cpuid(1).ecx, SSSE3 | SSE4_1 | POPCNT);
}

/* The operating system has to save the wide registers, too. */
static int fs_has_avx2(void) {
    enum { OSXSAVE = 1 << 27, AVX = 1 << 28 };
    enum { XMM = 1 << 1, YMM = 1 << 2 };
    enum { BMI1 = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8 };
    return fs_has_sse() && fs_has_all(fs_cpuid(1).ecx, OSXSAVE | AVX)
           && fs_has_all(fs_saved_registers(), XMM | YMM) && fs_cpuid(0).eax >= 7
           && fs_has_all(fs_cpuid(7).ebx, BMI1 | AVX2 | BMI2);
}
