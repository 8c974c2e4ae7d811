; The round keys. The schedule is linear, so they start as the constants, and each word adds its share.
;
; On planes, an LFSR step is one XOR, but the tweakey's permutation moves the bits within each plane.
; So it is carried out only until it repeats, after eight pairs of rounds, and each result serves all
; its rounds, between which the LFSR takes eight steps.

; `lpm` reaches only the first 64 KiB of flash, and the linker silently cuts a higher address down to that.
; So a loop that reads a table stands twice. The second uses `elpm`, which every part with more flash
; has, and takes its top byte from RAMPZ. It is written as a number, since the assembler refuses its name on the others.
.macro sr_reading_flash loop, table, size
    ldi     r27, hh8(\table + \size - 1)
    cpse    r27, r1
    rjmp    8f
    \loop   0
    ret
8:  .set .Lrampz, 0x3b
    in      r0, .Lrampz
    push    r0
    ldi     r27, hh8(\table)
    out     .Lrampz, r27
    \loop   2
    pop     r0
    out     .Lrampz, r0
    ret
.endm

.macro sr_read_flash register, steps, far
    .word   0x9004 | (\register << 4) | \far | \steps
.endm

.macro sr_copy_constants far
    movw    r26, r24
1:  .rept 2
        .rept 4
            sr_read_flash 0, 1, \far
            st      X+, r0
        .endr
        .rept 4
            st      X+, r23
        .endr
    .endr
    dec     r22
    brne    1b
.endm

; start_keys(keys, pairs of rounds)
sr_named sr_function, start_keys
    ldi     r30, lo8(9f)
    ldi     r31, hi8(9f)
    ldi     r23, 0xaa
    sr_reading_flash sr_copy_constants, 9f, 224
sr_named sr_end, start_keys

; The low four planes of each round's constants, which come from an LFSR of six bits.
.pushsection .progmem.data.skinny_romulus_constants, "a", @progbits
9:
.set .Llfsr, 0
.rept 28
    .irp place, 1, 5
        .set .Llfsr, ((.Llfsr << 1) & 63) | ((((.Llfsr >> 5) ^ (.Llfsr >> 4)) & 1) ^ 1)
        .irp plane, 0, 1, 2, 3
            .byte   0xaa ^ ((.Llfsr >> \plane) & 1) ^ (((.Llfsr >> (4 + \plane)) & 1) << \place)
        .endr
    .endr
.endr
.popsection

; The permutation of two rounds, from r2 to r9 into r18 to r25. Exchanging the nibbles puts two bits
; right, and the list has the others as destination and source in an octal number.
.macro sr_permute moves:vararg
    .irp plane, 0, 1, 2, 3, 4, 5, 6, 7
        .if \plane % 2 == 0
            movw    18 + \plane, 2 + \plane
        .endif
        swap    18 + \plane
        .irp move, \moves
            bst     2 + \plane, \move & 7
            bld     18 + \plane, \move >> 3
        .endr
    .endr
.endm

; Copies eight planes that lie `stride` registers apart, each to the place that is `up` above its own.
.macro sr_copy_planes to, from, stride, up
    .irp plane, 7, 6, 5, 4, 3, 2, 1, 0
        mov     \to + (\plane + \up) % 8, \from + \stride * \plane
    .endr
.endm

; The same with one step of the word's LFSR on the way. TK1 has none.
.macro sr_step to, from
    sbrc    r1, 0
    rjmp    8f
    sbrc    r1, 1
    rjmp    7f
    sr_copy_planes \to, \from, 1, 0
    rjmp    9f
7:  sr_copy_planes \to, \from, 1, 7
    eor     \to + 7, \from + 6
    rjmp    9f
8:  sr_copy_planes \to, \from, 1, 1
    eor     \to, \from + 5
9:
.endm

; The second half of a word is taken as round 1 has permuted it.
.macro sr_word_cells macro
    \macro 0, 9, 4, 12, 1, 15, 5, 11, 2, 8, 6, 10, 3, 13, 7, 14
.endm

; Stores r2 to r17 in these bytes at Z, and leaves in the registers how the bytes have changed.
.macro sr_replace bytes:vararg
    .set .Lregister, 2
    .irp byte, \bytes
        ldd     r0, Z + \byte
        std     Z + \byte, .Lregister
        eor     .Lregister, r0
        .set .Lregister, .Lregister + 1
    .endr
.endm

.macro sr_eight_steps planes:vararg
    .irp plane, \planes
        eor     18 + \plane, 18 + (\plane + 6) % 8
    .endr
.endm

; Adds the shares of the even or of the odd rounds, of which r18 to r25 are the first.
.macro sr_add_half moves:vararg
    rjmp    2f
1:  sr_permute \moves
    ; r2 to r9 keep the next share, still unpermuted, while this one serves every sixteenth key.
2:  sr_step 2, 18
    movw    r26, r30
    mov     r29, r28
    andi    r29, 31
    rjmp    5f
3:  sbrs    r1, 1
    rjmp    5f
    sr_eight_steps 0, 1, 2, 3, 4, 5, 6, 7
    rjmp    5f
4:  subi    r26, -120
    sbci    r27, -1
    sbrs    r1, 0
    rjmp    3b
    sr_eight_steps 7, 6, 5, 4, 3, 2, 1, 0
5:  .irp plane, 18, 19, 20, 21, 22, 23, 24, 25
        ld      r0, X
        eor     r0, \plane
        st      X+, r0
    .endr
    subi    r29, 8
    brcc    4b
    adiw    r30, 16
    subi    r28, -31
    brcc    6f
    rjmp    1b
6:
.endm

; add_word(keys, pairs of rounds, word, its number from 0, the word that it replaces or null)
;
; It adds the even rounds' half, while the odd rounds' waits in r10 to r17. Z is the next key, and r1
; the word's number. r28 has the permutations so far in its top three bits, and below them the pairs that
; come after that key.
sr_named sr_function, add_word
    sr_push_planes
    push    r28
    push    r29
    movw    r26, r16
    movw    r30, r20
    sr_word_cells sr_load
    sbiw    r26, 0
    breq    1f
    movw    r30, r26
    sr_word_cells sr_replace
1:  movw    r30, r24
    mov     r28, r22
    dec     r28
    mov     r1, r18
    sr_named sr_call, transpose
    sr_copy_planes 18, 2, 2, 0
    sr_copy_planes 10, 3, 2, 0
    sr_add_half 002, 014, 027, 035, 063, 076

    ; Eight pairs have moved Z on by 128, and taken eight from the pairs.
    subi    r30, 120
    sbci    r31, 0
    subi    r28, -8
    sr_step 18, 10
    sr_add_half 002, 023, 036, 054, 067, 071
    clr     r1
    pop     r29
    pop     r28
    sr_named sr_jump, pop_planes
sr_named sr_end, add_word

.macro sr_spread_planes far
    push    r28
    push    r29
    movw    r28, r16
    mov     r0, r18
    .irp cell, 1, 2, 3, 4, 5, 6, 7
        or      r0, 18 + \cell
    .endr
1:  lsr     r0
    brcc    2f
    .irp cell, 0, 4, 1, 5, 2, 6, 3, 7
        lsr     18 + \cell
        ror     r30
    .endr
    st      Y+, r30
    .irp pair, 1, 2, 3, 4, 5, 6, 7
        sr_read_flash 30, 0, \far
        std     Y + (8 * \pair - 1), r30
    .endr
    dec     r26
    brne    1b
    rjmp    3f
    ; The counter starts with few ones, so that in a short message most planes are zero. r0 tells which.
2:  .irp cell, 0, 1, 2, 3, 4, 5, 6, 7
        lsr     18 + \cell
    .endr
    st      Y+, r1
    .irp pair, 1, 2, 3, 4, 5, 6, 7
        std     Y + (8 * \pair - 1), r1
    .endr
    dec     r26
    brne    1b
3:  pop     r29
    pop     r28
.endm

; spread_tk1(half of TK1 in r18 to r25, its shares of eight even rounds)
;
; Romulus's counter is public, so here the permutation may be a table, and zeros may be skipped.
sr_named sr_function, spread_tk1
    ldi     r31, hi8(9f)
    ldi     r26, 8
    sr_reading_flash sr_spread_planes, 9f, 256
sr_named sr_end, spread_tk1

.pushsection .progmem.data.skinny_romulus_permuted, "a", @progbits
.p2align 8
9:
.set .Lplane, 0
.rept 256
    .set .Lmoved, 0
    .irp move, 002, 014, 027, 035, 040, 051, 063, 076
        .set .Lmoved, .Lmoved | (((.Lplane >> (\move & 7)) & 1) << (\move >> 3))
    .endr
    .byte   .Lmoved
    .set .Lplane, .Lplane + 1
.endr
.popsection

; Macros outlive an `asm!`, and another version of the crate may define them again.
.irp name, named, function, end, call, jump, push_planes, both, gate, shift, swap_bits, load, invert_planes
    .purgem sr_\name
.endr
.irp name, begin_block, turn_left, turn_right, mix, round, two_rounds, unmix, inverse_round
    .purgem sr_\name
.endr
.irp name, reading_flash, read_flash, copy_constants, permute, spread_planes
    .purgem sr_\name
.endr
.irp name, copy_planes, step, word_cells, replace, eight_steps, add_half
    .purgem sr_\name
.endr
