/* Asks the CPU and the environment, once, which kernels to run. */
#include "base/os/isa.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/text.h"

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

__attribute__((noinline)) static dungeon_status decide(atomic_int *chosen, dungeon_error *error) {
    const char *forced = getenv("DUNGEON_ISA"), *fault = "no known kernel";
    dg_sentences present = {""};
    int best = -1;
    for (dg_isa isa = DG_SCALAR; isa < DG_ISA_COUNT; isa++) {
        const bool is_allowed = !forced || !*forced || !strcmp(forced, dg_isa_name(isa));
        if (dg_cpu_has(isa))
            dg_append(&present, isa ? ", %s" : "%s", dg_isa_name(isa));
        if (is_allowed && dg_cpu_has(isa))
            best = (int)isa;
        else if (is_allowed)
            fault = "a kernel that this CPU lacks";
    }
    *chosen = best;
    return best >= 0 ? DUNGEON_OK
                     : DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                               "DUNGEON_ISA names %s; this CPU has: %s", fault, present.text);
}

dungeon_status dg_choose_isa(dg_isa *isa, dungeon_error *error) {
    static atomic_int chosen = -1; /* racing callers store the same value */
    *isa = DG_SCALAR;
    if (DG_UNLIKELY(chosen < 0))
        DG_TRY(decide(&chosen, error));
    *isa = (dg_isa)chosen;
    return DUNGEON_OK;
}

const char *dungeon_kernel(dungeon_error *error) {
    dg_isa isa;
    return dg_choose_isa(&isa, error) == DUNGEON_OK ? dg_isa_name(isa) : NULL;
}
