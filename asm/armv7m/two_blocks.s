@ two_blocks(blocks, keys, end of keys, flips), in place, under one set of keys. 91 instructions
@ a round. Unless flips is null, it has a word for each even round, which is added to bit 0.
@
@ Eight registers have one bit each of every cell of both blocks; bits 2, 3, 5 and 7 are inverted.
@ r1 next key   lr constant of row 2   [sp] blocks   [sp + 4] end of keys   [sp + 8] flips

.macro sr_gate out, operation, a, b
    \operation r0, \a, \b
    eors    \out, \out, r0
.endm

@ Adds the bits of r2 under mask, moved by `distance` and again by one more, to both blocks.
@ With `orn` in place of `and` it adds their inverse: the ones outside the mask cancel.
.macro sr_add_key out, operation, mask, distance
    \operation r0, r2, #\mask
    sr_eor_rol \out, \out, r0, \distance
    sr_eor_rol \out, \out, r0, \distance+1
.endm

@ All of a round but its linear layer. Bits 0 to 7 end up in x2, x7, x6, x1, x3, x0, x4 and x5.
.macro sr_substitute_and_add round, x0, x1, x2, x3, x4, x5, x6, x7
    sr_gate \x4, bic, \x7, \x6
    sr_gate \x0, and, \x3, \x2
    sr_gate \x6, bic, \x2, \x1
    sr_gate \x1, bic, \x3, \x0
    sr_gate \x5, orr, \x4, \x0
    sr_gate \x3, orr, \x5, \x4
    sr_gate \x7, orr, \x5, \x6
    sr_gate \x2, orr, \x7, \x1

    .if (\round & 1) == 0
        ldr     r0, [sp, #8]
        cbz     r0, 2f
        ldm     r0!, {{r2}}
        str     r0, [sp, #8]
        eors    \x2, \x2, r2
2:
    .endif

    sr_layout \round
    ldm     r1!, {{r2}}
    sr_add_key \x2, and, (.LEVEN&.Lkeyed), 0
    sr_add_key \x1, orn, (.LODD&.Lkeyed), -1
    sr_add_key \x3, and, (.LEVEN&~.Lkeyed), -4
    sr_add_key \x0, orn, (.LODD&~.Lkeyed), -5
    ldm     r1!, {{r2}}
    sr_add_key \x6, orn, (.LEVEN&.Lkeyed), 0
    sr_add_key \x7, and, (.LODD&.Lkeyed), -1
    sr_add_key \x4, and, (.LEVEN&~.Lkeyed), -4
    sr_add_key \x5, orn, (.LODD&~.Lkeyed), -5
    sr_eor_rol \x7, \x7, lr, .Lrow_2
.endm

.macro sr_mix_all
    .irp word, r3, r4, r5, r6, r8, r10, r11, r12
        sr_mix \word, \word
    .endr
.endm

@ Four rounds leave the bits exchanged in pairs, which the last linear layer undoes for free.
.macro sr_mix_and_exchange a, b
    sr_add_row r2, \a, 2, 1
    sr_mix  \a, \b
    sr_add_row \b, r2, 0, 2
    sr_add_row \b, \b, 2, 3
.endm

@ Between words of one block each and words of one bit each; the same both ways.
.macro sr_transpose
    sr_swap_bits r3, r8, .LEVEN, 1
    sr_swap_bits r4, r10, .LEVEN, 1
    sr_swap_bits r5, r11, .LEVEN, 1
    sr_swap_bits r6, r12, .LEVEN, 1
.endm

.macro sr_invert
    .irp word, r4, r8, r11, r12
        mvns    \word, \word
    .endr
.endm

sr_named sr_function, two_blocks
    push    {{r0, r2-r6, r8, r10, r11, lr}}
    ldm     r0, {{r3-r6, r8, r10-r12}}
    sr_slice r3, r4, r5, r6
    sr_slice r8, r10, r11, r12
    sr_transpose
    sr_invert
    mov     lr, #3
1:  sr_substitute_and_add 0, r3, r10, r4, r8, r5, r11, r6, r12
    sr_mix_all
    sr_substitute_and_add 1, r4, r12, r6, r10, r8, r3, r5, r11
    sr_mix_all
    sr_substitute_and_add 2, r6, r11, r5, r12, r10, r4, r8, r3
    sr_mix_all
    sr_substitute_and_add 3, r5, r3, r8, r11, r12, r6, r10, r4
    sr_mix_and_exchange r3, r8
    sr_mix_and_exchange r4, r10
    sr_mix_and_exchange r5, r11
    sr_mix_and_exchange r6, r12
    ror     lr, lr, #16
    ldr     r0, [sp, #4]
    cmp     r1, r0
    bne     1b
    sr_invert
    sr_transpose
    sr_unslice r3, r4, r5, r6
    sr_unslice r8, r10, r11, r12
    ldr     r0, [sp]
    stm     r0, {{r3-r6, r8, r10-r12}}
    pop     {{r0, r2-r6, r8, r10, r11, pc}}
sr_named sr_end, two_blocks

.irp name, sr_gate, sr_add_key, sr_substitute_and_add, sr_mix_all, sr_mix_and_exchange, sr_transpose, sr_invert
    .purgem \name
.endr
