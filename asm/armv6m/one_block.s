@ one_block(block, keys, end of keys), in place, in Thumb-1. 112 instructions a round.
@
@ This is src/backend/skinny/chain/plain/round.rs, on an inverted state. It keeps the rules of
@ asm/armv7m/macros.s, which leave it seven registers that most instructions can reach.
@
@ r0-r3 the rows   r4, r5 scratch   r6 a mask   r8, r10, r11 the masks   r12 next key   lr end of keys

@ Exchanges the bits of b under r6 with those of a under r6 << shift.
.macro sr_swap a, b, shift, t
    lsrs    \t, \a, #\shift
    eors    \t, \b
    ands    \t, r6
    eors    \b, \t
    lsls    \t, \t, #\shift
    eors    \a, \t
.endm

.macro sr_invert_rows
    .irp row, r0, r1, r2, r3
        mvns    \row, \row
    .endr
.endm

sr_named sr_function, one_block
    push    {{r0, r4-r6, lr}}
    mov     r4, r8
    mov     r5, r10
    mov     r6, r11
    push    {{r4-r6}}
    mov     r12, r1
    mov     lr, r2
    ldr     r4, 2f
    mov     r8, r4
    lsls    r5, r4, #1
    eors    r5, r4
    mov     r11, r5                 @ 0x55555555
    ldr     r5, 3f
    mov     r10, r5
    ldm     r0, {{r0-r3}}
    sr_invert_rows

1:  mov     r6, r8
    sr_swap r0, r1, 2, r4
    sr_swap r2, r3, 2, r4
    mov     r6, r10
    sr_swap r0, r2, 4, r4
    sr_swap r1, r3, 4, r4

    @ r0 to r3 now hold bits (0, 1), (2, 3), (4, 5) and (6, 7) of every cell.
    mov     r6, r11
    lsrs    r4, r3, #1
    ands    r4, r3
    ands    r4, r6
    eors    r2, r4                  @ y6 = x4 ^ nor(x6, x7)
    lsrs    r4, r1, #1
    ands    r4, r1
    eors    r4, r0
    ands    r4, r6                  @ y5 = x0 ^ nor(x2, x3)
    movs    r5, r4
    ands    r5, r2
    lsls    r5, r5, #1
    eors    r2, r5                  @ y7 = x5 ^ nor(y5, y6)
    lsls    r4, r4, #1
    lsrs    r5, r0, #1
    ands    r5, r1
    eors    r5, r3
    ands    r5, r6                  @ y2 = x6 ^ nor(x1, x2)
    movs    r6, r4
    ands    r6, r1
    eors    r0, r6                  @ y3 = x1 ^ nor(y5, x3)
    lsls    r6, r5, #1
    ands    r6, r2
    eors    r3, r6                  @ y1 = x7 ^ nor(y2, y7)
    mov     r6, r11
    bics    r0, r6
    bics    r3, r6
    orrs    r5, r0                  @ (y2, y3)
    ands    r0, r3
    lsrs    r0, r0, #1
    eors    r0, r1
    ands    r0, r6                  @ y0 = x2 ^ nor(y1, y3)
    orrs    r0, r3                  @ (y0, y1)
    lsls    r3, r2, #1
    ands    r3, r2
    eors    r3, r1
    lsrs    r3, r3, #1
    ands    r3, r6                  @ y4 = x3 ^ nor(y6, y7)
    orrs    r4, r3                  @ (y4, y5)

    mov     r6, r10
    sr_swap r0, r4, 4, r1
    sr_swap r5, r2, 4, r1
    mov     r6, r8
    sr_swap r0, r5, 2, r1
    sr_swap r4, r2, 2, r1

    @ The rows (a, b, c, d) are r0, r5, r4 and r2. With c and d upright, all four sums are inverted.
    mvns    r3, r4
    mvns    r4, r2
    mov     r6, r12
    ldm     r6!, {{r1, r2}}
    mov     r12, r6
    eors    r1, r0
    eors    r2, r5
    movs    r0, #2
    eors    r3, r0
    movs    r0, #8
    rors    r4, r0
    movs    r0, #16
    rors    r3, r0
    movs    r0, #24
    rors    r2, r0
    eors    r2, r3                  @ b ^ c
    eors    r3, r1                  @ a ^ c
    eors    r4, r3
    movs    r0, r4                  @ a ^ c ^ d
    cmp     r6, lr
    bne     1b

    sr_invert_rows
    pop     {{r4-r6}}
    mov     r8, r4
    mov     r10, r5
    mov     r11, r6
    pop     {{r4}}
    stm     r4!, {{r0-r3}}
    pop     {{r4-r6, pc}}
    .p2align 2
2:  .word   0x33333333
3:  .word   0x0f0f0f0f
sr_named sr_end, one_block

.purgem sr_swap
.purgem sr_invert_rows
