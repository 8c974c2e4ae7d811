/* A firmware that only seals (SEALS 1) or only opens a stream of Romulus-N. It is linked but never run. */
#include "skinny_romulus.h"

int main(void) {
    void *any;
    size_t len;
    __asm__ volatile("" : "=r"(any), "=m"(len));
#if SEALS
    return romulus_n_sealer_init_with_salt(any, len, any, any, len, any) |
           romulus_sealer_update(any, any, len, &len, any, len) | romulus_sealer_finish(any, any, len, &len, any, len);
#else
    return romulus_n_opener_init(any, any, len, any, len, any) | romulus_opener_update(any, any, any, &len) |
           romulus_opener_finish(any);
#endif
}
