/* What a test needs of the machine that it runs on: host.c under Linux, or board.c under QEMU. */
#ifndef PLATFORM_H
#define PLATFORM_H

#include <stddef.h>

/* Exactly `len` bytes, so that a sanitizer sees any access past them. For 0 it gives NULL. */
void *exact(size_t len);
void release(void *bytes);
void print(const char *text, size_t len);
/* Fills `bytes` from the file "saved" in the working directory, and says whether it could. */
int load_saved(void *bytes, size_t len);
void stop(int status) __attribute__((noreturn));

/* The board has no <string.h>. There board.c defines these. */
void *memcpy(void *to, const void *from, size_t len);
void *memset(void *to, int byte, size_t len);
int memcmp(const void *a, const void *b, size_t len);

#endif
