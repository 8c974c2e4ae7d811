@ gift(block, keys, constants): GIFTb-128 in place, in 113 instructions for every five rounds.
@
@ src/backend/gift/soft.rs is the readable form, and the rules of macros.s hold here too. Compiled
@ from that Rust, a block takes 40% more: LLVM puts every mask in a register, and so runs out.
@
@ r1 next key   r2 next constant   r3-r6 slices 3 to 0   r8 0x5555   r10 end of keys
@ r0, r12 and lr are scratch.
@
@ A slice's move ends with a rotation of the whole word, which is left to whatever next reads it.

.syntax unified
.thumb

@ Slice 0 is still to be rotated left by `owed`. This leaves the round key in r12 and lr.
.macro sr_gift_substitute owed
    and     r0, r4, r6, ror #(32 - \owed)
    eors    r5, r5, r0
    bic     r0, r5, r3
    eor     r12, r0, r6, ror #(32 - \owed)
    orr     r0, r12, r5
    eors    r4, r4, r0
    eor     r6, r3, r4
    eors    r5, r5, r6
    bic     r0, r12, r5
    eors    r4, r4, r0
    ldr     r0, [r2], #4
    eor     r3, r12, r0
    ldrd    r12, lr, [r1], #8
.endm

@ Rotates each field, once the word has been rotated left. The bits outside `wrapping` stay in their
@ field then, and the others would enter the next one.
.macro sr_gift_fields word, width, wrapping
    and     r0, \word, #\wrapping
    eors    \word, \word, r0
    orr     \word, \word, r0, ror #\width
.endm

.macro sr_gift_neighbours word, half
    eor     r0, \word, \word, lsr #1
    and     r0, r0, r8, lsl #(16 * \half)
    eors    \word, \word, r0
    eor     \word, \word, r0, lsl #1
.endm

.macro sr_gift_key owed1, owed2
    .if \owed1
        eor     r5, r12, r5, ror #(32 - \owed1)
    .else
        eor     r5, r12, r5
    .endif
    eor     r4, lr, r4, ror #(32 - \owed2)
.endm

.macro sr_gift name
    .pushsection .text.\name, "ax", %progbits
    .p2align 2
    .weak \name
    .hidden \name
    .type \name, %function
    .thumb_func
\name:
    push    {{r0, r4-r6, r8, r10, lr}}
    ldm     r0, {{r3-r6}}
    mvns    r3, r3
    ror     r6, r6, #8
    movw    r8, #0x5555
    add     r10, r1, #(40 * 8)

1:  sr_gift_substitute 8
    sr_gift_fields r6, 4, 0xeeeeeeee
    sr_gift_fields r5, 4, 0xcccccccc
    sr_gift_fields r4, 4, 0x88888888
    sr_gift_key 2, 1

    sr_gift_substitute 3
    sr_gift_fields r6, 16, 0xfff0fff0
    rev16   r5, r5
    sr_gift_fields r4, 16, 0xf000f000
    sr_gift_key 0, 4

    sr_gift_substitute 12
    sr_gift_neighbours r6, 0
    sr_gift_fields r5, 2, 0xaaaaaaaa
    sr_gift_neighbours r4, 1
    sr_gift_key 1, 16

    sr_gift_substitute 16
    sr_gift_fields r6, 8, 0xc0c0c0c0
    sr_gift_fields r5, 8, 0xf0f0f0f0
    sr_gift_fields r4, 8, 0xfcfcfcfc
    sr_gift_key 4, 6

    sr_gift_substitute 2
    sr_gift_key 16, 24
    cmp     r1, r10
    bne     1b

    mvns    r3, r3
    ror     r6, r6, #24
    ldr     r0, [sp]
    stm     r0!, {{r3-r6}}
    pop     {{r0, r4-r6, r8, r10, pc}}
    .size \name, . - \name
    .popsection
.endm
