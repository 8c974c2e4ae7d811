; The rounds in both directions. r18 to r21 are scratch, r22 is a mask, and r23 counts pairs of rounds.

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
    mov     r18, \ac
    andi    r18, 0xaa
    sr_turn_left \odd, r18
    ld      r0, X+
    eor     \ac, r0
    .if \adds_tk1
        ld      r0, Z+
        eor     \ac, r0
    .endif
    eor     r18, \ac                ; a ^ c, and beside it c with the key of b
    sr_turn_left \odd, \bd
    eor     \bd, r18
    andi    r18, 0x55
    .if \odd
        swap    r18
    .endif
    lsl     r18
    or      \ac, r22                ; These ones invert a ^ c, which was upright.
    eor     \ac, r18
.endm

; The order of the gates lets five of the eight land in their own planes.
.macro sr_round odd, adds_tk1=0
    sr_gate 18, 14, 6, 4            ; y2 = x6 ^ nor(x2, x1)
    sr_gate 14, 10, 14, 16          ; y6 = x4 ^ nor(x6, x7)
    sr_gate 20, 2, 8, 6             ; y5 = x0 ^ nor(x3, x2)
    sr_gate 2, 12, 14, 20           ; y7 = x5 ^ nor(y6, y5)
    sr_gate 10, 8, 2, 14            ; y4 = x3 ^ nor(y7, y6)
    sr_gate 8, 4, 8, 20             ; y3 = x1 ^ nor(x3, y5)
    sr_gate 4, 16, 2, 18            ; y1 = x7 ^ nor(y7, y2)
    movw    r16, r2
    sr_gate 2, 6, 4, 8              ; y0 = x2 ^ nor(y1, y3)
    movw    r6, r18
    movw    r12, r20
    sr_add_constant \odd
    .irp pair, 2, 4, 6, 8, 10, 12, 14, 16
        sr_mix \odd, \pair+\odd, \pair+1-\odd, \adds_tk1
    .endr
.endm

; encrypt(block, keys, pairs of rounds)
sr_named sr_function, encrypt
    sr_begin_block
    mov     r23, r20
    ldi     r22, 0xaa
1:  sr_round 0
    sr_round 1
    dec     r23
    breq    2f
    rjmp    1b
2:  sr_named sr_jump, store_state
sr_named sr_end, encrypt

; The same with a fourth argument, which is the shares of a half TK1.
sr_named sr_function, encrypt_with_tk1
    sr_begin_block
    mov     r23, r20
    movw    r30, r18
    mov     r24, r18
    subi    r24, -64
    ldi     r22, 0xaa
1:  sr_round 0, 1
    sr_round 1
    dec     r23
    breq    3f
    ; TK1's shares repeat after eight pairs.
    cpse    r30, r24
    rjmp    1b
    subi    r30, 64
    sbci    r31, 0
    rjmp    1b
3:  sr_named sr_jump, store_state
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
    sr_add_constant \odd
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
    sr_begin_block
    mov     r23, r20
    ldi     r22, 0x55
1:  sr_inverse_round 1
    sr_inverse_round 0
    dec     r23
    breq    2f
    rjmp    1b
2:  sr_named sr_jump, store_state
sr_named sr_end, decrypt
