/* The objects give the bytes of single calls however the input is cut, and refuse to be misused. */
#include "common.h"

/* Makes `call` for pieces of `len` bytes from `at`, until `total` is covered. */
#define IN_PIECES(total, call) \
    for (size_t at = 0, len; at < (total); at += len) { \
        len = below(40); \
        if (len > (total) - at) len = (total) - at; \
        CHECK(call == 0); \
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

static void is_no_object(void) {
    before = state;
    REFUSED(romulus_encryptor_ad(&state.e, key, 1));
    REFUSED(romulus_encryptor_update(&state.e, buffer, key, 1));
    REFUSED(romulus_encryptor_finish(&state.e, buffer));
    REFUSED(romulus_verifier_ad(&state.v, key, 1));
    REFUSED(romulus_verifier_update(&state.v, key, 1));
    REFUSED(romulus_verifier_finish(&state.v, key));
    REFUSED(romulus_decryptor_ad(&state.d, key, 1));
    REFUSED(romulus_decryptor_update_unverified(&state.d, buffer, key, 1));
    REFUSED(romulus_decryptor_finish(&state.d, key));
    REFUSED(romulus_hasher_update(&state.h, key, 1));
    REFUSED(romulus_hasher_finish(&state.h, buffer));
}

static void without_an_object(void) {
    romulus_encryptor *e = &state.e;
    for (int fill = 0; fill < 256; fill += 17) memset(&state, fill, sizeof state), is_no_object();
    REFUSED(romulus_n_encryptor_init(NULL, key, key));
    REFUSED(romulus_n_encryptor_init(e, NULL, key));
    REFUSED(romulus_n_encryptor_init(e, key, state.bytes));
    REFUSED(romulus_n_encryptor_init((romulus_encryptor *)((uintptr_t)e + 1), key, key));
    REFUSED(romulus_encryptor_update(NULL, buffer, key, 1));
    REFUSED(romulus_hasher_init(NULL));
    REFUSED(romulus_wipe(NULL, 1));
    CHECK(romulus_wipe(NULL, 0) == 0);
}

/* Starts an object of one member. No encryptor has Romulus-M, so Romulus-N stands in for it. */
static void start(char kind, int id) {
    memset(&state, 0, sizeof state);
    if (kind == 'h')
        CHECK(romulus_hasher_init(&state.h) == 0 && romulus_hasher_update(&state.h, key, 16) == 0);
    else if (kind == 'e')
        CHECK((id == ROMULUS_T ? romulus_t_encryptor_init : romulus_n_encryptor_init)(&state.e, key, key) == 0);
    else if (id == ROMULUS_M)
        CHECK((kind == 'v' ? romulus_m_verifier_init(&state.v, key, key, key)
                           : romulus_m_decryptor_init(&state.d, key, key, key)) == 0);
    else if (kind == 'v')
        CHECK((id == ROMULUS_T ? romulus_t_verifier_init : romulus_n_verifier_init)(&state.v, key, key) == 0);
    else
        CHECK((id == ROMULUS_T ? romulus_t_decryptor_init : romulus_n_decryptor_init)(&state.d, key, key) == 0);
}

/* The call fails on a live object, writes no output, and leaves only zeros that every call refuses. */
#define ENDS(kind, call) \
    do { \
        start(kind, id); \
        CHECK((call) == -1 && is_zero(&state, sizeof state) && is_zero(buffer, sizeof buffer)); \
        is_no_object(); \
    } while (0)

#define WRONG_INPUTS(kind, function, object) \
    ENDS(kind, function(object, NULL, 1)); \
    ENDS(kind, function(object, key, SIZE_MAX)); \
    ENDS(kind, function(object, (uint8_t *)(object + 1) - 1, 1))

#define WRONG_UPDATES(kind, function, object) \
    ENDS(kind, function(object, NULL, key, 1)); \
    ENDS(kind, function(object, buffer, NULL, 1)); \
    ENDS(kind, function(object, buffer, buffer, SIZE_MAX)); \
    ENDS(kind, function(object, buffer + 1, buffer, 2)); \
    ENDS(kind, function(object, buffer, buffer + 1, 2)); \
    ENDS(kind, function(object, (uint8_t *)(object + 1) - 1, key, 1)); \
    ENDS(kind, function(object, buffer, (uint8_t *)(object + 1) - 1, 1))

/* `call` has one pointer that is `wrong`: first null, and then into the object. */
#define WRONG_POINTER(kind, call) \
    for (int is_null = 0; is_null < 2; is_null++) { \
        uint8_t *wrong = is_null ? NULL : state.bytes; \
        ENDS(kind, call); \
    }

#define WRONG_INITS(kind, function, object) \
    WRONG_POINTER(kind, function(object, wrong, key)) \
    WRONG_POINTER(kind, function(object, key, wrong))

static void refusals_are_final(int id) {
    romulus_encryptor *e = &state.e;
    romulus_verifier *v = &state.v;
    romulus_decryptor *d = &state.d;
    romulus_hasher *h = &state.h;

    WRONG_INITS('e', romulus_n_encryptor_init, e)
    WRONG_INITS('e', romulus_t_encryptor_init, e)
    WRONG_INITS('v', romulus_n_verifier_init, v)
    WRONG_INITS('v', romulus_t_verifier_init, v)
    WRONG_INITS('d', romulus_n_decryptor_init, d)
    WRONG_INITS('d', romulus_t_decryptor_init, d)
    WRONG_POINTER('v', romulus_m_verifier_init(v, wrong, key, key))
    WRONG_POINTER('d', romulus_m_decryptor_init(d, wrong, key, key))

    WRONG_INPUTS('e', romulus_encryptor_ad, e);
    WRONG_INPUTS('v', romulus_verifier_ad, v);
    WRONG_INPUTS('d', romulus_decryptor_ad, d);
    WRONG_INPUTS('v', romulus_verifier_update, v);
    WRONG_INPUTS('h', romulus_hasher_update, h);
    WRONG_UPDATES('e', romulus_encryptor_update, e);
    WRONG_UPDATES('d', romulus_decryptor_update_unverified, d);

    /* Even an empty piece begins the message. */
    ENDS('e', romulus_encryptor_update(e, NULL, NULL, 0) ? 0 : romulus_encryptor_ad(e, key, 1));
    ENDS('v', romulus_verifier_update(v, NULL, 0) ? 0 : romulus_verifier_ad(v, key, 1));
    ENDS('d', romulus_decryptor_update_unverified(d, NULL, NULL, 0) ? 0 : romulus_decryptor_ad(d, key, 1));

    WRONG_POINTER('e', romulus_encryptor_finish(e, wrong))
    WRONG_POINTER('v', romulus_verifier_finish(v, wrong))
    WRONG_POINTER('d', romulus_decryptor_finish(d, wrong))
    WRONG_POINTER('h', romulus_hasher_finish(h, wrong))

    /* A function for another kind of object. */
    ENDS('e', romulus_verifier_update(v, key, 1));
    ENDS('v', romulus_decryptor_finish(d, key));
    ENDS('d', romulus_encryptor_update(e, buffer, key, 1));
    ENDS('h', romulus_encryptor_ad(e, key, 1));

    /* An object that was moved to a misaligned address. */
    start('e', id);
    before = state;
    memset(&state, 0, sizeof state), memcpy(state.bytes + 1, &before.e, sizeof *e);
    CHECK(romulus_encryptor_ad((romulus_encryptor *)((uintptr_t)e + 1), key, 1) == -1 && is_zero(&state, sizeof state));
}

static void moving(void) {
    uint8_t tag[16], expected[16];
    length len;
    CHECK(romulus_n_encrypt(expected, &len, NULL, 0, key, 3, NULL, key, key) == 0);
    start('e', ROMULUS_N);
    CHECK(romulus_encryptor_ad(&state.e, NULL, 0) == 0 && romulus_encryptor_ad(&state.e, key, 3) == 0);
    before = state;
    CHECK(romulus_wipe(&state, sizeof state) == 0);
    CHECK(romulus_encryptor_finish(&before.e, tag) == 0 && same(tag, expected, 16));
    is_no_object();
}

int main(void) {
    for (size_t len = 0; len < 100; len++) {
        for (size_t i = 0; i < COUNT(MEMBERS); i++) one_message(&MEMBERS[i], below(70), len, len % 3 == 1);
        one_hash(len);
    }
    memset(key, 7, sizeof key);
    without_an_object();
    for (size_t i = 0; i < COUNT(MEMBERS); i++) refusals_are_final(MEMBERS[i].id);
    moving();
    PRINT("ok\n");
    return 0;
}
