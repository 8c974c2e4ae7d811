/*
 * Seals (SEALS 1) or opens 2 KiB in segments of 256 bytes, and prints a line as measure.c does. The
 * object is on the stack, and so part of that figure. The buffers are not.
 */
#include "measure.h"

static uint8_t key[16], salt[24], ad[16], text[2048], sealed[4096], buffer[256 + 16];
static size_t sealed_len;

__attribute__((noinline)) static int seal_stream(void) {
    romulus_sealer sealer;
    int failed = romulus_n_sealer_init_with_salt(&sealer, 256, salt, ad, sizeof ad, key);
    size_t len = 0;
    for (size_t at = 0; at < sizeof text; at += 256, sealed_len += len)
        failed |= romulus_sealer_update(&sealer, sealed + sealed_len, sizeof sealed - sealed_len, &len, text + at, 256);
    failed |= romulus_sealer_finish(&sealer, sealed + sealed_len, sizeof sealed - sealed_len, &len, NULL, 0);
    sealed_len += len;
    return failed;
}

__attribute__((noinline)) static int open_stream(void) {
    romulus_opener opener;
    const uint8_t *next = sealed;
    int failed = romulus_n_opener_init(&opener, buffer, sizeof buffer, ad, sizeof ad, key);
    for (size_t len; !failed && sealed_len > 0;) failed = romulus_opener_update(&opener, &len, &next, &sealed_len);
    return failed | romulus_opener_finish(&opener);
}

int main(void) {
    if (SEALS) {
        MEASURE("N seal long", seal_stream());
    } else {
        CHECK(seal_stream() == 0);
        MEASURE("N open long", open_stream());
    }
    return 0;
}
