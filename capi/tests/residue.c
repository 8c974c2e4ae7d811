/*
 * No call leaves a copy of a key, or of what it hashed, on the stack, or takes more stack than
 * docs/c.md says.
 */
#include "common.h"
#include "stack.h"

enum { JOBS = 300, MOST_STACK = sizeof(size_t) == 8 ? 96 * 1024 : 3 * 1024 };
static uint8_t key[32], nonce[16], frames[JOBS][40], tag[32], secret[48];

__attribute__((always_inline)) static inline int stack_holds_half_of(const uint8_t *secret) {
    for (size_t at = 0; at + 8 <= PAINTED; at++)
        for (size_t half = 0; half < 16; half += 8) {
            size_t equal = 0;
            while (equal < 8 && painted[at + equal] == secret[half + equal]) equal++;
            if (equal == 8) return 1;
        }
    return 0;
}

#define LEAVES_NO(secret, call) \
    do { \
        paint_stack(); \
        CHECK(call); \
        CHECK(!stack_holds_half_of(secret) && stack_used() <= MOST_STACK); \
    } while (0)
#define CLEAN(call) LEAVES_NO(key, call)

__attribute__((noinline)) static void control(void) {
    volatile uint8_t copy[64];
    for (size_t i = 0; i < sizeof copy; i++) copy[i] = key[i % 16];
}

int main(void) {
    static romulus_job jobs[JOBS];
    static romulus_key_job keys[JOBS];
    static romulus_encryptor e;
    static romulus_verifier v;
    static romulus_decryptor d;
    static romulus_hasher h;
    uint8_t *frame = frames[0];
    length len;
    for (size_t i = 0; i < sizeof key; i++) key[i] = (uint8_t)below(256);

    for (const member *m = MEMBERS; m < MEMBERS + COUNT(MEMBERS); m++) {
        CLEAN(m->encrypt(frame, &len, frame, 24, NULL, 0, NULL, nonce, key) == 0);
        CLEAN(m->decrypt(frame, &len, NULL, frame, 40, NULL, 0, nonce, key) == 0);
    }
    for (size_t i = 0; i < JOBS; i++) {
        romulus_job job = {key, nonce, NULL, 0, frames[JOBS - 1 - i], 40, MEMBERS[i % 3].id, 1};
        romulus_key_job derived = {nonce, 4, frames[i], 1};
        jobs[i] = job, keys[i] = derived;
    }
    for (size_t count = 1; count <= JOBS; count += JOBS - 1) {
        CLEAN(romulus_batch_encrypt(jobs, count) == 0);
        CLEAN(romulus_batch_decrypt(jobs, count) == 0);
        CLEAN(romulus_batch_derive_keys(keys, count, key) == 0);
        LEAVES_NO(frame, romulus_batch_derive_keys(keys, count, key) == 0);
    }

    for (int is_t = 0; is_t < 2; is_t++) {
        CLEAN((is_t ? romulus_t_encryptor_init : romulus_n_encryptor_init)(&e, nonce, key) == 0);
        CLEAN(romulus_encryptor_update(&e, frame, frame, 40) == 0);
        CLEAN(romulus_encryptor_finish(&e, tag) == 0);
        CLEAN((is_t ? romulus_t_verifier_init : romulus_n_verifier_init)(&v, nonce, key) == 0);
        CLEAN(romulus_verifier_finish(&v, tag) == -1);
        CLEAN((is_t ? romulus_t_decryptor_init : romulus_n_decryptor_init)(&d, nonce, key) == 0);
        CLEAN(romulus_decryptor_finish(&d, tag) == -1);
    }
    CLEAN(romulus_m_verifier_init(&v, tag, nonce, key) == 0);
    CLEAN(romulus_verifier_finish(&v, tag) == -1);
    CLEAN(romulus_m_decryptor_init(&d, tag, nonce, key) == 0);
    CLEAN(romulus_decryptor_finish(&d, tag) == -1);
    CLEAN(romulus_n_encryptor_init(&e, nonce, key) == 0 && romulus_encryptor_finish(&e, NULL) == -1);

    /* The key is in the padded block, in a whole block, and in both. */
    for (size_t i = 0; i < sizeof secret; i++) secret[i] = key[i % 16];
    for (size_t n = 16; n <= sizeof secret; n += 16) {
        romulus_hash_job hashes[] = {{secret, n, frames[0], 1}, {secret, n, frames[1], 1}};
        CLEAN(romulus_h_hash(tag, secret, n) == 0);
        CLEAN(romulus_hasher_init(&h) == 0 && romulus_hasher_update(&h, secret, n) == 0);
        CLEAN(romulus_hasher_finish(&h, tag) == 0);
        CLEAN(romulus_batch_hash(hashes, 1) == 0);
        CLEAN(romulus_batch_hash(hashes, 2) == 0);
    }

    paint_stack();
    control();
    CHECK(stack_holds_half_of(key) && stack_used() > 0);
    PRINT("ok\n");
    return 0;
}
