/* Full batches with no wrong job and with one, whose instructions callgrind counts call by call. */
#include "common.h"

enum { JOBS = 256 };
static uint8_t key[16], packets[JOBS][96];

/* The frame of job `wrong` covers its own associated data, or else the key of every job. */
static void run(size_t wrong, int covers_key) {
    romulus_job jobs[JOBS];
    for (size_t i = 0; i < JOBS; i++) {
        romulus_job job = {key, key, packets[i], i == wrong && !covers_key ? 17 : 16, packets[i] + 16, 80, ROMULUS_N, 1};
        if (i == wrong && covers_key) job.frame = key, job.frame_len = sizeof key;
        jobs[i] = job;
    }
    CHECK(romulus_batch_encrypt(jobs, JOBS) == -(wrong < JOBS));
    for (size_t i = 0; i < JOBS; i++) CHECK(jobs[i].status == -(i == wrong));
}

int main(void) {
    run(JOBS, 0), run(JOBS, 0);
    run(0, 0), run(100, 0), run(JOBS - 1, 0), run(100, 1);
    return 0;
}
