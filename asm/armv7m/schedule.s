@ Round keys. The tweakey words are never permuted: their XOR is, a byte at a time and before it
@ is sliced, since then each cell is in only one word.

@ Fills `out` with the cells of r5 and r6 that the low four nibbles of `sources` name. First comes
@ the one marked by bit 3, as a whole rotated word, which may bring others along.
.macro sr_gather_row out, sources
    .irp byte, 0, 1, 2, 3
        .if ((\sources) >> (4 * \byte)) & 8
            sr_for_cell sr_move_word, \out, \byte, \sources
        .endif
    .endr
    .irp byte, 0, 1, 2, 3
        sr_for_cell sr_move_cell, \out, \byte, \sources
    .endr
.endm

@ Calls `action` with the word that has the cell for `byte`. Sets .Lfrom to its place there, and
@ .Lroute to a value shared by cells that the same rotation of the same word would move.
.macro sr_for_cell action, out, byte, sources
    .set .Lcell, ((\sources) >> (4 * \byte)) & 7
    .set .Lfrom, .Lcell & 3
    .set .Lroute, (.Lcell & 4) | ((.Lfrom - \byte) & 3)
    .if .Lcell & 4
        \action \out, r6, \byte
    .else
        \action \out, r5, \byte
    .endif
.endm

.macro sr_move_word out, in, to
    .set .Lmoved, .Lroute
    .if .Lroute & 3
        ror     \out, \in, #(8 * (.Lroute & 3))
    .else
        mov     \out, \in
    .endif
.endm

.macro sr_move_cell out, in, to
    .if .Lroute == .Lmoved
    .elseif .Lfrom == 0
        bfi     \out, \in, #(8 * \to), #8
    .else
        lsrs    r0, \in, #(8 * .Lfrom)
        bfi     \out, r0, #(8 * \to), #8
    .endif
.endm

@ From half a tweakey word in r5 and r6 to the two keyed rows of `round` in r3 and r4.
.macro sr_gather round
    sr_gather_row r3, .Lsources_\round
    sr_gather_row r4, (.Lsources_\round>>16)
.endm

.macro sr_slice_key
    sr_swap_bits r3, r4, 0x33333333, 2
    sr_swap_bits r3, r4, 0x0a0a0a0a, 0
.endm

@ Adds r3 and r4, once sliced, to a and b in the layout of a round from 0 to 3.
.macro sr_add_sliced round, a, b
    sr_layout \round
    sr_eor_rol \a, \a, r3, (.Lrow_0&7)
    sr_eor_rol \b, \b, r4, (.Lrow_0&7)
.endm

@ expand(keys, end of keys, tweakey, base): each key is the tweakey's share added to that round's
@ entry of base. It does the even rounds, then the odd.
@
@ r1 next key   r2 next of base   r8, r10 half of TK2   r11, r12 half of TK3
@ [sp] masks of bit 0 and of bit 7   [sp + 8] half of TK1   [sp + 16] the four arguments

.macro sr_lfsr2 word
    eor     r0, \word, \word, lsl #2
    and     r0, r3, r0, lsr #7
    bic     \word, \word, r4
    orr     \word, r0, \word, lsl #1
.endm

.macro sr_lfsr3 word
    eor     r0, \word, \word, lsl #6
    and     r0, r4, r0, lsl #1
    bic     \word, \word, r3
    orr     \word, r0, \word, lsr #1
.endm

@ A subroutine that stores the key gathered for a round from 0 to 3, steps the LFSRs, and sums
@ the tweakey for two rounds later. For round N, labels 1N, 2N and 3N begin those three parts.
@ (Labels are numbers because those may repeat, as when LTO joins two versions of the crate.)
.macro sr_advance round
1\round:
    sr_slice_key
    ldrd    r5, r6, [r2], #16
    sr_add_sliced \round, r5, r6
    strd    r5, r6, [r1], #16
2\round:
    ldm     sp, {{r3-r6}}
    sr_lfsr2 r8
    sr_lfsr2 r10
    sr_lfsr3 r11
    sr_lfsr3 r12
3\round:
    eor     r5, r5, r8
    eor     r6, r6, r10
    eor     r5, r5, r11
    eor     r6, r6, r12
    bx      lr
.endm

.macro sr_load_half half
    ldr     r0, [sp, #24]
    ldrd    r5, r6, [r0, #(8 * \half)]
    ldrd    r8, r10, [r0, #(8 * \half + 16)]
    ldrd    r11, r12, [r0, #(8 * \half + 32)]
    strd    r5, r6, [sp, #8]
    ldr     r1, [sp, #16]
    ldr     r2, [sp, #28]
.endm

@ Four keys of one half, and a comparison with the end.
.macro sr_four_keys first, second, round0, round1, round2, round3
    sr_gather \round0
    bl      1\first\()f
    sr_gather \round1
    bl      1\second\()f
    sr_gather \round2
    bl      1\first\()f
    sr_gather \round3
    bl      1\second\()f
    ldr     r0, [sp, #20]
    cmp     r1, r0
.endm

sr_named sr_function, expand
    push    {{r0-r6, r8, r10, r11, lr}}
    mov     r3, #0x01010101
    lsls    r4, r3, #7
    push    {{r3-r6}}
    sr_load_half 0
    bl      30f
1:  sr_four_keys 0, 2, 0, 2, 4, 6
    bhs     2f
    sr_four_keys 0, 2, 8, 10, 12, 14
    blo     1b
2:  sr_load_half 1
    adds    r1, #8
    adds    r2, #8
    bl      21f
1:  sr_four_keys 1, 3, 1, 3, 5, 7
    bhs     2f
    sr_four_keys 1, 3, 9, 11, 13, 15
    blo     1b
2:  add     sp, #32
    pop     {{r4-r6, r8, r10, r11, pc}}
    .irp round, 0, 1, 2, 3
        sr_advance \round
    .endr
sr_named sr_end, expand

@ add_tk1(keys, end of keys, row 0, row 1), for at least 16 keys.
@
@ r1 end of keys   r2 first key of the round   r5, r6 the difference

@ Subroutine 4N, which adds what was gathered to the key at r2 and to every 16th after it.
.macro sr_add_share round
4\round:
    sr_slice_key
    mov     r0, r2
    adds    r2, #16
1:  ldrd    r8, r12, [r0]
    sr_add_sliced \round, r8, r12
    strd    r8, r12, [r0], #128
    cmp     r0, r1
    blo     1b
    bx      lr
.endm

sr_named sr_function, add_tk1
    push    {{r4-r6, r8, lr}}
    mov     r5, r2
    mov     r6, r3
    mov     r2, r0
    .irp round, 0, 2, 4, 6, 8, 10, 12, 14
        sr_gather \round
        .if \round & 2
            bl      42f
        .else
            bl      40f
        .endif
    .endr
    pop     {{r4-r6, r8, pc}}
    sr_add_share 0
    sr_add_share 2
sr_named sr_end, add_tk1

.irp name, sr_gather_row, sr_for_cell, sr_move_word, sr_move_cell, sr_gather, sr_slice_key, sr_add_sliced, sr_lfsr2, sr_lfsr3, sr_advance, sr_load_half, sr_four_keys, sr_add_share
    .purgem \name
.endr
