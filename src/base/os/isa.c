/* Asks the CPU and the environment, once, which kernels to run. */
#include "base/os/isa.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { UNDECIDED = -1, UNKNOWN = DG_ISA_COUNT, LACKING };

const char *dg_isa_name(dg_isa isa) {
    static const char *const names[] = {"scalar", "neon", "avx2", "avx512"};
    return names[isa];
}

enum { IS_INTEL = 1 << DG_ISA_COUNT }; /* among the features, after a bit per instruction set */

#if defined(__x86_64__)
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

/* Not __builtin_cpu_supports, whose runtime some linkers for macOS lack. */
static unsigned ask_cpu(void) {
    enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 }; /* the system must, when it switches threads */
    unsigned last_leaf, vendor, basic, extended = 0, saved = 0, a, b, c, d;
    __cpuid(0, last_leaf, vendor, c, d);
    __cpuid(1, a, b, basic, d);
    if (last_leaf >= 7)
        __cpuid_count(7, 0, a, extended, c, d);
    if (basic & bit_OSXSAVE)
        __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    const bool avx2 = has_all(saved, SAVES_YMM) && has_all(basic, bit_AVX | bit_POPCNT) &&
                      has_all(extended, bit_AVX2 | bit_BMI | bit_BMI2);
    const bool avx512 = avx2 && has_all(saved, SAVES_ZMM) &&
                        has_all(extended, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL);
    return (avx2 ? 1U << DG_AVX2 : 0) | (avx512 ? 1U << DG_AVX512 : 0) |
           (vendor == signature_INTEL_ebx ? IS_INTEL : 0);
}
#elif defined(__aarch64__)
static unsigned ask_cpu(void) {
    return 1 << DG_NEON;
}
#else
static unsigned ask_cpu(void) {
    return 0;
}
#endif

static unsigned features(void) {
    static atomic_uint known; /* asking takes microseconds in a virtual machine */
    if (!known)
        known = ask_cpu() | 1 << DG_SCALAR;
    return known;
}

bool dg_cpu_has(dg_isa isa) {
    return features() >> isa & 1;
}

/* Intel's cores lose a sixth of their speed with 32 rows, while AMD's need as many to hide the
 * latency of their vector steps. */
size_t dg_most_streams(void) {
    return features() & IS_INTEL ? 16 : 32;
}

static int decide(void) {
    const char *forced = getenv("DUNGEON_ISA");
    for (int isa = DG_ISA_COUNT - 1; isa >= 0; isa--) {
        bool present = dg_cpu_has((dg_isa)isa);
        if (forced && *forced ? strcmp(forced, dg_isa_name((dg_isa)isa)) == 0 : present)
            return present ? isa : LACKING;
    }
    return UNKNOWN;
}

static dungeon_status refuse(int choice, dungeon_error *error) {
    char present[64] = "";
    for (int isa = 0, length = 0; isa < DG_ISA_COUNT; isa++)
        if (dg_cpu_has((dg_isa)isa))
            length += snprintf(present + length, sizeof present - (size_t)length, "%s%s",
                               length ? ", " : "", dg_isa_name((dg_isa)isa));
    return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "DUNGEON_ISA names %s; this CPU has: %s",
                   choice == LACKING ? "a kernel that this CPU lacks" : "no known kernel", present);
}

dungeon_status dg_choose_isa(dg_isa *isa, dungeon_error *error) {
    static atomic_int chosen = UNDECIDED; /* racing callers store the same value */
    int choice = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (DG_UNLIKELY(choice == UNDECIDED)) {
        choice = decide();
        atomic_store_explicit(&chosen, choice, memory_order_relaxed);
    }
    if (DG_UNLIKELY(choice >= UNKNOWN)) {
        *isa = DG_SCALAR;
        return refuse(choice, error);
    }
    *isa = (dg_isa)choice;
    return DUNGEON_OK;
}

const char *dungeon_kernel(dungeon_error *error) {
    dg_isa isa;
    return dg_choose_isa(&isa, error) == DUNGEON_OK ? dg_isa_name(isa) : NULL;
}
