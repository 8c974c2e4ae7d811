@ SKINNY-128 on two shares, whose XOR is the state. docs/firmware.md explains the method.
@
@ A processor's power draw follows the bits that change in a register or on a bus, so the two shares
@ of one bit must never follow each other there. Share 1 of the state is therefore rotated left by
@ 8 bits, which the linear layer does not notice. The order of the instructions and of their operands
@ matters too: run `.ci/run masked` after any change.
@
@ r0 product   r1-r4 share 0   r5, r6, r8, r10 share 1   r11 even or odd bits   r12 a gate's input u
@ lr next key   [sp] its last value   [sp + 4] constant of row 2   [sp + 8] `shares`

@ Where `Shares` has the round keys of share 0, and how far beyond them those of share 1 are.
.set .LKEYS, 32
.set .LKEYS_LEN, 320

@ out = a `op` rotate_right(b, distance)
.macro sr_op op, out, a, b, distance
    .if (\distance) & 31
        \op     \out, \a, \b, ror #((\distance) & 31)
    .else
        \op     \out, \a, \b
    .endif
.endm

@ One share of z ^= u & v. Each product is added to z before the other exists, since their sum
@ would depend on the whole of v.
.macro sr_half_gate z, own_op, own, own_distance, other_op, other, other_distance
    sr_op \own_op, r0, r12, \own, \own_distance
    eors    r0, r0, \z
    sr_op \other_op, \z, r12, \other, \other_distance
    eors    \z, \z, r0
.endm

@ z ^= nor(u, v) on the bits of r11, and then y ^= nor(u, w) if there is a y. Each input is first
@ rotated right by its distance. Complementing share 0 of both inputs turns the NOR into an AND.
@ A gate only permutes the shares, so they stay uniform without fresh randomness.
.macro sr_gates u0, u1, du, z0, z1, v0, v1, dv, y0, y1, w0, w1, dw
    sr_op bic, r12, r11, \u0, \du
    sr_half_gate \z0, bic, \v0, \dv, and, \v1, (\dv+8)
    .ifnb \y0
        sr_half_gate \y0, bic, \w0, \dw, and, \w1, (\dw+8)
    .endif
    sr_op and, r12, r11, \u1, \du
    sr_half_gate \z1, and, \v1, \dv, bic, \v0, (\dv+24)
    .ifnb \y0
        sr_half_gate \y1, and, \w1, \dw, bic, \w0, (\dw+24)
    .endif
.endm

@ The S-box of one_block.s, in steps that each undo themselves. r11 is .LEVEN before and after.
.macro sr_sbox_step step, a0, a1, b0, b1, c0, c1, d0, d1
    .if \step == 0
        sr_gates \b0, \b1, 0, \a0, \a1, \b0, \b1, 1
    .elseif \step == 1
        sr_gates \c0, \c1, 0, \b0, \b1, \c0, \c1, 1, \d0, \d1, \d0, \d1, 1
    .elseif \step == 2 || \step == 5
        mvn     r11, r11
    .elseif \step == 3
        sr_gates \d0, \d1, 31, \c0, \c1, \d0, \d1, 0, \a0, \a1, \a0, \a1, 31
    .elseif \step == 4
        sr_gates \a0, \a1, 0, \d0, \d1, \a0, \a1, 31, \b0, \b1, \b0, \b1, 31
    .elseif \step == 6
        sr_gates \b0, \b1, 1, \c0, \c1, \c0, \c1, 1
    .else
        sr_swap_pairs \d0
        sr_swap_pairs \d1
    .endif
.endm

.macro sr_swap_pairs word
    and     r0, r11, \word, lsr #1
    and     \word, \word, r11
    orr     \word, r0, \word, lsl #1
.endm

@ Adds the two halves of a word of a round key, rotated right by `distance`. `first` takes the whole
@ word and then loses the other half again, which needs no second register.
.macro sr_add_key_word key, first, second, distance
    sr_eor_rol \first, \first, \key, -\distance
    bic     \key, \key, #.Lkeyed
    sr_eor_rol \first, \first, \key, -\distance
    sr_eor_rol \second, \second, \key, -(\distance+4)
.endm

@ Adds the round key at lr and the constant, and moves lr by `stride`. The keys are not stored
@ rotated, so two public words are loaded between their shares: one for each half of a 64-bit bus.
.macro sr_add_keys stride, a0, a1, b0, b1, c0, c1, d0, d1
    ldrd    r0, r12, [lr, #.LKEYS_LEN]
    sr_add_key_word r0, \c1, \d1, 24
    sr_add_key_word r12, \b1, \a1, 24
    ldrd    r12, r0, [sp]
    sr_eor_rol \b0, \b0, r0, .Lrow_2
    ldrd    r0, r12, [lr], #\stride
    sr_add_key_word r0, \c0, \d0, 0
    sr_add_key_word r12, \b0, \a0, 0
.endm

.macro sr_masked_round round, words:vararg
    sr_layout \round
    .irp step, 0, 1, 2, 3, 4, 5, 6, 7
        sr_sbox_step \step, \words
    .endr
    sr_add_keys 8, \words
    .irp word, r1, r2, r3, r4, r5, r6, r8, r10
        sr_mix \word, \word
    .endr
.endm

.macro sr_inverse_round round, words:vararg
    sr_layout \round
    .irp word, r1, r2, r3, r4, r5, r6, r8, r10
        sr_add_row \word, \word, 2, 3
        sr_add_row \word, \word, 0, 2
        sr_add_row \word, \word, 2, 1
    .endr
    sr_add_keys -8, \words
    .irp step, 7, 6, 5, 4, 3, 2, 1, 0
        sr_sbox_step \step, \words
    .endr
.endm

@ Loads the state plus the block at r1. `first` and `last` are offsets into the round keys.
.macro sr_begin_block constant, first, last
    push    {{r0, r4-r6, r8, r10, r11, lr}}
    add     r2, r0, #(.LKEYS + \last)
    mov     r3, #\constant
    mov     r11, #.LEVEN
    push    {{r2, r3}}
    add     lr, r0, #(.LKEYS + \first)
    ldm     r1, {{r5, r6, r8, r10}}
    ldm     r0!, {{r1-r4}}
    eors    r1, r1, r5
    eors    r2, r2, r6
    eor     r3, r3, r8
    eor     r4, r4, r10
    ldm     r0, {{r5, r6, r8, r10}}
    sr_slice r1, r2, r3, r4
    sr_slice r5, r6, r8, r10
.endm

@ Goes back to label 1 for four more rounds, or stores the state and returns.
.macro sr_end_block
    ldrd    r12, r0, [sp]
    ror     r0, r0, #16
    str     r0, [sp, #4]
    cmp     lr, r12
    bne     1b
    sr_unslice r1, r2, r3, r4
    sr_unslice r5, r6, r8, r10
    add     sp, #8
    pop     {{r0}}
    stm     r0, {{r1-r6, r8, r10}}
    sr_clear
    pop     {{r4-r6, r8, r10, r11, pc}}
.endm

@ Leaves no share where compiled code could meet it: in r1 to r3 and r12, or on the operand buses.
@ r0 must hold none, and the `pop` that follows does the same for the rest and for the data bus.
.macro sr_clear
    movs    r1, #0
    movs    r2, #0
    movs    r3, #0
    orr     r12, r1, r1
.endm

@ masked_encrypt(shares, addend) and masked_decrypt(shares, addend): 40 rounds on state ^ addend.
sr_named sr_function, masked_encrypt
    sr_begin_block 2, 0, .LKEYS_LEN
1:  sr_masked_round 0, r3, r8, r4, r10, r2, r6, r1, r5
    sr_masked_round 1, r1, r5, r3, r8, r4, r10, r2, r6
    sr_masked_round 2, r2, r6, r1, r5, r3, r8, r4, r10
    sr_masked_round 3, r4, r10, r2, r6, r1, r5, r3, r8
    sr_end_block
sr_named sr_end, masked_encrypt

sr_named sr_function, masked_decrypt
    sr_begin_block (2<<16), (.LKEYS_LEN-8), -8
1:  sr_inverse_round 3, r4, r10, r2, r6, r1, r5, r3, r8
    sr_inverse_round 2, r2, r6, r1, r5, r3, r8, r4, r10
    sr_inverse_round 1, r1, r5, r3, r8, r4, r10, r2, r6
    sr_inverse_round 0, r3, r8, r4, r10, r2, r6, r1, r5
    sr_end_block
sr_named sr_end, masked_decrypt

.irp name, sr_sbox_step, sr_swap_pairs, sr_add_key_word, sr_add_keys, sr_masked_round, sr_inverse_round, sr_begin_block, sr_end_block
    .purgem \name
.endr
