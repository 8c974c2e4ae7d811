/* A call on a stream that breaks a rule writes no output, and ends its object. */
#include "streams.h"

static struct {
    union {
        romulus_sealer s;
        romulus_opener o;
        romulus_hasher h;
        uint8_t bytes[sizeof(romulus_opener)];
    } state;
    union {
        uint8_t bytes[256];
        size_t numbers[1];
        uint64_t offsets[1];
    } out;
    size_t len;
} all;
static romulus_sealer *const s = &all.state.s;
static romulus_opener *const o = &all.state.o;
static uint8_t *const out = all.out.bytes, *const inside = all.state.bytes + sizeof all.state - 1;
static size_t *const len = &all.len;
static uint8_t key[32] = {1};
static const uint8_t *next;
static size_t left;

#define MISALIGNED(pointer) (void *)((uintptr_t)(pointer) + 1)

static void no_object(void) {
    next = key, left = 1;
    CHECK(romulus_sealer_sealed_len(s, 1) == 0 && romulus_opener_is_complete(o) == 0);
    CHECK(romulus_sealer_update(s, out, 256, len, key, 1) == -1 && romulus_sealer_finish(s, out, 256, len, key, 1) == -1);
    CHECK(romulus_opener_update(o, len, &next, &left) == -1 && romulus_opener_finish(o) == -1);
    CHECK(is_zero(&all, sizeof all) && next == key && left == 1);
}

#define ENDS(start, call, code) \
    do { \
        CHECK((start) == 0 && (call) == (code) && is_zero(&all, sizeof all)); \
        no_object(); \
    } while (0)
#define SEALER romulus_n_sealer_init_with_salt(s, 16, key, NULL, 0, key)
#define OPENER romulus_opener_init(o, out, 64, NULL, 0, key)
#define ENDS_SEALER(call) ENDS(SEALER, call, -1)
#define ENDS_OPENER(call) ENDS(OPENER, call, -1)

static void sealers(void) {
    for (sealer_init *const *init = SEALERS; init < SEALERS + COUNT(SEALERS); init++) {
        for (int is_null = 0; is_null < 2; is_null++) {
            const uint8_t *wrong = is_null ? NULL : all.state.bytes;
            ENDS_SEALER((*init)(s, 16, wrong, key, 1, key));
            ENDS_SEALER((*init)(s, 16, key, wrong, 1, key));
            ENDS_SEALER((*init)(s, 16, key, key, 1, wrong));
        }
        ENDS(SEALER, (*init)(s, 0, key, NULL, 0, key), ROMULUS_ERROR_SEGMENT_LEN);
        ENDS(SEALER, (*init)(s, 65537, key, NULL, 0, key), ROMULUS_ERROR_SEGMENT_LEN);
        CHECK((*init)(NULL, 16, key, NULL, 0, key) == -1 && (*init)(MISALIGNED(s), 16, key, NULL, 0, key) == -1);
        CHECK((*init)(s, 65536, key, NULL, 0, key) == 0 && romulus_sealer_sealed_len(s, SIZE_MAX - 9) == 0);
    }
    ENDS_SEALER(romulus_sealer_init(s, ROMULUS_H, 16, NULL, 0, key));

    for (int ends = 0; ends < 2; ends++) {
        int (*seal)(romulus_sealer *, uint8_t *, size_t, size_t *, const uint8_t *, size_t) =
            ends ? romulus_sealer_finish : romulus_sealer_update;
        ENDS_SEALER(seal(s, NULL, 256, len, key, 1));
        ENDS_SEALER(seal(s, out, 256, NULL, key, 1));
        ENDS_SEALER(seal(s, out, 256, len, NULL, 1));
        ENDS_SEALER(seal(s, out, SIZE_MAX, len, key, 1));
        ENDS_SEALER(seal(s, out, 256, len, key, SIZE_MAX));
        ENDS_SEALER(seal(s, out + 32, 200, MISALIGNED(out), key, 1));
        ENDS_SEALER(seal(s, out, 256, len, out + 255, 1));
        ENDS_SEALER(seal(s, out, 256, all.out.numbers, key, 1));
        ENDS_SEALER(seal(s, out, 256, len, (uint8_t *)len, 1));
        ENDS_SEALER(seal(s, inside, 200, len, key, 1));
        ENDS_SEALER(seal(s, out, 256, (void *)s, key, 1));
        ENDS_SEALER(seal(s, out, 256, len, inside, 1));
        ENDS(SEALER, seal(s, out, ROMULUS_SEALER_OVERHEAD_BYTES, len, key, 1), ROMULUS_ERROR_BUFFER_TOO_SHORT);
        ENDS_OPENER(seal(s, out, 256, len, key, 1));
    }
    ENDS_SEALER(romulus_sealer_finish(s, out, 256, len, out, 1));
    ENDS(SEALER, romulus_sealer_update(s, out, 1, len, out, 2), ROMULUS_ERROR_BUFFER_TOO_SHORT);
    ENDS_SEALER(romulus_encryptor_ad((romulus_encryptor *)s, key, 1));
}

static int update_from(const uint8_t *start, size_t count) {
    return romulus_opener_update(o, len, &start, &count);
}

static void openers(void) {
    for (opener_init *const *init = OPENERS; init < OPENERS + COUNT(OPENERS); init++) {
        for (int way = 0; way < 3; way++) {
            uint8_t *wrong = way == 0 ? NULL : way == 1 ? all.state.bytes : out + 63;
            ENDS_OPENER((*init)(o, wrong, 64, out + 64, 1, key));
            ENDS_OPENER((*init)(o, out, 64, wrong, 1, key));
            ENDS_OPENER((*init)(o, out, 64, key, 1, wrong));
        }
        CHECK((*init)(NULL, out, 64, NULL, 0, key) == -1 && (*init)(MISALIGNED(o), out + 1, 64, NULL, 0, key) == -1);
    }
    ENDS_OPENER(romulus_opener_update(o, NULL, &next, &left));
    ENDS_OPENER(romulus_opener_update(o, len, NULL, &left));
    ENDS_OPENER(romulus_opener_update(o, len, &next, NULL));
    ENDS_OPENER(romulus_opener_update(o, &left, &next, &left));
    ENDS_OPENER(romulus_opener_update(o, all.out.numbers, &next, &left));
    ENDS_OPENER(romulus_opener_update(o, (void *)o, &next, &left));
    ENDS_OPENER(update_from(NULL, 1));
    ENDS_OPENER(update_from(key, SIZE_MAX));
    ENDS_OPENER(update_from(out + 63, 1));
    ENDS_OPENER(update_from(inside, 1));
    ENDS_OPENER(update_from((uint8_t *)len, 1));
    ENDS(OPENER || update_from(NULL, 0), romulus_opener_finish(o), ROMULUS_ERROR_TRUNCATED);
    ENDS_SEALER(romulus_opener_finish(o));
    ENDS(romulus_hasher_init(&all.state.h), update_from(key, 1), -1);
}

/* Both may be moved, but an opener not onto its own buffer. */
static void moving(void) {
    static romulus_sealer sealer;
    static romulus_opener opener, buffer;
    size_t got;
    CHECK(romulus_n_sealer_init_with_salt(&sealer, 16, key, NULL, 0, key) == 0);
    CHECK(romulus_opener_init(&opener, (uint8_t *)&buffer, sizeof buffer, NULL, 0, key) == 0);
    *s = sealer, next = out;
    CHECK(romulus_sealer_finish(s, out, 256, &left, key, 3) == 0);
    *o = buffer = opener;
    CHECK(romulus_opener_update(&buffer, &got, &next, &left) == -1 && is_zero(&buffer, sizeof buffer));
    CHECK(romulus_opener_update(o, &got, &next, &left) == 0 && got == 3 && same(&buffer, key, 3));
    CHECK(romulus_opener_finish(o) == 0);
}

#define REFUSED(call) CHECK((call) == -1 && is_zero(&all, sizeof all))
#define BOTH_REFUSE(out, room, len, ...) \
    REFUSED(romulus_stream_seal(out, room, len, __VA_ARGS__)); \
    REFUSED(romulus_stream_open(out, room, len, NULL, __VA_ARGS__))

static void whole(void) {
    const uint8_t *const wrongs[] = {NULL, out, out + 199, (uint8_t *)len};
    for (const uint8_t *const *wrong = wrongs; wrong < wrongs + COUNT(wrongs); wrong++) {
        BOTH_REFUSE(out, 200, len, *wrong, 1, key, 1, key);
        BOTH_REFUSE(out, 200, len, key, 1, *wrong, 1, key);
        BOTH_REFUSE(out, 200, len, key, 1, key, 1, *wrong);
    }
    BOTH_REFUSE(NULL, 200, len, key, 1, key, 1, key);
    BOTH_REFUSE(out, 200, NULL, key, 1, key, 1, key);
    BOTH_REFUSE(out, 200, MISALIGNED(s), key, 1, key, 1, key);
    BOTH_REFUSE(out, 200, all.out.numbers, key, 1, key, 1, key);
    BOTH_REFUSE(out, 200, len, key, SIZE_MAX, key, 1, key);
    REFUSED(romulus_stream_open(out, 200, len, all.out.offsets, key, 1, key, 1, key));
    REFUSED(romulus_stream_open(out, 200, len, MISALIGNED(s), key, 1, key, 1, key));
    CHECK(romulus_stream_sealed_len(0) == ROMULUS_SEALER_OVERHEAD_BYTES && romulus_stream_sealed_len(SIZE_MAX / 2) == 0);
}

int main(void) {
    no_object();
    whole();
    sealers();
    openers();
    moving();
    PRINT("ok\n");
    return 0;
}
