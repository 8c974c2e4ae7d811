/* The rules for null pointers, lengths and overlaps, in the functions with NIST's signatures. */
#include "common.h"

/* Every argument lies in one arena, so any stray write shows. */
enum { KEY = 48, NONCE = 104, AD = 160, INPUT = 208, LEN = 288, OUTPUT = 344, ARENA = 400 };
enum { AD_LEN = 5, MESSAGE_LEN = 19 };
static union {
    length alignment;
    uint8_t bytes[ARENA];
} memory;
static uint8_t *const arena = memory.bytes;
static uint8_t before[ARENA];

typedef struct {
    const member *member;
    int decrypts;
    uint8_t *out, *len, *in, *ad, *nonce, *key;
    length in_len, ad_len;
} call;

static int run(call c) {
    length *len = (length *)(void *)c.len;
    return c.decrypts ? c.member->decrypt(c.out, len, NULL, c.in, c.in_len, c.ad, c.ad_len, c.nonce, c.key)
                      : c.member->encrypt(c.out, len, c.in, c.in_len, c.ad, c.ad_len, NULL, c.nonce, c.key);
}

static int is_refused(call c) { return run(c) == -1 && same(arena, before, ARENA); }

#define REFUSED_WITH(field, value) \
    do { \
        call changed = good; \
        changed.field = value; \
        CHECK(is_refused(changed)); \
    } while (0)

static void nulls_and_lengths(call good) {
    /* The first is 1 in a 32-bit size_t, and the third passes only Romulus's limit. */
    const length too_long[] = {(1ull << 63) + 1, ~0ull, (1ull << 59) + 17, ~0ull - 15, PTRDIFF_MAX + 1ull,
                               sizeof(size_t) < 8 ? (1ull << 32) + good.in_len : 1ull << 60};
    REFUSED_WITH(out, NULL);
    REFUSED_WITH(len, NULL);
    REFUSED_WITH(in, NULL);
    REFUSED_WITH(ad, NULL);
    REFUSED_WITH(nonce, NULL);
    REFUSED_WITH(key, NULL);
    REFUSED_WITH(len, arena + LEN + 1);
    REFUSED_WITH(ad, (uint8_t *)(UINTPTR_MAX - 2));
    for (size_t i = 0; i < COUNT(too_long); i++) {
        REFUSED_WITH(in_len, too_long[i]);
        REFUSED_WITH(ad_len, too_long[i]);
    }
    for (length len = 0; good.decrypts && len < 16; len++) REFUSED_WITH(in_len, len);

    /* With both outputs below the associated data, no overlap can be what refuses its length. */
    good.out = arena + 8, good.len = arena;
    for (size_t i = 0; i < COUNT(too_long); i++) REFUSED_WITH(ad_len, too_long[i]);
    if (sizeof(size_t) == 8) REFUSED_WITH(ad_len, 1ull << 59);
}

static int touches_an_input(call c, const uint8_t *output, size_t len) {
    return overlap(output, len, c.key, 16) || overlap(output, len, c.nonce, 16) ||
           overlap(output, len, c.ad, AD_LEN) ||
           ((output != c.in || output == c.len) && overlap(output, len, c.in, (size_t)c.in_len));
}

/* The call either is refused untouched, or writes the right bytes and no others. */
static void expect(call c, const uint8_t *result, length len) {
    static uint8_t after[ARENA];
    if (touches_an_input(c, c.out, (size_t)len) || touches_an_input(c, c.len, sizeof len) ||
        overlap(c.out, (size_t)len, c.len, sizeof len)) {
        CHECK(is_refused(c));
        return;
    }
    memcpy(after, before, ARENA);
    memcpy(after + (c.out - arena), result, (size_t)len);
    memcpy(after + (c.len - arena), &len, sizeof len);
    CHECK(run(c) == 0 && same(arena, after, ARENA));
    memcpy(arena, before, ARENA);
}

static void one_direction(call good, const uint8_t *result, size_t len) {
    call moved = good;
    memcpy(before, arena, ARENA);
    nulls_and_lengths(good);
    for (moved.out = arena; moved.out + len <= arena + ARENA; moved.out++) expect(moved, result, len);
    moved = good;
    for (moved.len = arena; moved.len < arena + ARENA; moved.len += 8) expect(moved, result, len);
}

static void aead(const member *member) {
    uint8_t message[MESSAGE_LEN], sealed[MESSAGE_LEN + 16], tag[16];
    length len;
    call good = {member, 0, arena + OUTPUT, arena + LEN, arena + INPUT, arena + AD, arena + NONCE,
                 arena + KEY, MESSAGE_LEN, AD_LEN};
    memcpy(message, good.in, sizeof message);
    CHECK(member->encrypt(sealed, &len, message, MESSAGE_LEN, good.ad, AD_LEN, NULL, good.nonce, good.key) == 0);
    one_direction(good, sealed, sizeof sealed);

    memcpy(good.in, sealed, sizeof sealed);
    good.decrypts = 1, good.in_len = sizeof sealed;
    one_direction(good, message, sizeof message);

    /* Nothing overlaps an empty buffer, inputs may overlap each other, and nsec is ignored. */
    CHECK(member->encrypt(tag, &len, tag + 1, 0, tag + 2, 0, tag, good.key, good.key) == 0);
    CHECK(member->decrypt(tag + 1, &len, tag, tag, 16, NULL, 0, good.key, good.key) == 0 && len == 0);
}

static void hash(void) {
    uint8_t digest[32], *in = arena + INPUT;
    memcpy(before, arena, ARENA);
    CHECK(romulus_h_hash(digest, in, 40) == 0);
    CHECK(romulus_h_hash(NULL, in, 40) == -1 && romulus_h_hash(arena, NULL, 1) == -1);
    CHECK(romulus_h_hash(arena, in, (1ull << 63) + 1) == -1);
    for (uint8_t *out = in - 33; out <= in + 41; out++) {
        if (out != in && overlap(out, 32, in, 40))
            CHECK(romulus_h_hash(out, in, 40) == -1 && same(arena, before, ARENA));
        else
            CHECK(romulus_h_hash(out, in, 40) == 0 && same(out, digest, 32));
        memcpy(arena, before, ARENA);
    }
}

int main(void) {
    const char *backend = romulus_backend();
    for (size_t i = 0; i < ARENA; i++) arena[i] = (uint8_t)below(256);
    for (size_t i = 0; i < COUNT(MEMBERS); i++) aead(&MEMBERS[i]);
    hash();
    CHECK(*backend && !(backend[0] == 'u' && backend[1] == 'n'));
    PRINT("ok\n");
    return 0;
}
