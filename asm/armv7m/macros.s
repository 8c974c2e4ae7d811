@ Fixsliced SKINNY-128 in Thumb-2: what the other files here share.
@
@ The `armv7m` module joins these files in one `global_asm!`, which is why braces are doubled. It
@ also sets .Lpositions_N and .Lsources_N, and defines `sr_named`, which calls a macro with a
@ name that no other version of the crate uses. The layout and the round keys are those of
@ src/backend/skinny/chain/fixslice, whose Rust is the readable form of every routine.
@
@ The routines keep the AAPCS, store nothing below sp, and never touch r7 (the frame pointer) or
@ r9 (the platform register). They branch and index on nothing but the number of rounds.
@ r0 is scratch in every macro.

.syntax unified
.thumb

.set .LEVEN, 0x55555555
.set .LODD, 0xaaaaaaaa

@ A section for each routine lets the linker drop those that a program does not call.
.macro sr_function name
    .pushsection .text.\name, "ax", %progbits
    .p2align 2
    .weak \name
    .hidden \name
    .type \name, %function
    .thumb_func
\name:
.endm

.macro sr_end name
    .size \name, . - \name
    .popsection
.endm

@ out = a ^ rotate_left(b, distance)
.macro sr_eor_rol out, a, b, distance
    .if (\distance) & 31
        eor     \out, \a, \b, ror #(-(\distance) & 31)
    .else
        eors    \out, \a, \b
    .endif
.endm

@ Exchanges the bits of b under mask with those of a under mask << shift.
.macro sr_swap_bits a, b, mask, shift
    sr_eor_rol r0, \b, \a, -\shift
    and     r0, r0, #\mask
    eors    \b, \b, r0
    sr_eor_rol \a, \a, r0, \shift
.endm

@ From four rows to bits (0, 3), (2, 1), (4, 5) and (6, 7) of every cell.
.macro sr_slice w0, w1, w2, w3
    sr_swap_bits \w0, \w1, 0x33333333, 2
    sr_swap_bits \w2, \w3, 0x33333333, 2
    sr_swap_bits \w0, \w2, 0x0f0f0f0f, 4
    sr_swap_bits \w1, \w3, 0x0f0f0f0f, 4
    sr_swap_bits \w0, \w1, .LODD, 0
.endm

.macro sr_unslice w0, w1, w2, w3
    sr_swap_bits \w0, \w1, .LODD, 0
    sr_swap_bits \w0, \w2, 0x0f0f0f0f, 4
    sr_swap_bits \w1, \w3, 0x0f0f0f0f, 4
    sr_swap_bits \w0, \w1, 0x33333333, 2
    sr_swap_bits \w2, \w3, 0x33333333, 2
.endm

@ For a round from 0 to 3, sets .Lrow_N to the position of row N and .Lkeyed to the bits of the
@ two rows that take the key.
.macro sr_layout round
    .irp row, 0, 1, 2, 3
        .set .Lrow_\row, (.Lpositions_\round >> (8 * \row)) & 31
    .endr
    .set .Lkeyed, (0x03030303 << (.Lrow_0 & 7)) | (0x03030303 << (.Lrow_1 & 7))
.endm

@ One of the three steps of ShiftRows and MixColumns.
.macro sr_add_row out, in, from, to
    and     r0, \in, #(0x03030303 << (.Lrow_\from & 7))
    sr_eor_rol \out, \in, r0, ((.Lrow_\to-8*\to)-(.Lrow_\from-8*\from))
.endm

.macro sr_mix out, in
    sr_add_row \out, \in, 2, 1
    sr_add_row \out, \out, 0, 2
    sr_add_row \out, \out, 2, 3
.endm
