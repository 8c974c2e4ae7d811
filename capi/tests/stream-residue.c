/*
 * No call on a stream leaves the caller's key, the stream's own key or plaintext on the stack, or
 * takes more stack than docs/c.md says.
 */
#include "stack.h"
#include "streams.h"

enum { SEGMENT = 32, MOST_STACK = sizeof(size_t) == 8 ? 96 * 1024 : 3 * 1024, LONG = IS_HOST ? 140 * 1024 : 300 };
static uint8_t key[16], salt[24], text[LONG], sealed[2 * LONG], opened[LONG], left_behind[PAINTED];
static size_t used;

/* HMAC over Romulus-H, under the pseudorandom key that docs/stream.md gives. */
static void hmac_pass(uint8_t *digest, uint8_t pad, const uint8_t *message, size_t len) {
    static uint8_t input[32 + 71];
    memcpy(input, key, 16), memcpy(input + 16, "ROMCRYPT stream2", 16), memcpy(input + 32, message, len);
    for (size_t i = 0; i < 32; i++) input[i] ^= pad;
    CHECK(romulus_h_hash(digest, input, 32 + len) == 0);
}

static const uint8_t *key_of_stream(void) {
    static uint8_t info[71], first[32];
    memcpy(info, sealed, 38), info[70] = 1;
    CHECK(romulus_h_hash(info + 38, NULL, 0) == 0);
    hmac_pass(first, 0x36, info, sizeof info), hmac_pass(first, 0x5c, first, 32);
    /* The key check begins with the last 8 bytes, which shows that this is the right key. */
    CHECK(same(first + 24, sealed + 38, 8));
    return first;
}

static int stack_holds_half_of(const uint8_t *secret) {
    for (size_t at = 0; at + 8 <= used; at++)
        for (size_t half = 0; half < 16; half += 8)
            if (left_behind[at] == secret[half] && same(left_behind + at, secret + half, 8)) return 1;
    return 0;
}

/* The stack is copied first, since the stream's key may be known only from what the call wrote. */
#define CLEAN(call) \
    do { \
        paint_stack(); \
        CHECK(call); \
        used = stack_used(); \
        for (size_t i = 0; i < used; i++) left_behind[i] = painted[PAINTED - used + i]; \
        CHECK(used <= MOST_STACK && !stack_holds_half_of(key) && !stack_holds_half_of(text)); \
        CHECK(!stack_holds_half_of(key_of_stream())); \
    } while (0)

int main(void) {
    static romulus_sealer s;
    static romulus_opener o;
    static size_t len, more, got, left;
    static const uint8_t *next;
    for (size_t i = 0; i < sizeof key; i++) key[i] = (uint8_t)below(256);
    for (size_t i = 0; i < LONG; i++) text[i] = i < 16 ? (uint8_t)below(256) : text[i - 16];

    for (size_t m = 0; m < COUNT(MEMBERS); m++)
        for (size_t n = 24; n <= LONG; n += LONG - 24) {
            size_t segment = n > 1024 ? 1024 : SEGMENT;
            /* This puts the header where `key_of_stream` looks for it. */
            CHECK(SEALERS[m](&s, segment, salt, NULL, 0, key) == 0);
            CHECK(romulus_sealer_finish(&s, sealed, sizeof sealed, &len, NULL, 0) == 0);

            CLEAN(SEALERS[m](&s, segment, salt, NULL, 0, key) == 0);
            memcpy(sealed, text, n / 2);
            CLEAN(romulus_sealer_update(&s, sealed, sizeof sealed, &len, sealed, n / 2) == 0);
            CLEAN(romulus_sealer_finish(&s, sealed + len, sizeof sealed - len, &more, text, n / 2) == 0);
            len += more;
            for (int code = 0; code >= ROMULUS_ERROR_ALTERED; code += ROMULUS_ERROR_ALTERED) {
                sealed[len - 1] ^= (uint8_t)(code != 0);
                CLEAN(romulus_stream_open(opened, LONG, &got, NULL, sealed, len, NULL, 0, key) == code);
                CLEAN(OPENERS[code ? 3 : m](&o, opened, LONG, NULL, 0, key) == 0);
                next = sealed;
                /* A first piece that ends inside a segment makes the opener work in place. */
                for (left = 90; left > 0;) CLEAN(romulus_opener_update(&o, &got, &next, &left) == 0);
                for (left = len - 90, more = 0; left > 0 && !more;)
                    CLEAN((more = romulus_opener_update(&o, &got, &next, &left) != 0) <= (code != 0));
                CLEAN((romulus_opener_finish(&o) == 0) == (code == 0));
            }
        }
    for (size_t n = 24; IS_HOST && n <= LONG; n += LONG - 24) {
        CLEAN(romulus_stream_seal(sealed, sizeof sealed, &len, text, n, NULL, 0, key) == 0);
        CLEAN(romulus_sealer_init(&s, ROMULUS_N, SEGMENT, NULL, 0, key) == 0 &&
              romulus_sealer_update(&s, sealed, sizeof sealed, &len, text, n) == 0);
    }
    PRINT("ok\n");
    return 0;
}
