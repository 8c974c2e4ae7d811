/*
 * Each measured run is one bracket for the QEMU plugin in checks/tools, and prints a line for
 * `verdict`: member, operation, size and stack.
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
