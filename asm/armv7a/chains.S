@ SKINNY-128 on one block or two, with the schedule computed on the fly.
@ The S-box is two levels of small tables that fit in registers, which Adomnicai, Minematsu and Shigeri
@ call D4454 after the tables' widths in bits. Every constant comes from src/backend/skinny/chain/armv7a/tables.rs.
@
@ The functions are
@     void f(Block blocks[], const Block tweakey[], const Tables *tables, size_t rounds)
@ where rounds is even and not zero. They work in place, and use 64 bytes of stack at most.
@
@ The Cortex-A7 issues NEON in order, and a result takes four cycles. So the work of the schedule,
@ or of the second block, is dealt out between the dependent steps of a round.
@
@   q0, q1    first block, and its scratch       q8, q9     first level of the S-box
@   q2, q3    second block, and its scratch      q10, q11   second level, 32 entries
@   q4        TK2                                q12        second level, 16 entries
@   q5        TK3                                q13        0x0f in every byte
@   q6        TK1, or the second block's TK2     d28..d30   shuffles of the linear layer
@   q7        scratch of the schedule            d31        round key
@
@ The tweakey words are never permuted: each round's shuffle stands for all earlier permutations.

#include "prelude.h"

.macro begin name
function \name
        vpush   {d8-d15}
        vld1.8  {d16-d19}, [r2:64]!
        vld1.8  {d20-d23}, [r2:64]!
        vld1.8  {d24-d27}, [r2:64]!
        vld1.8  {d28-d30}, [r2:64]!
.endm

.macro end name
        vpop    {d8-d15}
end_function \name
.endm

@ The steps of a round, on block x = (x0, x1) with scratch t = (t0, t1).
.macro step n, x, x0, x1, t, t0, t1
    .if \n == 1
        vshr.u8 \t, \x, #4
        vand    \x, \x, q13
    .elseif \n == 2
        vtbl.8  \t0, {d16, d17}, \t0
        vtbl.8  \t1, {d16, d17}, \t1
        vtbl.8  \x0, {d18, d19}, \x0
        vtbl.8  \x1, {d18, d19}, \x1
    .elseif \n == 3
        veor    \x, \x, \t
    .elseif \n == 4
        vshr.u8 \t, \x, #3
        vand    \x, \x, q13
    .elseif \n == 5
        vtbl.8  \t0, {d20-d23}, \t0
        vtbl.8  \t1, {d20-d23}, \t1
        vtbl.8  \x0, {d24, d25}, \x0
        vtbl.8  \x1, {d24, d25}, \x1
    .elseif \n == 6
        veor    \t, \t, \x
    .elseif \n == 7                     @ t is rows (a, b, c, d); the shuffles include ShiftRows
        vtbl.8  \x1, {\t0}, d28         @ (b, a)
        vtbl.8  \x0, {\t0, \t1}, d30    @ (d, a)
        vtbl.8  \t1, {\t1}, d29         @ (c, c)
    .elseif \n == 8
        veor    \x1, \x1, \t1           @ (b ^ c, a ^ c)
    .elseif \n == 9
        vshr.u64 \t0, \x1, #32
    .else
        veor    \x0, \x0, \t0           @ (a ^ c ^ d, a)
    .endif
.endm

.macro first n
        step    \n, q0, d0, d1, q1, d2, d3
.endm

.macro second n
        step    \n, q2, d4, d5, q3, d6, d7
.endm

.macro both n
        first   \n
        second  \n
.endm

@ One LFSR step on all 16 cells, in three parts that each need the one before.
.macro lfsr2 n, tk
    .if \n == 1
        vshl.u8 q7, \tk, #2
    .elseif \n == 2
        veor    q7, q7, \tk
        vshl.u8 \tk, \tk, #1
    .else
        vsri.8  \tk, q7, #7
    .endif
.endm

.macro lfsr3 n
    .if \n == 1
        vshr.u8 q7, q5, #6
    .elseif \n == 2
        veor    q7, q7, q5
        vshr.u8 q5, q5, #1
    .else
        vsli.8  q5, q7, #7
    .endif
.endm

@ An even round reads the tweakey's first half, and then steps TK2. An odd round reads the second
@ half, which must have been stepped once more: so TK3 steps at its start.
.macro lfsr_in_stalls odd, steps, n
        \steps  \n
    .if \odd == 0 && \n >= 7 && \n <= 9
        lfsr2   (\n - 6), q4
    .elseif \odd == 1 && \n <= 3
        lfsr3   \n
    .endif
.endm

@ A round under one tweakey. `steps` is `first` or `both`.
.macro shared_round odd, steps, tk1, tk2, tk3
        lfsr_in_stalls \odd, \steps, 1
        veor    d31, \tk1, \tk2
        lfsr_in_stalls \odd, \steps, 2
        lfsr_in_stalls \odd, \steps, 3
        vld1.8  {d14}, [r2:64]!
        veor    d31, d31, \tk3
        \steps  4
        vtbl.8  d31, {d31}, d14
        vld1.8  {d14, d15}, [r2:64]!
        \steps  5
        veor    d14, d14, d31
        \steps  6
        veor    q1, q1, q7
    .ifc \steps, both
        veor    q3, q3, q7
    .endif
        lfsr_in_stalls \odd, \steps, 7
        lfsr_in_stalls \odd, \steps, 8
        lfsr_in_stalls \odd, \steps, 9
        \steps  10
.endm

.macro shared_rounds steps
        vld1.8  {d12, d13}, [r1]!
        vld1.8  {d8-d11}, [r1]
1:      shared_round 0, \steps, d12, d8, d10
        subs    r3, r3, #2
        shared_round 1, \steps, d13, d9, d11
        bne     1b
.endm

@ One block. The tweakey is TK1, TK2, TK3.
begin NAME(one_block)
        vld1.8  {d0, d1}, [r0]
        shared_rounds first
        vst1.8  {d0, d1}, [r0]
end NAME(one_block)

@ One block. The tweakey is TK1 and TK2, and a fifth argument points to eight bytes a round that
@ stand for the rest of it. They include the constants of the first two rows.
.macro stored_round odd, tk1, tk2
        first   1
        veor    d31, \tk1, \tk2
        first   2
        vld1.8  {d4-d6}, [r2:64]!
        first   3
        vld1.8  {d5}, [r12]!
        first   4
        vtbl.8  d31, {d31}, d4
        first   5
        veor    d31, d31, d5
        first   6
        veor    d2, d2, d31
        veor    d3, d3, d6
        lfsr_in_stalls \odd, first, 7
        lfsr_in_stalls \odd, first, 8
        lfsr_in_stalls \odd, first, 9
        first   10
.endm

begin NAME(stored)
        ldr     r12, [sp, #64]
        vld1.8  {d0, d1}, [r0]
        vld1.8  {d12, d13}, [r1]!
        vld1.8  {d8, d9}, [r1]
1:      stored_round 0, d12, d8
        subs    r3, r3, #2
        stored_round 1, d13, d9
        bne     1b
        vst1.8  {d0, d1}, [r0]
end NAME(stored)

@ The inverse of `stored`, which has its own tables: the S-box in d16 to d25, the shuffles of the linear
@ layer in d26 to d29, and the third row's constant. `tk1` is left out if there is no tweak.
.macro inverse_round tk1, tk2
        veor    d2, d0, d1              @ The rows are (a, b, c, d), and the shuffles undo ShiftRows.
        vldmdb  r12!, {d30}
        vtbl.8  d4, {d0, d1}, d26       @ (b, c)
        vtbl.8  d5, {d0}, d27           @ (b, a)
        vtbl.8  d7, {d1}, d29           @ (d, d)
        vtbl.8  d6, {d2}, d28           @ (0, b ^ d)
    .ifnb \tk1
        veor    d8, \tk1, \tk2
        vldmdb  r2!, {d9}
        vtbl.8  d8, {d8}, d9
        veor    d30, d30, d8
    .endif
        veor    q2, q2, q15
        veor    q2, q2, q3
        vshl.u8 q1, q2, #4
        vshr.u8 q0, q2, #4
        vsri.8  q1, q2, #4
        vtbl.8  d0, {d16, d17}, d0
        vtbl.8  d1, {d16, d17}, d1
        vshr.u8 q1, q1, #3
        vtbl.8  d2, {d18-d21}, d2
        vtbl.8  d3, {d18-d21}, d3
        veor    q0, q0, q1
        vshr.u8 q1, q0, #3
        vshl.u8 q0, q0, #4
        vtbl.8  d2, {d22-d25}, d2
        vtbl.8  d3, {d22-d25}, d3
        veor    q0, q0, q1
.endm

@ The tweakey may be null. TK2 is first stepped to its end, and then back by TK3's LFSR, its inverse.
begin NAME(stored_inverse)
        ldr     r12, [sp, #64]
        vld1.8  {d0, d1}, [r0]
        vmov    d31, d30
        add     r12, r12, r3, lsl #3
        cmp     r1, #0
        bne     2f
1:      inverse_round
        subs    r3, r3, #2
        inverse_round
        bne     1b
        b       5f
2:      vld1.8  {d12, d13}, [r1]!
        vld1.8  {d10, d11}, [r1]
        add     r2, r2, r3, lsl #3
        mov     r1, r3
3:      lfsr2   1, q5
        lfsr2   2, q5
        subs    r1, r1, #2
        lfsr2   3, q5
        bne     3b
4:      inverse_round d13, d11
    .irp n, 1, 2, 3
        lfsr3   \n
    .endr
        subs    r3, r3, #2
        inverse_round d12, d10
        bne     4b
5:      vst1.8  {d0, d1}, [r0]
end NAME(stored_inverse)

@ Two blocks under one TK1, TK2 and TK3.
begin NAME(two_blocks)
        vld1.8  {d0, d1}, [r0]!
        vld1.8  {d4, d5}, [r0]
        shared_rounds both
        vst1.8  {d4, d5}, [r0]
        sub     r0, r0, #16
        vst1.8  {d0, d1}, [r0]
end NAME(two_blocks)

@ A round in which the blocks share only TK3. No register is left for TK1, so r1 points to it.
.macro separate_round odd, tk2_first, tk2_second, tk3
        lfsr_in_stalls \odd, both, 1
        lfsr_in_stalls \odd, both, 2
        lfsr_in_stalls \odd, both, 3
        veor    d14, \tk2_first, \tk3
        veor    d15, \tk2_second, \tk3
    .if \odd == 0
        vld1.8  {d31}, [r1]
        first   4
        veor    d14, d14, d31
        vld1.8  {d31}, [r12]
        second  4
        veor    d15, d15, d31
    .else
        both    4
    .endif
        vld1.8  {d31}, [r2:64]!
        both    5
        vtbl.8  d14, {d14}, d31
        vtbl.8  d15, {d15}, d31
        both    6
        veor    d2, d2, d14
        veor    d6, d6, d15
        vld1.8  {d14, d15}, [r2:64]!
        veor    q1, q1, q7
        veor    q3, q3, q7
        lfsr_in_stalls \odd, both, 7
        lfsr_in_stalls \odd, both, 8
        lfsr_in_stalls \odd, both, 9
    .if \odd == 0
        lfsr2   1, q6
        first   10
        lfsr2   2, q6
        second  10
        lfsr2   3, q6
    .else
        both    10
    .endif
.endm

@ Two blocks. The tweakey is the first block's TK2, TK3, the second block's TK2, and then the
@ first halves of the two TK1s, whose second halves are zero.
begin NAME(two_tweakeys)
        vld1.8  {d0, d1}, [r0]!
        vld1.8  {d4, d5}, [r0]
        vld1.8  {d8-d11}, [r1]!
        vld1.8  {d12, d13}, [r1]!
        add     r12, r1, #8
1:      separate_round 0, d8, d12, d10
        subs    r3, r3, #2
        separate_round 1, d9, d13, d11
        bne     1b
        vst1.8  {d4, d5}, [r0]
        sub     r0, r0, #16
        vst1.8  {d0, d1}, [r0]
end NAME(two_tweakeys)

@ Zeroes the NEON registers that a call may change. It serves src/backend/arch, not the cipher.
function NAME(clear_registers)
    .irp n, 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15
        vmov.i32 q\n, #0
    .endr
end_function NAME(clear_registers)
