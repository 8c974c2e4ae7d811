/* The control for the memory checkers: the message is a byte shorter than the call is told. */
#include "common.h"

int main(void) {
    uint8_t *key = noise(16), *m = noise(32), *c = exact(33 + 16);
    length clen;
    CHECK(romulus_n_encrypt(c, &clen, m, 33, NULL, 0, NULL, key, key) == 0);
    release(key), release(m), release(c);
    return 0;
}
