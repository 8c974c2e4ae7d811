/* The objects give the bytes of single calls however the input is cut, and refuse to be misused. */
#include "common.h"

/* Makes `call` for pieces of `len` bytes from `at`, until `total` is covered. */
#define IN_PIECES(total, call) \
    for (size_t at = 0, len; at < (total); at += len) { \
        len = below(40); \
        if (len > (total) - at) len = (total) - at; \
        CHECK(call == 0); \
    }

static int is_zero(const void *bytes, size_t len) {
    for (size_t i = 0; i < len; i++)
        if (((const uint8_t *)bytes)[i]) return 0;
    return 1;
}

static void one_message(const member *member, size_t ad_len, size_t m_len, int is_forged) {
    romulus_encryptor *e = exact(sizeof *e);
    romulus_verifier *v = exact(sizeof *v);
    romulus_decryptor *d = exact(sizeof *d);
    uint8_t *key = noise(16), *nonce = noise(16), *ad = noise(ad_len), *m = noise(m_len);
    uint8_t *c = exact(m_len + 16), *out = exact(m_len), *tag = exact(16);
    int id = member->id;
    length c_len;
    CHECK(member->encrypt(c, &c_len, m, m_len, ad, ad_len, NULL, nonce, key) == 0);

    if (id != ROMULUS_M) {
        CHECK((id == ROMULUS_N ? romulus_n_encryptor_init : romulus_t_encryptor_init)(e, nonce, key) == 0);
        IN_PIECES(ad_len, romulus_encryptor_ad(e, ad + at, len));
        IN_PIECES(m_len, romulus_encryptor_update(e, out + at, m + at, len));
        CHECK(romulus_encryptor_finish(e, tag) == 0 && is_zero(e, sizeof *e));
        CHECK(same(out, c, m_len) && same(tag, c + m_len, 16));
    }

    c[below(m_len + 16)] ^= (uint8_t)is_forged;
    memcpy(tag, c + m_len, 16);
    if (id == ROMULUS_M) {
        CHECK(romulus_m_verifier_init(v, tag, nonce, key) == 0);
        CHECK(romulus_m_decryptor_init(d, tag, nonce, key) == 0);
    } else {
        CHECK((id == ROMULUS_N ? romulus_n_verifier_init : romulus_t_verifier_init)(v, nonce, key) == 0);
        CHECK((id == ROMULUS_N ? romulus_n_decryptor_init : romulus_t_decryptor_init)(d, nonce, key) == 0);
    }
    /* The objects have their own copies. */
    CHECK(romulus_wipe(key, 16) == 0 && romulus_wipe(nonce, 16) == 0 && is_zero(key, 16));
    IN_PIECES(ad_len, romulus_verifier_ad(v, ad + at, len));
    IN_PIECES(m_len, romulus_verifier_update(v, c + at, len));
    CHECK(romulus_verifier_finish(v, tag) == -is_forged && is_zero(v, sizeof *v));
    IN_PIECES(ad_len, romulus_decryptor_ad(d, ad + at, len));
    IN_PIECES(m_len, romulus_decryptor_update_unverified(d, c + at, c + at, len));
    CHECK(romulus_decryptor_finish(d, tag) == -is_forged && is_zero(d, sizeof *d));
    CHECK(is_forged || same(c, m, m_len));

    release(e), release(v), release(d), release(key), release(nonce);
    release(ad), release(m), release(c), release(out), release(tag);
}

static void one_hash(size_t m_len) {
    romulus_hasher *h = exact(sizeof *h), copy;
    uint8_t *m = noise(m_len), *digest = exact(32), expected[32];
    CHECK(romulus_h_hash(expected, m, m_len) == 0 && romulus_hasher_init(h) == 0);
    IN_PIECES(m_len, romulus_hasher_update(h, m + at, len));
    copy = *h;
    CHECK(romulus_hasher_finish(h, digest) == 0 && same(digest, expected, 32) && is_zero(h, sizeof *h));
    CHECK(romulus_hasher_finish(&copy, digest) == 0 && same(digest, expected, 32));
    release(h), release(m), release(digest);
}

static union {
    romulus_encryptor e;
    romulus_verifier v;
    romulus_decryptor d;
    romulus_hasher h;
    uint8_t bytes[sizeof(romulus_encryptor) + 8];
} state, before;
static uint8_t key[16], buffer[64];

#define REFUSED(call) CHECK(call == -1 && same(&state, &before, sizeof state) && is_zero(buffer, sizeof buffer))

static void is_no_object_but_perhaps_an_encryptor(void) {
    before = state;
    REFUSED(romulus_verifier_ad(&state.v, key, 1));
    REFUSED(romulus_verifier_update(&state.v, key, 1));
    REFUSED(romulus_verifier_finish(&state.v, key));
    REFUSED(romulus_decryptor_ad(&state.d, key, 1));
    REFUSED(romulus_decryptor_update_unverified(&state.d, buffer, key, 1));
    REFUSED(romulus_decryptor_finish(&state.d, key));
    REFUSED(romulus_hasher_update(&state.h, key, 1));
    REFUSED(romulus_hasher_finish(&state.h, buffer));
}

static void is_no_object(void) {
    is_no_object_but_perhaps_an_encryptor();
    REFUSED(romulus_encryptor_ad(&state.e, key, 1));
    REFUSED(romulus_encryptor_update(&state.e, buffer, key, 1));
    REFUSED(romulus_encryptor_finish(&state.e, buffer));
}

static void misuse(void) {
    romulus_encryptor *e = &state.e;
    uint8_t *inside = state.bytes + sizeof *e - 1, tag[16];
    memset(key, 7, sizeof key);
    for (int fill = 0; fill < 256; fill += 17) memset(&state, fill, sizeof state), is_no_object();

    REFUSED(romulus_n_encryptor_init(NULL, key, key));
    REFUSED(romulus_n_encryptor_init(e, NULL, key));
    REFUSED(romulus_n_encryptor_init(e, key, NULL));
    REFUSED(romulus_n_encryptor_init(e, state.bytes, key));
    REFUSED(romulus_n_encryptor_init(e, key, state.bytes));
    REFUSED(romulus_n_encryptor_init((romulus_encryptor *)((uintptr_t)e + 1), key, key));
    REFUSED(romulus_m_verifier_init(&state.v, NULL, key, key));
    REFUSED(romulus_m_decryptor_init(&state.d, state.bytes, key, key));
    REFUSED(romulus_hasher_init(NULL));
    REFUSED(romulus_wipe(NULL, 1));

    CHECK(romulus_n_encryptor_init(e, key, key) == 0 && romulus_encryptor_ad(e, NULL, 0) == 0);
    CHECK(romulus_encryptor_update(e, NULL, NULL, 0) == 0 && romulus_wipe(NULL, 0) == 0);
    is_no_object_but_perhaps_an_encryptor();
    REFUSED(romulus_encryptor_ad(e, key, 1));
    REFUSED(romulus_encryptor_update(NULL, buffer, key, 1));
    REFUSED(romulus_encryptor_update(e, NULL, key, 1));
    REFUSED(romulus_encryptor_update(e, buffer, NULL, 1));
    REFUSED(romulus_encryptor_update(e, buffer, buffer, SIZE_MAX));
    REFUSED(romulus_encryptor_update(e, buffer + 1, buffer, 2));
    REFUSED(romulus_encryptor_update(e, buffer, buffer + 1, 2));
    REFUSED(romulus_encryptor_update(e, inside, key, 1));
    REFUSED(romulus_encryptor_update(e, buffer, inside, 1));
    REFUSED(romulus_encryptor_finish(e, NULL));
    REFUSED(romulus_encryptor_finish(e, state.bytes));
    CHECK(romulus_encryptor_finish(e, tag) == 0);
    is_no_object();

    CHECK(romulus_n_verifier_init(&state.v, key, key) == 0);
    before = state;
    REFUSED(romulus_verifier_ad(&state.v, NULL, 1));
    REFUSED(romulus_verifier_update(&state.v, state.bytes, 1));
    REFUSED(romulus_verifier_finish(&state.v, NULL));
    REFUSED(romulus_verifier_finish(&state.v, state.bytes));
    CHECK(romulus_wipe(&state.v, sizeof state.v) == 0);
    is_no_object();
}

int main(void) {
    for (size_t len = 0; len < 100; len++) {
        for (size_t i = 0; i < COUNT(MEMBERS); i++) one_message(&MEMBERS[i], below(70), len, len % 3 == 1);
        one_hash(len);
    }
    misuse();
    PRINT("ok\n");
    return 0;
}
