/* Preloaded, this corrects the capabilities that QEMU 7.2 reports for aarch64. It emulates DIT but leaves it
 * out, and it has no processor without AES instructions, which the one without DIT is here made to be. */
#include <sys/auxv.h>

extern unsigned long __getauxval(unsigned long kind);

unsigned long getauxval(unsigned long kind) {
    unsigned long features, reported = __getauxval(kind);
    __asm__("mrs %0, id_aa64pfr0_el1" : "=r"(features));
    if (kind != AT_HWCAP)
        return reported;
    return features >> 48 & 15 ? reported | HWCAP_DIT : reported & ~HWCAP_AES;
}
