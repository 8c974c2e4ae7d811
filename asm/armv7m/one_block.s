@ one_block(block, keys, end of keys), in place. 57 instructions a round.
@
@ r1 next key   r2 end of keys   r3-r6 state   r8 .LEVEN   r10 .LODD   r11 constant of row 2

@ a, b, c and d hold bits (4, 5), (6, 7), (2, 1) and (0, 3). They end up in d, a, b and c.
.macro sr_round round, a, b, c, d
    orr     r0, \b, \b, lsr #1
    bic     r0, r8, r0
    eors    \a, \a, r0              @ y6 = x4 ^ nor(x6, x7)
    bic     r12, r8, \c
    bic     r0, r12, \c, lsr #1
    eors    \b, \b, r0              @ y2 = x6 ^ nor(x2, x1)
    bic     r0, r12, \d, lsr #1
    eors    \d, \d, r0              @ y5 = x0 ^ nor(x2, x3)
    bic     lr, r8, \d
    bic     r0, lr, \d, lsr #1
    eor     \c, \c, r0, lsl #1      @ y3 = x1 ^ nor(y5, x3)
    bic     r0, lr, \a
    eor     \a, \a, r0, lsl #1      @ y7 = x5 ^ nor(y5, y6)
    bic     r12, r10, \a
    bic     r0, r12, \a, lsl #1
    eors    \d, \d, r0              @ y4 = x3 ^ nor(y7, y6)
    bic     r0, r12, \b, lsl #1
    eors    \b, \b, r0              @ y1 = x7 ^ nor(y7, y2)
    orr     r0, \b, \c
    bic     r0, r8, r0, lsr #1
    eors    \c, \c, r0              @ y0 = x2 ^ nor(y1, y3)
    orr     \d, r10, \d, lsr #1
    bic     \d, \d, lr, lsl #1      @ (y5, y4) becomes (y4, y5)

    sr_layout \round
    ldrd    r12, lr, [r1], #8
    and     r0, r12, #.Lkeyed
    eors    \c, \c, r0
    bic     r0, r12, #.Lkeyed
    eor     \d, \d, r0, ror #4
    and     r0, lr, #.Lkeyed
    eors    \b, \b, r0
    bic     r0, lr, #.Lkeyed
    eor     \a, \a, r0, ror #4
    sr_eor_rol \b, \b, r11, .Lrow_2

    .irp word, \a, \b, \c, \d
        sr_mix \word, \word
    .endr
.endm

sr_named sr_function, one_block
    push    {{r0, r4-r6, r8, r10, r11, lr}}
    ldm     r0, {{r3-r6}}
    sr_slice r3, r4, r5, r6
    mov     r8, #.LEVEN
    mov     r10, #.LODD
    mov     r11, #2
1:  sr_round 0, r5, r6, r4, r3
    sr_round 1, r3, r5, r6, r4
    sr_round 2, r4, r3, r5, r6
    sr_round 3, r6, r4, r3, r5
    ror     r11, r11, #16
    cmp     r1, r2
    bne     1b
    sr_unslice r3, r4, r5, r6
    ldr     r0, [sp]
    stm     r0!, {{r3-r6}}
    pop     {{r0, r4-r6, r8, r10, r11, pc}}
sr_named sr_end, one_block

.purgem sr_round
