@ The table of round keys that rounds.S reads, with a key of two rows, or 256 bytes, for each round.
@
@ The schedule is linear, so a table starts from what all lanes share, and each lane's tweakey words are
@ added to it. Even rounds take only the first half of each word, and odd rounds the second. So each
@ function here works on every other key, and takes
@
@     void f(Key *first, const Key *end, const Shuffles *first_shuffles, const void *source)
@
@ The words are never permuted: each round's shuffle stands for all earlier permutations and for the
@ lag of its rows. The shuffles come from src/backend/skinny/armv7a/routines.rs.

#include "prelude.h"

#define KEY 256
#define SHUFFLES 40
#define CELL_SHUFFLE 32
@ A sequence holds one row of TK2 or TK3: its eight planes, and one more for each of 32 steps.
#define SEQUENCE (40 * 16)

.macro spread cells, m0, m1, m2, m3
        vtst.32 q4, \cells, \m0
        vtst.32 q5, \cells, \m1
        vtst.32 q6, \cells, \m2
        vtst.32 q7, \cells, \m3
        vstm    r0!, {d8-d15}
.endm

@ Overwrites the keys. The source has eight lagging cells for every round, and a fifth argument of 64
@ bits is a half of TK1.
function NAME(spread_keys)
        vldr    d6, [sp]
        vpush   {d8-d15}
        vmov.i32 q8, #1
        vmov.i32 q9, #2
        vmov.i32 q10, #4
        vmov.i32 q11, #8
        vmov.i32 q12, #16
        vmov.i32 q13, #32
        vmov.i32 q14, #64
        vmov.i32 q15, #128
1:      vldr    d5, [r2, #CELL_SHUFFLE]
        vldr    d4, [r3]
        vtbl.8  d5, {d6}, d5
        add     r2, r2, #2 * SHUFFLES
        add     r3, r3, #16
        veor    d4, d4, d5
        vmovl.u8 q2, d4
        vmovl.u16 q0, d4
        vmovl.u16 q1, d5
    .irp cells, q0, q1
        spread  \cells, q8, q9, q10, q11
        spread  \cells, q12, q13, q14, q15
    .endr
        add     r0, r0, #KEY
        cmp     r0, r1
        blo     1b
        vpop    {d8-d15}
end_function NAME(spread_keys)

@ The next two work on four planes of a half, which are in q8 to q15 with their two rows side by side.
@ This picks one row of a key from them, into q0 to q3.
.macro pick row
        vldr    d8, [r2, #16 * \row]
        vldr    d9, [r2, #16 * \row + 8]
        vtbl.8  d0, {d16-d19}, d8
        vtbl.8  d1, {d16-d19}, d9
        vtbl.8  d2, {d20-d23}, d8
        vtbl.8  d3, {d20-d23}, d9
        vtbl.8  d4, {d24-d27}, d8
        vtbl.8  d5, {d24-d27}, d9
        vtbl.8  d6, {d28-d31}, d8
        vtbl.8  d7, {d28-d31}, d9
.endm

.macro add_to_key_at_r12
        vldm    r12, {d8-d15}
        veor    q4, q4, q0
        veor    q5, q5, q1
        veor    q6, q6, q2
        veor    q7, q7, q3
        vstm    r12, {d8-d15}
.endm

@ Adds TK1, whose two rows are the source. It has no LFSR, so its share repeats after 16 rounds. There
@ must be at least that many.
function NAME(add_tk1)
        push    {r4}
        vpush   {d8-d15}
    .irp planes, 0, 64
        add     r12, r3, #\planes
      .irp plane, q8, q10, q12, q14
        vld1.8  {\plane}, [r12:128]!
      .endr
        add     r12, r3, #\planes + 128
      .irp plane, q9, q11, q13, q15
        vld1.8  {\plane}, [r12:128]!
      .endr
        mov     r4, #8
1:
      .irp row, 0, 1
        pick    \row
        add     r12, r0, #\planes + 128 * \row
2:      add_to_key_at_r12
        add     r12, r12, #16 * KEY
        cmp     r12, r1
        blo     2b
      .endr
        add     r0, r0, #2 * KEY
        add     r2, r2, #2 * SHUFFLES
        subs    r4, r4, #1
        bne     1b
        sub     r0, r0, #16 * KEY
        sub     r2, r2, #16 * SHUFFLES
    .endr
        vpop    {d8-d15}
        pop     {r4}
end_function NAME(add_tk1)

@ The sum of TK2 and TK3 in four planes of one row. TK2's sequence runs backwards.
.macro sum planes, row, p0, p1, p2, p3
        add     r12, r3, #\row * SEQUENCE + 64 - \planes
        vldm    r12, {d0-d7}
        add     r12, r3, #(4 + \row) * SEQUENCE + \planes
        vldm    r12, {d8-d15}
        veor    \p0, q3, q4
        veor    \p1, q2, q5
        veor    \p2, q1, q6
        veor    \p3, q0, q7
.endm

@ Adds TK2 and TK3. The source is the first window of the half's first row of TK2. The four sequences of
@ TK3 follow those of TK2.
function NAME(add_tk2_and_tk3)
        vpush   {d8-d15}
1:
    .irp planes, 0, 64
        sum     \planes, 0, q8, q10, q12, q14
        sum     \planes, 1, q9, q11, q13, q15
      .irp row, 0, 1
        pick    \row
        add     r12, r0, #\planes + 128 * \row
        add_to_key_at_r12
      .endr
    .endr
        add     r0, r0, #2 * KEY
        add     r2, r2, #2 * SHUFFLES
        add     r3, r3, #16
        cmp     r0, r1
        blo     1b
        vpop    {d8-d15}
end_function NAME(add_tk2_and_tk3)

@ Eight steps of an LFSR, in which each plane gains the one that is named for it.
.macro eight_steps t0, t1, t2, t3, t4, t5, t6, t7
        veor    q8, q8, \t0
        veor    q9, q9, \t1
        veor    q10, q10, \t2
        veor    q11, q11, \t3
        veor    q12, q12, \t4
        veor    q13, q13, \t5
        veor    q14, q14, \t6
        veor    q15, q15, \t7
.endm

@ void f(Sequence sequences[4], const Planes *word)
@ See src/backend/skinny/bitsliced/sequence.rs for why a round's planes are a window of a sequence.
.macro fill_sequences name, word, taps:vararg
function \name
        mov     r2, #4
1:      vldm    r1!, {d16-d31}
    .if \word == 2
        vswp    q8, q15
        vswp    q9, q14
        vswp    q10, q13
        vswp    q11, q12
    .endif
        vstm    r0!, {d16-d31}
    .rept 4
        eight_steps \taps
        vstm    r0!, {d16-d31}
    .endr
        subs    r2, r2, #1
        bne     1b
end_function \name
.endm

fill_sequences NAME(fill_tk2), 2, q10, q11, q12, q13, q14, q15, q8, q9
fill_sequences NAME(fill_tk3), 3, q14, q15, q8, q9, q10, q11, q12, q13
