/* Runs Romulus-N from one buffer to another, with key set-up. */
#include "measure.h"

#define BOTH_DIRECTIONS(size, n) \
    MEASURE("N encrypt " size, romulus_n_encrypt(c, &len, m, n, ad, n, NULL, nonce, key)); \
    MEASURE("N decrypt " size, romulus_n_decrypt(m, &len, NULL, c, n + 16, ad, n, nonce, key))

int main(void) {
    static uint8_t key[16], nonce[16], ad[2048], m[2048], c[2048 + 16];
    length len;
    BOTH_DIRECTIONS("short", 16);
    BOTH_DIRECTIONS("long", 2048);
    return 0;
}
