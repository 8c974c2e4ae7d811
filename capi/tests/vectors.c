/*
 * Prints the official known-answer file of the member that ROMULUS_NIST names, using only NIST's
 * names. It also decrypts each record, in place and not, and a forgery of it.
 */
#include "common.h"

static uint8_t *sequence(size_t len) {
    uint8_t *bytes = exact(len);
    for (size_t i = 0; i < len; i++) bytes[i] = (uint8_t)i;
    return bytes;
}

static void print_hex(const uint8_t *bytes, size_t len) {
    static char line[2 * 1024 + 1];
    for (size_t i = 0; i < len; i++) {
        line[2 * i] = "0123456789ABCDEF"[bytes[i] >> 4];
        line[2 * i + 1] = "0123456789ABCDEF"[bytes[i] & 15];
    }
    line[2 * len] = '\n';
    print(line, 2 * len + 1);
}

#define FIELD(name, bytes, len) (PRINT(name " = "), print_hex(bytes, len))

static void begin_record(void) {
    static size_t count;
    PRINT("Count = ");
    print_number(++count);
    PRINT("\n");
}

#if ROMULUS_NIST == ROMULUS_H

int main(void) {
    for (size_t len = 0; len <= 1024; len++) {
        uint8_t *message = sequence(len), *digest = exact(CRYPTO_BYTES);
        CHECK(crypto_hash(digest, message, len) == 0);
        begin_record();
        FIELD("Msg", message, len);
        FIELD("MD", digest, CRYPTO_BYTES);
        PRINT("\n");
        release(message), release(digest);
    }
    return 0;
}

#else

static void record(size_t mlen, size_t adlen) {
    uint8_t *k = sequence(CRYPTO_KEYBYTES), *npub = sequence(CRYPTO_NPUBBYTES);
    uint8_t *m = sequence(mlen), *ad = sequence(adlen);
    uint8_t *c = exact(mlen + CRYPTO_ABYTES), *opened = exact(mlen);
    length clen, len;

    CHECK(crypto_aead_encrypt(c, &clen, m, mlen, ad, adlen, NULL, npub, k) == 0);
    begin_record();
    FIELD("Key", k, CRYPTO_KEYBYTES);
    FIELD("Nonce", npub, CRYPTO_NPUBBYTES);
    FIELD("PT", m, mlen);
    FIELD("AD", ad, adlen);
    FIELD("CT", c, (size_t)clen);
    PRINT("\n");

    CHECK(crypto_aead_decrypt(opened, &len, NULL, c, clen, ad, adlen, npub, k) == 0);
    CHECK(len == mlen && same(opened, m, mlen));

    c[mlen + adlen % CRYPTO_ABYTES] ^= 1;
    CHECK(crypto_aead_decrypt(opened, &len, NULL, c, clen, ad, adlen, npub, k) == -1);
    CHECK(len == 0 && same(opened, c, mlen));
    CHECK(crypto_aead_decrypt(c, &len, NULL, c, clen, ad, adlen, npub, k) == -1);
    c[mlen + adlen % CRYPTO_ABYTES] ^= 1;
    CHECK(crypto_aead_decrypt(c, &len, NULL, c, clen, ad, adlen, npub, k) == 0);
    CHECK(len == mlen && same(c, m, mlen));

    release(k), release(npub), release(m), release(ad), release(c), release(opened);
}

int main(void) {
    for (size_t mlen = 0; mlen <= 32; mlen++)
        for (size_t adlen = 0; adlen <= 32; adlen++) record(mlen, adlen);
    return 0;
}

#endif
