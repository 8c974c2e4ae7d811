/* Sealed streams, whole and in pieces: their bytes, and the cause that is given for each damage. */
#include "streams.h"

#define AD (const uint8_t *)"log 7", 5
static uint8_t key[16], salt[ROMULUS_SALT_BYTES] = {3};

/* Opens `sealed` in pieces of at most `most` bytes. All that comes out must be the start of `text`. */
static int open_pieces(opener_init *init, size_t buffer_len, const uint8_t *sealed, size_t len, size_t most,
                       const uint8_t *text, size_t *opened) {
    uint8_t *buffer = exact(buffer_len);
    romulus_opener opener;
    int code = init(&opener, buffer, buffer_len, AD, key);
    for (*opened = 0; !code && len > 0;) {
        size_t left = most < len ? 1 + below(most) : len, got;
        for (len -= left; !code && left > 0; *opened += got) {
            code = romulus_opener_update(&opener, &got, &sealed, &left);
            CHECK(code == 0 ? same(buffer, text + *opened, got) : got == 0);
        }
    }
    if (code) {
        CHECK(is_zero(&opener, sizeof opener) && romulus_opener_finish(&opener) == -1);
    } else {
        int is_complete = romulus_opener_is_complete(&opener);
        code = romulus_opener_finish(&opener);
        CHECK(is_complete == (code == 0) && is_zero(&opener, sizeof opener));
    }
    release(buffer);
    return code;
}

static void opens_whole(const uint8_t *sealed, size_t sealed_len, const uint8_t *text, size_t len) {
    uint8_t *out = exact(len);
    size_t got;
    CHECK(romulus_stream_open(out, len, &got, NULL, sealed, sealed_len, AD, key) == 0);
    CHECK(got == len && same(out, text, len));
    if (len > 0)
        CHECK(romulus_stream_open(out, len - 1, &got, NULL, sealed, sealed_len, AD, key) ==
                  ROMULUS_ERROR_BUFFER_TOO_SHORT && got == 0);
    release(out);
}

/* Two sealers take the same pieces, one of them in place, in exactly the room that they ask for. */
static void round_trip(size_t m, size_t segment_len, size_t len, size_t most) {
    uint8_t *text = noise(len + 1), *sealed = exact(100 + 50 * (len / most + 20) * 4 + 17 * len / segment_len + len);
    size_t at = 0, sealed_len = 0, opened;
    romulus_sealer apart, in_place;
    CHECK(SEALERS[m](&apart, segment_len, salt, AD, key) == 0 && SEALERS[m](&in_place, segment_len, salt, AD, key) == 0);
    for (int ends = 0; !ends;) {
        size_t piece = most / 2 + below(most / 2 + 1), room, written, again;
        uint8_t *out, *both;
        if ((ends = piece > len - at)) piece = len - at;
        room = romulus_sealer_sealed_len(&apart, piece);
        CHECK(piece > segment_len || room <= piece + ROMULUS_SEALER_OVERHEAD_BYTES);
        out = exact(room), both = memcpy(memset(exact(room), 0, room), text + at, piece);
        CHECK((ends ? romulus_sealer_finish : romulus_sealer_update)(&apart, out, room, &written, text + at, piece) == 0);
        CHECK((ends ? romulus_sealer_finish(&in_place, both, room, &again, text + at, piece)
                    : romulus_sealer_update(&in_place, both, room, &again, both, piece)) == 0);
        CHECK(again == written && same(out, both, written) && is_zero(both + written, room - written));
        memcpy(sealed + sealed_len, out, written);
        sealed_len += written, at += piece;
        release(out), release(both);
    }
    CHECK(is_zero(&apart, sizeof apart) && sealed[9] == MEMBERS[m].id);

    opens_whole(sealed, sealed_len, text, len);
    CHECK(open_pieces(OPENERS[m], segment_len + 16, sealed, sealed_len, most, text, &opened) == 0 && opened == len);
    CHECK(open_pieces(romulus_opener_init, 128 * (segment_len + 16), sealed, sealed_len, most, text, &opened) == 0 &&
          opened == len);
    CHECK(open_pieces(OPENERS[m], segment_len + 15, sealed, sealed_len, most, text, &opened) == ROMULUS_ERROR_BUFFER_TOO_SHORT);
    CHECK(open_pieces(OPENERS[(m + 1) % 3], segment_len + 16, sealed, sealed_len, most, text, &opened) == ROMULUS_ERROR_OTHER_MEMBER);
    release(text), release(sealed);
}

static void random_salts(size_t len) {
    size_t room = romulus_stream_sealed_len(len), written, expected = IS_HOST ? room : 1;
    uint8_t *text = noise(len), *first = exact(room), *second = exact(room);
    int code = IS_HOST ? 0 : ROMULUS_ERROR_NO_RANDOMNESS;
    romulus_sealer sealer;
    written = 1;
    CHECK(romulus_stream_seal(first, room, &written, text, len, AD, key) == code && written == expected);
    for (size_t m = 0; m < COUNT(MEMBERS); m++) {
        CHECK(romulus_sealer_init(&sealer, MEMBERS[m].id, ROMULUS_SEGMENT_BYTES, AD, key) == code);
        if (!IS_HOST) continue;
        CHECK(romulus_sealer_finish(&sealer, second, room, &written, text, len) == 0 && written == room);
        CHECK(second[9] == MEMBERS[m].id && !same(first + SALT_AT, second + SALT_AT, ROMULUS_SALT_BYTES));
        opens_whole(second, room, text, len);
    }
    if (IS_HOST) {
        opens_whole(first, room, text, len);
        CHECK(romulus_stream_seal(second, room, &written, text, len, AD, key) == 0 && !same(first, second, HEADER_LEN));
        CHECK(romulus_stream_seal(first, room - 1, &written, text, len, AD, key) == ROMULUS_ERROR_BUFFER_TOO_SHORT);
    }
    release(text), release(first), release(second);
}

static const uint8_t BY_RUST[] = {
#include "sealed-by-rust.inc"
};
enum { TEXT_LEN = 1100, FLUSHED = 7, SECOND_RUN = HEADER_LEN + HEAD_LEN + FLUSHED + 16 };
static uint8_t text[TEXT_LEN], copy[sizeof BY_RUST + 1];

static void agrees_with_rust(void) {
    romulus_sealer sealer;
    size_t first, second;
    for (size_t i = 0; i < TEXT_LEN; i++) text[i] = (uint8_t)(7 * i);
    opens_whole(BY_RUST, sizeof BY_RUST, text, TEXT_LEN);
    CHECK(romulus_n_sealer_init_with_salt(&sealer, ROMULUS_SEGMENT_BYTES, BY_RUST + SALT_AT, AD, key) == 0);
    CHECK(romulus_sealer_update(&sealer, copy, sizeof copy, &first, text, FLUSHED) == 0);
    CHECK(romulus_sealer_finish(&sealer, copy + first, sizeof copy - first, &second, text + FLUSHED, TEXT_LEN - FLUSHED) == 0);
    CHECK(first + second == sizeof BY_RUST && same(copy, BY_RUST, sizeof BY_RUST));
}

/* Flips the `bits` of one byte, and gives `len` bytes of the result to each way of opening. */
static void refused(size_t at, uint8_t bits, size_t len, int code, size_t offset) {
    static uint8_t out[TEXT_LEN];
    uint64_t altered_at = 99;
    size_t got = 1;
    copy[at] ^= bits;
    CHECK(romulus_stream_open(out, sizeof out, &got, &altered_at, copy, len, AD, key) == code);
    CHECK(got == 0 && is_zero(out, sizeof out) && altered_at == (code == ROMULUS_ERROR_ALTERED ? offset : 99));
    CHECK(romulus_stream_open(out, sizeof out, &got, NULL, copy, len, AD, key) == code);
    for (size_t frames = 1; frames <= 2; frames++) {
        CHECK(open_pieces(romulus_opener_init, frames * 1040, copy, len, frames == 1 ? 50 : len, text, &got) == code);
        CHECK(code != ROMULUS_ERROR_ALTERED || got == offset);
    }
    copy[at] ^= bits;
}

static void causes(void) {
    const size_t all = sizeof BY_RUST;
    refused(0, 1, all, ROMULUS_ERROR_NOT_A_STREAM, 0);
    refused(8, 2 ^ 3, all, ROMULUS_ERROR_NEWER_VERSION, 0);
    refused(8, 2 ^ 1, all, ROMULUS_ERROR_OLDER_VERSION, 0);
    refused(SALT_AT, 1, all, ROMULUS_ERROR_WRONG_KEY, 0);
    key[0] ^= 1, refused(0, 0, all, ROMULUS_ERROR_WRONG_KEY, 0), key[0] ^= 1;
    refused(0, 0, 0, ROMULUS_ERROR_TRUNCATED, 0);
    refused(0, 0, SECOND_RUN, ROMULUS_ERROR_TRUNCATED, 0);
    refused(0, 0, all - 1, ROMULUS_ERROR_TRUNCATED, 0);
    refused(0, 0, all + 1, ROMULUS_ERROR_EXTENDED, 0);
    refused(SECOND_RUN - 1, 1, all, ROMULUS_ERROR_ALTERED, 0);
    refused(SECOND_RUN, 1, all, ROMULUS_ERROR_ALTERED, FLUSHED);
    refused(all - 1, 1, all, ROMULUS_ERROR_ALTERED, FLUSHED + ROMULUS_SEGMENT_BYTES);

    for (int code = 0; code >= ROMULUS_ERROR_NO_RANDOMNESS; code--)
        for (int other = code + 1; other <= 1; other++) CHECK(romulus_strerror(code) != romulus_strerror(other));
    CHECK(same(romulus_strerror(ROMULUS_ERROR_TRUNCATED), "the stream is truncated", 24));
}

/* The last run is empty, so no plaintext makes the opener return before the bytes that follow. */
static void in_erased_flash(void) {
    static uint8_t flash[200], buffer[32];
    const uint8_t *next = flash;
    size_t left = sizeof flash, first, second, got;
    romulus_sealer sealer;
    romulus_opener opener;
    memset(flash, 0xff, sizeof flash);
    CHECK(romulus_n_sealer_init_with_salt(&sealer, 16, salt, AD, key) == 0);
    CHECK(romulus_sealer_update(&sealer, flash, sizeof flash, &first, text, 20) == 0);
    CHECK(romulus_sealer_finish(&sealer, flash + first, sizeof flash - first, &second, NULL, 0) == 0);
    CHECK(romulus_n_opener_init(&opener, buffer, sizeof buffer, AD, key) == 0);
    while (!romulus_opener_is_complete(&opener)) CHECK(romulus_opener_update(&opener, &got, &next, &left) == 0);
    CHECK(next == flash + first + second && romulus_opener_finish(&opener) == 0);
}

int main(void) {
    memset(key, 0x42, sizeof key);
    for (size_t m = 0; m < COUNT(MEMBERS); m++) {
        round_trip(m, 16, 0, 2);
        round_trip(m, 1, 300, 200);
        round_trip(m, 50, 333, 20);
        round_trip(m, 32, 3 * 128 * 32, 2 * 128 * 32);
    }
    random_salts(0);
    random_salts(3000);
    agrees_with_rust();
    causes();
    in_erased_flash();
    PRINT("ok\n");
    return 0;
}
