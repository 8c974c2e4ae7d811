/* A program that also uses libm and another Rust library. */
#include <errno.h>
#include <math.h>
#include <skinny_romulus.h>

int other_catches_a_panic(void);

int main(void) {
    uint8_t digest[ROMULUS_DIGEST_BYTES];
    if (romulus_h_hash(digest, NULL, 0) != 0 || !other_catches_a_panic()) return 1;
    errno = 0;
    return !(isnan(sqrt(-1)) && errno == EDOM);
}
