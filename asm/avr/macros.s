; Bitsliced SKINNY-128 on AVR: what the other files here share.
;
; A register holds one bit of eight cells, which are two rows with their columns in alternate bits. Before
; an even round, plane p of the state is the pair of registers from 2 + 2p: one has rows a and c, and the
; other b and d. All are inverted, which makes each NOR of the S-box an AND. ShiftRows is never carried out.
; The rows drift instead, so that when a round begins, their first cells are at these bits:
;
;              a  b  c  d    rows a and c are in
;       even   0  0  3  5    the low register
;       odd    0  0  7  1    the high register
;
; A search over the ways to turn and add the rows found no shorter cycle that returns after two rounds.
; A round key is eight planes. Its first row lies like a, and its second is inverted and lies where c
; meets b: from bit 1 in an even round, and from bit 5 in an odd one.
;
; The routines keep avr-gcc's calling convention, store nothing below the stack pointer, and branch and
; index on nothing secret. A register is written as its number wherever a macro computes it.

; A section for each routine lets the linker drop those that a program does not call.
.macro sr_function name
    .pushsection .text.\name, "ax", @progbits
    .p2align 1
    .weak \name
    .hidden \name
\name:
.endm

.macro sr_end name
    .size \name, . - \name
    .popsection
.endm

.macro sr_call name
    rcall   \name
.endm

.macro sr_jump name
    rjmp    \name
.endm

.macro sr_push_planes
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
        push    r\n
    .endr
.endm

; Runs an instruction on both registers of a pair, or of two.
.macro sr_both instruction, first, second
    .ifb \second
        \instruction \first
        \instruction \first + 1
    .else
        \instruction \first, \second
        \instruction \first + 1, \second + 1
    .endif
.endm

; out = x ^ (a & b), where out may be a.
.macro sr_gate out, x, a, b
    .if \out != \a
        movw    \out, \a
    .endif
    sr_both and, \out, \b
    sr_both eor, \out, \x
.endm

.macro sr_shift instruction, distance
    .if \distance == 4
        sr_both swap, 24
    .else
        .rept \distance
            sr_both \instruction, 24
        .endr
    .endif
.endm

; Exchanges the bits of b under mask with those of a under mask << distance.
.macro sr_swap_bits a, b, distance, mask
    movw    r24, \a
    sr_shift lsr, \distance
    sr_both eor, 24, \b
    andi    r24, \mask
    andi    r25, \mask
    sr_both eor, \b, 24
    sr_shift lsl, \distance
    sr_both eor, \a, 24
.endm

; Loads r2 to r17 from these bytes at Z.
.macro sr_load bytes:vararg
    .set .Lregister, 2
    .irp byte, \bytes
        ldd     .Lregister, Z + \byte
        .set .Lregister, .Lregister + 1
    .endr
.endm

; Turns cells into planes, or back, in the low and in the high registers. It changes r24 and r25.
sr_named sr_function, transpose
    .irp pair, 2, 6, 10, 14
        sr_swap_bits \pair, (\pair + 2), 1, 0x55
    .endr
    .irp pair, 2, 4, 10, 12
        sr_swap_bits \pair, (\pair + 4), 2, 0x33
    .endr
    .irp pair, 2, 4, 6, 8
        sr_swap_bits \pair, (\pair + 8), 4, 0x0f
    .endr
    ret
sr_named sr_end, transpose

.macro sr_invert_planes
    .irp pair, 2, 4, 6, 8, 10, 12, 14, 16
        sr_both com, \pair
    .endr
.endm

; Loads the state from the block at Z.
sr_named sr_function, load_state
    sr_load 0, 4, 11, 14, 1, 5, 8, 15, 2, 6, 9, 12, 3, 7, 10, 13
    sr_invert_planes
    sr_named sr_jump, transpose
sr_named sr_end, load_state

; The end of a routine that has pushed the planes' registers, and then the address of its block.
sr_named sr_function, store_state
    sr_named sr_call, transpose
    sr_invert_planes
    pop     r31
    pop     r30
    .set .Lregister, 2
    .irp byte, 0, 4, 11, 14, 1, 5, 8, 15, 2, 6, 9, 12, 3, 7, 10, 13
        std     Z + \byte, .Lregister
        .set .Lregister, .Lregister + 1
    .endr
    sr_named sr_jump, pop_planes
sr_named sr_end, store_state

sr_named sr_function, pop_planes
    .irp n, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
        pop     r\n
    .endr
    ret
sr_named sr_end, pop_planes

; The start of such a routine, which takes the block in r24, a pointer for X in r22, and pairs of rounds
; in r20. It leaves the mask in r22, and the pairs in r23. r24 and r25 are the third row's constant, a 2 in
; its first cell, as plane 1 has it in an even and in an odd round.
.macro sr_begin_block mask
    sr_push_planes
    push    r24
    push    r25
    movw    r30, r24
    movw    r26, r22
    sr_named sr_call, load_state
    ldi     r22, \mask
    mov     r23, r20
    ldi     r24, 0x08
    ldi     r25, 0x80
.endm
