/* The least that a program can do with the installed library. */
#include <skinny_romulus.h>

int main(void) {
    uint8_t digest[ROMULUS_DIGEST_BYTES];
    return romulus_h_hash(digest, NULL, 0);
}
