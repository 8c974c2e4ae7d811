/*
 * Runs Romulus-N from one buffer to another, with key set-up. Each run is one bracket for the QEMU
 * plugin in checks/tools, and prints a line for `verdict`: member, operation, size and stack.
 */
#include "../common.h"
#include "../stack.h"

/* The plugin looks for these by name. */
__attribute__((noipa)) static void bracket_opens(void) {}
__attribute__((noipa)) static void bracket_closes(void) {}

#define MEASURE(name, call) \
    do { \
        int status; \
        size_t stack; \
        paint_stack(); \
        bracket_opens(); \
        status = call; \
        bracket_closes(); \
        stack = stack_used(); \
        CHECK(status == 0); \
        PRINT(name " "), print_number(stack), PRINT("\n"); \
    } while (0)

#define BOTH_DIRECTIONS(size, n) \
    MEASURE("N encrypt " size, romulus_n_encrypt(c, &len, m, n, ad, n, NULL, nonce, key)); \
    MEASURE("N decrypt " size, romulus_n_decrypt(m, &len, NULL, c, n + 16, ad, n, nonce, key))

int main(void) {
    static uint8_t key[16], nonce[16], ad[2048], m[2048], c[2048 + 16];
    length len;
    BOTH_DIRECTIONS("short", 16);
    BOTH_DIRECTIONS("long", 2048);
    return 0;
}
