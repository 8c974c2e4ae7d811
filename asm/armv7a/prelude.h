@ What every file of ARMv7-A assembly begins with. build.rs defines PREFIX.

        .syntax unified
        .arch   armv7-a
        .fpu    neon
        .arm
        .section .note.GNU-stack, "", %progbits

#define JOIN(a, b) a##b
#define EXPAND(a, b) JOIN(a, b)
#define NAME(name) EXPAND(PREFIX, name)

@ Each function has a section, so that the linker can drop those that a program does not call.
.macro function name
        .section .text.\name, "ax", %progbits
        .global \name
        .hidden \name
        .type   \name, %function
        .balign 16
\name:
.endm

.macro end_function name
        bx      lr
        .size   \name, . - \name
.endm
