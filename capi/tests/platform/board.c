/* platform.h on QEMU's Cortex-M3 board, through semihosting, and the code that starts `main`. */
#include "platform.h"
#include <stdint.h>

extern uint8_t heap_start[], stack_top[];
int main(void);

enum { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT_EXTENDED = 0x20 };
enum { MODE_READ = 1, MODE_WRITE = 4, APPLICATION_EXIT = 0x20026 };

static uintptr_t console;
static size_t heap_used, allocations;

static uintptr_t semihost(uintptr_t operation, uintptr_t a, uintptr_t b, uintptr_t c) {
    uintptr_t arguments[] = {a, b, c};
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

/* The heap only grows, until everything in it has been released. */
void *exact(size_t len) {
    uint8_t *bytes = heap_start + heap_used;
    if (!len) return NULL;
    heap_used += (len + 7) & ~(size_t)7;
    allocations++;
    return bytes;
}

void release(void *bytes) {
    if (bytes && --allocations == 0) heap_used = 0;
}

void print(const char *text, size_t len) { semihost(SYS_WRITE, console, (uintptr_t)text, len); }

int load_saved(void *bytes, size_t len) {
    uintptr_t file = semihost(SYS_OPEN, (uintptr_t) "saved", MODE_READ, 5);
    return file != UINTPTR_MAX && semihost(SYS_READ, file, (uintptr_t)bytes, len) == 0;
}

/* The archive keeps its copies of these to itself. Volatile stops each loop from becoming a call. */
void *memcpy(void *to, const void *from, size_t len) {
    while (len--) ((volatile uint8_t *)to)[len] = ((const uint8_t *)from)[len];
    return to;
}

void *memset(void *to, int byte, size_t len) {
    while (len--) ((volatile uint8_t *)to)[len] = (uint8_t)byte;
    return to;
}

int memcmp(const void *a, const void *b, size_t len) {
    for (const volatile uint8_t *x = a, *y = b; len--; x++, y++)
        if (*x != *y) return *x - *y;
    return 0;
}

void stop(int status) {
    for (;;) semihost(SYS_EXIT_EXTENDED, APPLICATION_EXIT, (uintptr_t)status, 0);
}

/* QEMU loads the data and zeroes the rest of RAM. */
void reset(void) {
    console = semihost(SYS_OPEN, (uintptr_t) ":tt", MODE_WRITE, 3);
    stop(main());
}

static void fault(void) { stop(2); }

__attribute__((section(".vectors"), used)) static const struct {
    uint8_t *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};
