; The rounds in both directions. r18 and r19 are a spare pair for a plane, and r0 and r20 are scratch. The inverse
; uses all of r18 to r21. `sr_begin_block` has the use of the others.

; An even round turns by one bit where an odd one turns by five.
.macro sr_turn_left odd, register
    .if \odd
        swap    \register
    .endif
    lsl     \register
    adc     \register, r1
.endm

.macro sr_turn_right odd, register
    bst     \register, 0
    lsr     \register
    bld     \register, 7
    .if \odd
        swap    \register
    .endif
.endm

; Turns (a, c) and (b, d) into (a, a ^ c) and (a ^ c ^ d, b ^ c), where a and b get their keys first.
.macro sr_mix odd, ac, bd, adds_tk1
    mov     r20, \ac
    andi    r20, 0xaa
    sr_turn_left \odd, r20
    ld      r0, X+
    eor     \ac, r0
    .if \adds_tk1
        ld      r0, Z+
        eor     \ac, r0
    .endif
    eor     r20, \ac                ; a ^ c, and beside it c with the key of b
    sr_turn_left \odd, \bd
    eor     \bd, r20
    andi    r20, 0x55
    .if \odd
        swap    r20
    .endif
    lsl     r20
    or      \ac, r22                ; These ones invert a ^ c, which was upright.
    eor     \ac, r20
.endm

; Takes the planes from the pairs x and leaves them in the pairs y.
.macro sr_round odd, adds_tk1, x0, x1, x2, x3, x4, x5, x6, x7, y0, y1, y2, y3, y4, y5, y6, y7
    sr_gate \y2, \x6, \x2, \x1
    sr_gate \y6, \x4, \x6, \x7
    sr_gate \y5, \x0, \x3, \x2
    sr_gate \y7, \x5, \y6, \y5
    sr_gate \y4, \x3, \y7, \y6
    sr_gate \y3, \x1, \x3, \y5
    sr_gate \y1, \x7, \y7, \y2
    sr_gate \y0, \x2, \y1, \y3
    eor     \y1 + \odd, 24 + \odd
    .irp pair, \y0, \y1, \y2, \y3, \y4, \y5, \y6, \y7
        sr_mix \odd, \pair+\odd, \pair+1-\odd, \adds_tk1
    .endr
.endm

; Each gate writes to a pair that has just become free. The odd round then brings every plane home, so
; that none is ever moved for its own sake.
.macro sr_two_rounds adds_tk1
    sr_round 0, \adds_tk1, 2, 4, 6, 8, 10, 12, 14, 16,   16, 4, 18, 8, 12, 10, 14, 2
    sr_round 1, 0, 16, 4, 18, 8, 12, 10, 14, 2,   2, 4, 6, 8, 10, 12, 14, 16
.endm

; encrypt(block, keys, pairs of rounds)
sr_named sr_function, encrypt
    sr_begin_block 0xaa
1:  sr_two_rounds 0
    dec     r23
    breq    2f
    rjmp    1b
2:  sr_named sr_jump, store_state
sr_named sr_end, encrypt

; The same with a fourth argument, which is the shares of a half TK1. They repeat after eight pairs, so
; r23 is the low byte of Z at which to stop and look, and r21 has the pairs that are left then. The
; last stretch is always four pairs, so there must be 20 or 28 in all.
sr_named sr_function, encrypt_with_tk1
    sr_begin_block 0xaa
    movw    r30, r18
    mov     r21, r23
1:  ldi     r23, 64
    subi    r21, 8
    brsh    2f
    ldi     r23, 32
2:  add     r23, r30
3:  sr_two_rounds 1
    cpse    r30, r23
    rjmp    3b
    subi    r30, 64
    sbci    r31, 0
    sbrs    r21, 7
    rjmp    1b
    sr_named sr_jump, store_state
sr_named sr_end, encrypt_with_tk1

.macro sr_unmix odd, ac, bd
    mov     r18, \ac
    com     r18
    andi    r18, 0xaa
    lsr     r18
    .if \odd
        swap    r18
    .endif
    eor     \bd, r18
    and     \ac, r22
    eor     r18, \ac
    sr_turn_right \odd, r18         ; c
    or      \ac, r18
    ld      r0, -X
    eor     r18, r0
    andi    r18, 0xaa
    eor     \bd, r18
    and     r0, r22
    eor     \ac, r0
    sr_turn_right \odd, \bd
.endm

.macro sr_inverse_round odd
    .irp pair, 16, 14, 12, 10, 8, 6, 4, 2
        sr_unmix \odd, \pair+\odd, \pair+1-\odd
    .endr
    eor     4 + \odd, 24 + \odd
    sr_gate 18, 2, 4, 8             ; x2 = y0 ^ nor(y1, y3)
    sr_gate 20, 10, 16, 14          ; x3 = y4 ^ nor(y7, y6)
    sr_gate 10, 16, 14, 12          ; x5 = y7 ^ nor(y6, y5)
    sr_gate 16, 4, 16, 6            ; x7 = y1 ^ nor(y7, y2)
    sr_gate 4, 8, 12, 20            ; x1 = y3 ^ nor(y5, x3)
    sr_gate 2, 12, 20, 18           ; x0 = y5 ^ nor(x3, x2)
    movw    r12, r10
    sr_gate 8, 6, 18, 4             ; x6 = y2 ^ nor(x2, x1)
    sr_gate 10, 14, 16, 8           ; x4 = y6 ^ nor(x7, x6)
    movw    r14, r8
    movw    r8, r20
    movw    r6, r18
.endm

; decrypt(block, end of keys, pairs of rounds)
sr_named sr_function, decrypt
    sr_begin_block 0x55
1:  sr_inverse_round 1
    sr_inverse_round 0
    dec     r23
    breq    2f
    rjmp    1b
2:  sr_named sr_jump, store_state
sr_named sr_end, decrypt
