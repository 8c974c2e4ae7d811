/* This is compiled as C and C++ with `-include skinny_romulus.h`, which comes before its first line. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

/* The header alone provides these types, and <stdint.h> must agree. */
static uint8_t bytes[1];
static size_t len = sizeof(uint64_t) / 8;

#include <stdint.h>
#include <string.h>

/* The C library declares memrchr only if it has seen the macro in time. */
int main(void) { return !romulus_backend() || !memrchr(bytes, 0, len); }
