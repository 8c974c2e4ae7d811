/* A batch does what a loop of single calls does, whatever its length and wherever its buffers lie. */
#include "common.h"

static int single(const romulus_job *job, int decrypts) {
    length len;
    for (const member *m = MEMBERS; m < MEMBERS + COUNT(MEMBERS); m++) {
        if (m->id != job->member || job->frame_len < 16) continue;
        return decrypts ? m->decrypt(job->frame, &len, NULL, job->frame, job->frame_len, job->ad, job->ad_len,
                                     job->nonce, job->key)
                        : m->encrypt(job->frame, &len, job->frame, job->frame_len - 16, job->ad, job->ad_len,
                                     NULL, job->nonce, job->key);
    }
    return -1;
}

/* Every buffer is an allocation of its own. Every seventh job is forged before it is opened. */
static void round_trip(size_t count) {
    romulus_job *jobs = exact(count * sizeof *jobs), *twins = exact(count * sizeof *jobs);
    for (size_t i = 0; i < count; i++) {
        size_t ad_len = below(20), frame_len = 16 + below(50);
        romulus_job job = {noise(16), noise(16), noise(ad_len), ad_len, noise(frame_len), frame_len,
                           MEMBERS[below(3)].id, 1};
        jobs[i] = twins[i] = job;
        twins[i].frame = copy_of(job.frame, frame_len);
    }
    CHECK(romulus_batch_encrypt(jobs, count) == 0);
    for (size_t i = 0; i < count; i++) {
        CHECK(jobs[i].status == 0 && single(&twins[i], 0) == 0);
        CHECK(same(jobs[i].frame, twins[i].frame, jobs[i].frame_len));
        if (i % 7 == 2) twins[i].frame[0] = jobs[i].frame[0] ^= 1;
    }
    CHECK(romulus_batch_decrypt(jobs, count) == (count > 2 ? -1 : 0));
    for (size_t i = 0; i < count; i++) {
        romulus_job *job = &jobs[i];
        CHECK(job->status == (i % 7 == 2 ? -1 : 0) && job->status == single(&twins[i], 1));
        CHECK(same(job->frame, twins[i].frame, job->frame_len));
        release((void *)job->key), release((void *)job->nonce), release((void *)job->ad);
        release(job->frame), release(twins[i].frame);
    }
    release(jobs), release(twins);
}

/* A few jobs at random in one small arena, where most kinds of overlap occur. */
static void crowded(size_t size, int is_in_order) {
    romulus_job jobs[3];
    uint8_t *arena = noise(size + 40), *twin = copy_of(arena, size + 40);
    int statuses[COUNT(jobs)], all = 0;
    for (size_t i = 0; i < COUNT(jobs); i++) {
        size_t key = below(size), nonce = below(size), ad = below(size);
        size_t frame = is_in_order ? i * size / 3 + below(size / 3) : below(size);
        romulus_job job = {twin + key, twin + nonce, twin + ad, below(9), twin + frame, 16 + below(20), ROMULUS_N, 1};
        all |= statuses[i] = single(&job, 0);
        job.key = arena + key, job.nonce = arena + nonce, job.ad = arena + ad, job.frame = arena + frame;
        jobs[i] = job;
    }
    CHECK(romulus_batch_encrypt(jobs, COUNT(jobs)) == all && same(arena, twin, size + 40));
    for (size_t i = 0; i < COUNT(jobs); i++) CHECK(jobs[i].status == statuses[i]);
    release(arena), release(twin);
}

static void wrong_fields(int (*batch)(romulus_job *, size_t), int decrypts) {
    enum { JOBS = 11, GOOD = 5 };
    uint8_t key[16] = {1}, frames[JOBS][20] = {{0}}, expected[JOBS][20];
    romulus_job jobs[JOBS];
    for (size_t i = 0; i < JOBS; i++) {
        romulus_job job = {key, key, key, 3, frames[i], 20, ROMULUS_N, 1};
        jobs[i] = job;
        if (decrypts) CHECK(single(&job, 0) == 0);
    }
    memcpy(expected, frames, sizeof frames);
    jobs[GOOD].frame = expected[GOOD];
    CHECK(single(&jobs[GOOD], decrypts) == 0);
    jobs[GOOD].frame = frames[GOOD];

    CHECK(batch(NULL, 1) == -1 && batch(jobs, SIZE_MAX / sizeof *jobs + 2) == -1);
    CHECK(batch((romulus_job *)((uintptr_t)jobs + 1), 1) == -1 && jobs[0].status == 1);

    jobs[0].key = NULL, jobs[1].nonce = NULL, jobs[2].ad = NULL, jobs[3].frame = NULL;
    jobs[4].frame_len = 15, jobs[6].frame_len = SIZE_MAX, jobs[7].ad_len = SIZE_MAX;
    jobs[8].member = 0, jobs[9].member = ROMULUS_H, jobs[10].frame = (uint8_t *)jobs;
    CHECK(batch(jobs, JOBS) == -1 && same(frames, expected, sizeof frames) && !jobs[0].key);
    for (size_t i = 0; i < JOBS; i++) CHECK(jobs[i].status == (i == GOOD ? 0 : -1));
}

/* HKDF-Expand's first block, from the single hash. */
static void expand(uint8_t *block, const uint8_t *prk, const uint8_t *info, size_t len) {
    uint8_t inner[32 + 64 + 1], outer[32 + 32];
    for (size_t i = 0; i < 32; i++) inner[i] = prk[i] ^ 0x36, outer[i] = prk[i] ^ 0x5c;
    if (len) memcpy(inner + 32, info, len);
    inner[32 + len] = 1;
    CHECK(romulus_h_hash(outer + 32, inner, 32 + len + 1) == 0 && romulus_h_hash(block, outer, 64) == 0);
}

static void hashes_and_keys(size_t count) {
    romulus_hash_job *hashes = exact(count * sizeof *hashes);
    romulus_key_job *keys = exact(count * sizeof *keys);
    uint8_t *prk = noise(32), expected[32];
    for (size_t i = 0; i < count; i++) {
        size_t len = below(65);
        romulus_hash_job hash = {noise(len), len, exact(32), 1};
        romulus_key_job key = {hash.message, len, exact(16), 1};
        hashes[i] = hash, keys[i] = key;
    }
    CHECK(romulus_batch_hash(hashes, count) == 0 && romulus_batch_derive_keys(keys, count, prk) == 0);
    for (size_t i = 0; i < count; i++) {
        CHECK(romulus_h_hash(expected, hashes[i].message, hashes[i].message_len) == 0);
        CHECK(hashes[i].status == 0 && same(hashes[i].digest, expected, 32));
        expand(expected, prk, keys[i].info, keys[i].info_len);
        CHECK(keys[i].status == 0 && same(keys[i].key, expected, 16));
        release((void *)keys[i].info), release(keys[i].key), release(hashes[i].digest);
    }
    release(hashes), release(keys), release(prk);
}

static void overlapping_hashes_and_keys(void) {
    uint8_t bytes[80] = {1}, expected[80] = {1}, prk[32] = {2}, block[32];
    /* In place; of the job before's digest; partly overlapping; and two nulls. */
    romulus_hash_job hashes[] = {{bytes, 40, bytes, 1}, {bytes, 32, bytes + 48, 1},
                                 {NULL, 1, block, 1},   {bytes, 1, NULL, 1}, {bytes, 40, bytes + 1, 1}};
    romulus_key_job keys[] = {{bytes, 4, bytes, 1}, {NULL, 0, prk + 16, 1}, {bytes + 40, 4, bytes + 41, 1}};

    CHECK(romulus_h_hash(expected, expected, 40) == 0 && romulus_h_hash(expected + 48, expected, 32) == 0);
    CHECK(romulus_batch_hash(hashes, COUNT(hashes)) == -1 && same(bytes, expected, 80));
    for (size_t i = 0; i < COUNT(hashes); i++) CHECK(hashes[i].status == (i < 2 ? 0 : -1));

    expand(block, prk, bytes, 4);
    memcpy(expected, block, 16);
    for (int is_null = 0; is_null < 2; is_null++) {
        for (size_t i = 0; i < 3; i++) keys[i].status = 0;
        CHECK(romulus_batch_derive_keys(keys, 3, is_null ? NULL : (uint8_t *)keys) == -1);
        for (size_t i = 0; i < 3; i++) CHECK(keys[i].status == -1);
    }
    CHECK(romulus_batch_derive_keys(NULL, 3, NULL) == -1 && romulus_batch_derive_keys(NULL, 0, NULL) == -1);
    CHECK(romulus_batch_derive_keys(keys, 3, prk) == -1 && same(bytes, expected, 80));
    CHECK(keys[0].status == 0 && keys[1].status == -1 && keys[2].status == -1);
}

int main(void) {
    /* The library takes 256 jobs at a time. */
    const size_t counts[] = {0, 1, 2, 70, 256, 257, 600};
    for (size_t i = 0; i < COUNT(counts); i++) round_trip(counts[i]), hashes_and_keys(counts[i]);
    for (size_t i = 0; i < 2000; i++) crowded(100 + i / 2 % 500, i % 2);
    wrong_fields(romulus_batch_encrypt, 0);
    wrong_fields(romulus_batch_decrypt, 1);
    overlapping_hashes_and_keys();
    PRINT("ok\n");
    return 0;
}
