@ Turning 32 blocks into the planes of rounds.S and back, and Romulus's feedback on those planes.

#include "prelude.h"

@ Exchanges the bits of b under the mask with those of a under the mask shifted left.
.macro swap_bits a, b, shift, mask
        vshr.u8 q2, \a, #\shift
        vshl.u8 q3, \b, #\shift
        vbit    \b, q2, \mask
        vbif    \a, q3, \mask
.endm

.macro swap_nibbles a, b
        vmov    q2, \a
        vsli.8  \a, \b, #4
        vsri.8  \b, q2, #4
.endm

@ In each row at r0, bit i of a byte in vector j changes places with bit j of that byte in vector i.
.macro transpose_rows
        vmov.i8 q0, #0x55
        vmov.i8 q1, #0x33
        add     r12, r0, #512
1:      vldmdb  r12!, {d16-d31}
        swap_bits q8, q9, 1, q0
        swap_bits q10, q11, 1, q0
        swap_bits q12, q13, 1, q0
        swap_bits q14, q15, 1, q0
        swap_bits q8, q10, 2, q1
        swap_bits q9, q11, 2, q1
        swap_bits q12, q14, 2, q1
        swap_bits q13, q15, 2, q1
        swap_nibbles q8, q12
        swap_nibbles q9, q13
        swap_nibbles q10, q14
        swap_nibbles q11, q15
        vstm    r12, {d16-d31}
        cmp     r12, r0
        bne     1b
.endm

.macro each_lane instruction
    .irp lane, q0, q1, q2, q3
        \instruction {\lane}, [r1], r2
    .endr
.endm

@ Zipping the four lanes leaves their rows in this order.
.macro each_row instruction, vector
        add     r12, r0, #16 * \vector
    .irp row, q0, q2, q1, q3
        \instruction {\row}, [r12:128], r3
    .endr
.endm

.macro invert
    .irp lane, q0, q1, q2, q3
        veor    \lane, \lane, q8
    .endr
.endm

@ void f(Planes *planes, uint8_t *blocks, size_t stride, uint8_t inverted)
@ The bits of `inverted` are flipped in every byte. Storing leaves the planes scrambled.
function NAME(load_planes)
        vdup.8  q8, r3
        mov     r3, #128
    .irp vector, 0, 1, 2, 3, 4, 5, 6, 7
        each_lane vld1.8
        invert
        vzip.8  q0, q1
        vzip.8  q2, q3
        vzip.16 q0, q2
        vzip.16 q1, q3
        each_row vst1.8, \vector
    .endr
        transpose_rows
end_function NAME(load_planes)

function NAME(store_planes)
        transpose_rows
        vdup.8  q8, r3
        mov     r3, #128
    .irp vector, 0, 1, 2, 3, 4, 5, 6, 7
        each_row vld1.8, \vector
        vuzp.16 q0, q2
        vuzp.16 q1, q3
        vuzp.8  q0, q1
        vuzp.8  q2, q3
        invert
        each_lane vst1.8
    .endr
end_function NAME(store_planes)

@ Four planes of the state, s0 to s3, and those of its keystream.
.macro feed s0, s1, s2, s3, k0, k1, k2, k3
        vldm    r1, {d16-d23}
        veor    q12, q8, \k0
        veor    q13, q9, \k1
        veor    q14, q10, \k2
        veor    q15, q11, \k3
        vstm    r1, {d24-d31}
        beq     2f
        vldm    r1, {d16-d23}           @ The plaintext is the output.
2:      add     r1, r1, #64
        veor    q8, q8, \s0
        veor    q9, q9, \s1
        veor    q10, q10, \s2
        veor    q11, q11, \s3
        vstm    r0!, {d16-d23}
.endm

@ void feed_planes(Planes *state, Planes *data, bool decrypts)
@ It turns the data into its output, and adds its plaintext to the state. It knows of no inversions.
function NAME(feed_planes)
        vpush   {d8-d15}
        mov     r3, #4
1:      vldm    r0, {d0-d15}
        cmp     r2, #0
        feed    q0, q1, q2, q3, q1, q2, q3, q4
        veor    q0, q0, q7
        feed    q4, q5, q6, q7, q5, q6, q7, q0
        subs    r3, r3, #1
        bne     1b
        vpop    {d8-d15}
end_function NAME(feed_planes)

@ void replace_planes(Planes *kept, Planes *new)
@ It keeps the new planes, and leaves in their place the difference from those that were kept.
function NAME(replace_planes)
    .rept 8
        vldm    r0, {d0-d7}
        vldm    r1, {d16-d23}
        veor    q0, q0, q8
        veor    q1, q1, q9
        veor    q2, q2, q10
        veor    q3, q3, q11
        vstm    r0!, {d16-d23}
        vstm    r1!, {d0-d7}
    .endr
end_function NAME(replace_planes)
