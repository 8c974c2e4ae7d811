/* What the test programs share. */
#ifndef COMMON_H
#define COMMON_H

#include "platform/platform.h"
#include "skinny_romulus.h"
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PRINT(literal) print(literal, sizeof(literal) - 1)
#define CHECK(condition) \
    ((condition) ? (void)0 : (PRINT("failed: " #condition " at " __FILE__ ":"), print_number(__LINE__), PRINT("\n"), stop(1)))

typedef unsigned long long length;

typedef struct {
    int id;
    int (*encrypt)(uint8_t *, length *, const uint8_t *, length, const uint8_t *, length,
                   const uint8_t *, const uint8_t *, const uint8_t *);
    int (*decrypt)(uint8_t *, length *, uint8_t *, const uint8_t *, length, const uint8_t *, length,
                   const uint8_t *, const uint8_t *);
} member;

static const member MEMBERS[] = {
    {ROMULUS_N, romulus_n_encrypt, romulus_n_decrypt},
    {ROMULUS_M, romulus_m_encrypt, romulus_m_decrypt},
    {ROMULUS_T, romulus_t_encrypt, romulus_t_decrypt},
};

static inline void print_number(size_t number) {
    char digit = (char)('0' + number % 10);
    if (number >= 10) print_number(number / 10);
    print(&digit, 1);
}

/* A repeatable number below `limit`. */
static inline size_t below(size_t limit) {
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return (state >> 12) % limit;
}

static inline uint8_t *noise(size_t len) {
    uint8_t *bytes = exact(len);
    for (size_t i = 0; i < len; i++) bytes[i] = (uint8_t)below(256);
    return bytes;
}

static inline uint8_t *copy_of(const void *bytes, size_t len) {
    return len ? memcpy(exact(len), bytes, len) : NULL;
}

/* Unlike memcmp, this takes NULL for nothing. */
static inline int same(const void *a, const void *b, size_t len) {
    return len == 0 || memcmp(a, b, len) == 0;
}

static inline int is_zero(const void *bytes, size_t len) {
    while (len--)
        if (((const uint8_t *)bytes)[len]) return 0;
    return 1;
}

static inline int overlap(const void *a, size_t a_len, const void *b, size_t b_len) {
    for (size_t i = 0; i < a_len; i++)
        if ((uintptr_t)a + i - (uintptr_t)b < b_len) return 1;
    return 0;
}

#endif
