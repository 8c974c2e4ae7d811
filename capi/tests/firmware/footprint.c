/*
 * The image whose size is measured. It is linked but never run. With LINKS 0 it calls nothing, with
 * 1 both directions of Romulus-N, and with 2 every function that has NIST's signature.
 */
#include "skinny_romulus.h"

#define BOTH_DIRECTIONS(member) \
    failed |= romulus_##member##_encrypt(bytes, &len, bytes, len, bytes, len, NULL, bytes, bytes); \
    failed |= romulus_##member##_decrypt(bytes, &len, NULL, bytes, len, bytes, len, bytes, bytes)

int main(void) {
    int failed = 0;
    unsigned char *bytes;
    unsigned long long len;
    __asm__ volatile("" : "=r"(bytes), "=m"(len));
#if LINKS >= 1
    BOTH_DIRECTIONS(n);
#endif
#if LINKS >= 2
    BOTH_DIRECTIONS(m);
    BOTH_DIRECTIONS(t);
    failed |= romulus_h_hash(bytes, bytes, len);
#endif
    return failed;
}
