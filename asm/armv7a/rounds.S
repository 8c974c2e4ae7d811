@ Bitsliced SKINNY-128 on 32 lanes, for streams, batches and slices of blocks.
@
@ The rounds are those of src/backend/skinny/bitsliced/round.rs, with its lagging rows and its inverted
@ planes. Only a plane's layout differs: it is a q register with 32 bits for each column, so turning a
@ row takes one `vext`. A row is eight planes and fills half of the registers, so the state lies in
@ memory, and two rows at a time pass through the banks X (q0 to q7) and Y (q8 to q15).
@
@     void f(Planes *state, const Key *keys, size_t rounds)
@
@ where rounds is a multiple of eight and not zero. A key is two rows. These use 72 bytes of stack.
@
@ A result takes the Cortex-A7 as long as two instructions do, so gates go in pairs.

#include "prelude.h"

#define X {d0-d15}
#define Y {d16-d31}

@ The S-box on the planes x0 to x7. It can work in place, and so leaves X in the order of `substituted`.
.macro substitute x0, x1, x2, x3, x4, x5, x6, x7, t, u
        vbic    \t, \x7, \x6
        vand    \u, \x3, \x2
        veor    q4, \t, \x4             @ y6
        veor    q0, \u, \x0             @ y5
        vbic    \t, \x2, \x1
        vorr    \u, q4, q0
        veor    q6, \t, \x6             @ y2
        veor    q5, \u, \x5             @ y7
        vbic    \t, \x3, q0
        vorr    \u, q5, q6
        veor    q1, \t, \x1             @ y3
        veor    q7, \u, \x7             @ y1
        vorr    \t, q5, q4
        vorr    \u, q7, q1
        veor    q3, \t, \x3             @ y4
        veor    q2, \u, \x2             @ y0
.endm

@ This takes the first two planes of Y as its scratch.
.macro substitute_x
        substitute q0, q1, q2, q3, q4, q5, q6, q7, q8, q9
.endm

@ The inverse S-box, from X to Y. It leaves X as it was.
.macro unsubstitute
        vorr    q10, q1, q3
        vorr    q11, q7, q6
        vorr    q15, q7, q2
        veor    q10, q10, q0
        veor    q11, q11, q4
        veor    q15, q15, q1
        vbic    q9, q11, q5
        vorr    q13, q6, q5
        veor    q9, q9, q3
        vand    q8, q11, q10
        vbic    q14, q10, q9
        veor    q13, q13, q7
        veor    q14, q14, q2
        veor    q8, q8, q5
        vbic    q12, q15, q14
        veor    q12, q12, q6
.endm

@ These run `step` on each plane of Y and the matching one of X, each with its halves.
.macro substituted step
        \step   q14, d28, d29, q4, d8, d9
        \step   q13, d26, d27, q0, d0, d1
        \step   q10, d20, d21, q6, d12, d13
        \step   q15, d30, d31, q5, d10, d11
        \step   q11, d22, d23, q1, d2, d3
        \step   q9, d18, d19, q7, d14, d15
        \step   q12, d24, d25, q3, d6, d7
        \step   q8, d16, d17, q2, d4, d5
.endm

.macro in_order step
        \step   q8, d16, d17, q0, d0, d1
        \step   q9, d18, d19, q1, d2, d3
        \step   q10, d20, d21, q2, d4, d5
        \step   q11, d22, d23, q3, d6, d7
        \step   q12, d24, d25, q4, d8, d9
        \step   q13, d26, d27, q5, d10, d11
        \step   q14, d28, d29, q6, d12, d13
        \step   q15, d30, d31, q7, d14, d15
.endm

.macro add_to_x y, y_low, y_high, x, x_low, x_high
        veor    \x, \x, \y
.endm

.macro add_to_y y, y_low, y_high, x, x_low, x_high
        veor    \y, \y, \x
.endm

@ Turning by two columns only exchanges the halves, and so costs no cycle.
.macro add_half_turn_to_y y, y_low, y_high, x, x_low, x_high
        veor    \y_low, \y_low, \x_high
        veor    \y_high, \y_high, \x_low
.endm

.macro swap_halves_of_x y, y_low, y_high, x, x_low, x_high
        vswp    \x_low, \x_high
.endm

.macro turn columns, planes:vararg
    .irp plane, \planes
        vext.32 \plane, \plane, \plane, #(4 - \columns)
    .endr
.endm

@ Adds the third row, which is in X in that `order`, to the second.
.macro add_third_to_y round, order
    .if \round % 2 == 0
        turn    3, q0, q1, q2, q3, q4, q5, q6, q7
        \order  add_to_y
    .else
        \order  add_half_turn_to_y
    .endif
.endm

@ The third row's constant is a 2 in its first cell, so it inverts one column of plane 1.
.macro add_constant round, low, high
    .set .Lcolumn, (2 + \round % 2 + \round / 2) % 4
    .if .Lcolumn % 2 == 0
        vmov.i64 d16, #0x00000000ffffffff
    .else
        vmov.i64 d16, #0xffffffff00000000
    .endif
    .if .Lcolumn < 2
        veor    \low, \low, d16
    .else
        veor    \high, \high, d16
    .endif
.endm

@ Turns the rows (a, b, c, d) into (a ^ c ^ d, a, b ^ c, a ^ c). The first stays in Y between rounds, and
@ each of the others is stored in the place of the row above it.
.macro encrypt_round round, a, b, c, d
        substitute q8, q9, q10, q11, q12, q13, q14, q15, q3, q2
        vldm    r1!, Y
        substituted add_to_y
        vstm    \a, Y

        vldm    \c, X
        substitute_x
        add_constant \round, d14, d15
        vldm    \a, {d16-d19}
        substituted add_to_y
        vstm    \c, Y

        vldm    r1!, Y
        add_third_to_y \round, substituted
        vldm    \b, X
        vstm    \b, {d16-d19}
        substitute_x
        vldm    \b, {d16-d19}
        substituted add_to_y
        vstm    \b, Y

        vldm    \d, X
        substitute_x
        vldm    \c, Y
    .if \round % 2 == 0
        turn    1, q8, q9, q10, q11, q12, q13, q14, q15
    .endif
        substituted add_to_y
.endm

@ Its inverse, which leaves each row in the place of the one below it.
.macro decrypt_round round, a, b, c, d
        vldm    \d, X
    .if \round % 2 == 0
        turn    1, q0, q1, q2, q3, q4, q5, q6, q7
    .endif
        in_order add_to_x
        unsubstitute
        vstm    \a, Y

        vldm    \d, X
        vldm    \b, Y
        in_order add_to_x
        add_constant \round, d2, d3
        unsubstitute
        vstm    \d, Y

        add_constant \round, d2, d3
        vldmdb  r1!, Y
        add_third_to_y \round, in_order
        vldm    \c, X
        in_order add_to_x
        unsubstitute
        vstm    \c, Y

        vldm    \b, X
        vldmdb  r1!, Y
        in_order add_to_x
        unsubstitute
.endm

@ The third row lags by two columns when round 0 begins.
.macro turn_third_row
        vldm    r4, X
        in_order swap_halves_of_x
        vstm    r4, X
.endm

@ r0, r3, r4 and r5 point to the rows.
.macro begin name
function \name
        push    {r4, r5}
        vpush   {d8-d15}
        add     r3, r0, #128
        add     r4, r0, #256
        add     r5, r0, #384
        turn_third_row
        vldm    r0, Y
.endm

.macro end name
        vstm    r0, Y
        turn_third_row
        vpop    {d8-d15}
        pop     {r4, r5}
end_function \name
.endm

begin NAME(encrypt_planes)
1:
    .irp first, 0, 4
        encrypt_round (\first + 0), r0, r3, r4, r5
        encrypt_round (\first + 1), r5, r0, r3, r4
        encrypt_round (\first + 2), r4, r5, r0, r3
        encrypt_round (\first + 3), r3, r4, r5, r0
    .endr
        subs    r2, r2, #8
        bne     1b
end NAME(encrypt_planes)

begin NAME(decrypt_planes)
        add     r1, r1, r2, lsl #8
1:
    .irp first, 4, 0
        decrypt_round (\first + 3), r0, r3, r4, r5
        decrypt_round (\first + 2), r3, r4, r5, r0
        decrypt_round (\first + 1), r4, r5, r0, r3
        decrypt_round (\first + 0), r5, r0, r3, r4
    .endr
        subs    r2, r2, #8
        bne     1b
end NAME(decrypt_planes)
