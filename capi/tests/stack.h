/* Looking at the stack that a call has used. */
#ifndef STACK_H
#define STACK_H

#include <stddef.h>
#include <stdint.h>

enum { PAINTED = 160 * 1024, PAINT = 0xa5 };

/* The lowest painted address. */
static volatile uint8_t *painted;

__attribute__((noinline)) static void paint_stack(void) {
    volatile uint8_t below[PAINTED];
    uintptr_t address = (uintptr_t)below;
    for (size_t i = 0; i < PAINTED; i++) below[i] = PAINT;
    /* The compiler must not know that this outlives the array. */
    __asm__("" : "+r"(address));
    painted = (volatile uint8_t *)address;
}

/* A call of its own would overwrite some of what is to be seen. */
__attribute__((always_inline)) static inline size_t stack_used(void) {
    size_t untouched = 0;
    while (untouched < PAINTED && painted[untouched] == PAINT) untouched++;
    return PAINTED - untouched;
}

#endif
