/*
 * Prints the bytes of live objects of MEMBER. If the file "saved" holds those of an earlier run, it
 * checks instead that each is refused and wiped.
 */
#include "common.h"

#define PASTED(member, kind) romulus_##member##_##kind##_init
#define INIT(member, kind) PASTED(member, kind)
#define SALTED(member) romulus_##member##_sealer_init_with_salt
#define SEALER_INIT(member) SALTED(member)

static struct {
    romulus_encryptor e;
    romulus_verifier v;
    romulus_decryptor d;
    romulus_hasher h;
    romulus_sealer s;
    romulus_opener o;
} own, saved, zeros;
static uint8_t key[24] = {1}, out[128];

static void refuse_saved(void) {
    size_t len;
    CHECK(load_saved(&saved, sizeof saved));
    CHECK(romulus_encryptor_update(&saved.e, out, key, 16) == -1 && romulus_verifier_update(&saved.v, key, 16) == -1);
    CHECK(romulus_decryptor_finish(&saved.d, key) == -1 && romulus_hasher_update(&saved.h, key, 16) == -1);
    CHECK(romulus_sealer_update(&saved.s, out, sizeof out, &len, key, 16) == -1 && romulus_opener_finish(&saved.o) == -1);
    CHECK(same(&saved, &zeros, sizeof saved));
}

/* Two images may also agree in where the library lies, and have different things at an object's pointer. */
static void refuse_other_member(void) {
    saved = own;
    saved.e.opaque[0] ^= ROMULUS_N ^ ROMULUS_T;
    CHECK(romulus_encryptor_ad(&saved.e, key, 1) == -1 && romulus_encryptor_ad(&own.e, key, 1) == 0);
}

int main(void) {
    int is_reader = load_saved(&saved, sizeof saved);
    /* They must be refused both before and after this run has made objects of its own. */
    if (is_reader) refuse_saved();
    CHECK(INIT(MEMBER, encryptor)(&own.e, key, key) == 0 && INIT(MEMBER, verifier)(&own.v, key, key) == 0);
    CHECK(INIT(MEMBER, decryptor)(&own.d, key, key) == 0 && romulus_hasher_init(&own.h) == 0);
    CHECK(SEALER_INIT(MEMBER)(&own.s, 16, key, NULL, 0, key) == 0);
    CHECK(INIT(MEMBER, opener)(&own.o, out, sizeof out, NULL, 0, key) == 0);
    if (is_reader)
        refuse_saved(), refuse_other_member(), PRINT("ok\n");
    else
        print((const char *)&own, sizeof own);
    return 0;
}
