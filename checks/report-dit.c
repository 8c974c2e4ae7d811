/* QEMU 7.2 emulates DIT, but leaves it out of the capabilities that Linux would report. Preloaded, this
 * adds it where the processor's own register has it. */
#include <sys/auxv.h>

extern unsigned long __getauxval(unsigned long kind);

unsigned long getauxval(unsigned long kind) {
    unsigned long features;
    __asm__("mrs %0, id_aa64pfr0_el1" : "=r"(features));
    return __getauxval(kind) | (kind == AT_HWCAP && (features >> 48 & 15) ? HWCAP_DIT : 0);
}
