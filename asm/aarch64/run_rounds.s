// The 40 bitsliced rounds of a stream's run, as in src/backend/skinny/bitsliced/round.rs. The state has
// as many planes as there are registers, and a compiler spends a quarter of its instructions on spills.
//
// Here the rows a, c and d stay in the banks v0-v7, v8-v15 and v16-v23, and row b is in memory. The bank
// v24-v31 takes what passes by. `.Lsha3` says whether to use `bcax` and `eor3`. Neoverse cores have a single
// unit for those, so a round has only 12: with all 20 that fit, V1's model is slower than with none.
//
//   x0  the state, then room for as much again    x2  the odd rounds' keys, as planes
//   x1  the even rounds' keys, a word a plane     x3  the shuffles that turn a row by one and three columns

// y = x ^ (a & !b), and beside it z = w ^ (c `op` d).
.macro two_gates y, x, a, b, z, w, op, c, d, t, u, fuses=0
    .if \fuses
        \op     v\u\().16b, v\c\().16b, v\d\().16b
        bcax    v\y\().16b, v\x\().16b, v\a\().16b, v\b\().16b
    .else
        bic     v\t\().16b, v\a\().16b, v\b\().16b
        \op     v\u\().16b, v\c\().16b, v\d\().16b
        eor     v\y\().16b, v\x\().16b, v\t\().16b
    .endif
        eor     v\z\().16b, v\w\().16b, v\u\().16b
.endm

// The scratch registers t and u may be y4 and y0.
.macro substitute x0, x1, x2, x3, x4, x5, x6, x7, y0, y1, y2, y3, y4, y5, y6, y7, t, u
        two_gates \y6, \x4, \x7, \x6, \y5, \x0, and, \x3, \x2, \t, \u, .Lsha3
        two_gates \y2, \x6, \x2, \x1, \y7, \x5, orr, \y6, \y5, \t, \u
        two_gates \y3, \x1, \x3, \y5, \y1, \x7, orr, \y7, \y2, \t, \u
        orr     v\t\().16b, v\y7\().16b, v\y6\().16b
        orr     v\u\().16b, v\y1\().16b, v\y3\().16b
        eor     v\y4\().16b, v\x3\().16b, v\t\().16b
        eor     v\y0\().16b, v\x2\().16b, v\u\().16b
.endm

// Runs `step` on each plane. It is given the registers of the banks in order, and then those in which
// a substitution in place leaves the plane, in the first bank and in the last.
.macro each_plane step
        \step   0, 8, 16, 24, 2, 26
        \step   1, 9, 17, 25, 7, 31
        \step   2, 10, 18, 26, 6, 30
        \step   3, 11, 19, 27, 1, 25
        \step   4, 12, 20, 28, 3, 27
        \step   5, 13, 21, 29, 0, 24
        \step   6, 14, 22, 30, 4, 28
        \step   7, 15, 23, 31, 5, 29
.endm

.macro add_a_to_key a, c, d, w, substituted_a, substituted_w
        eor     v\w\().16b, v\w\().16b, v\substituted_a\().16b
.endm

.macro add_w_to_d a, c, d, w, substituted_a, substituted_w
        eor     v\d\().16b, v\d\().16b, v\w\().16b
.endm

.macro add_w_to_a a, c, d, w, substituted_a, substituted_w
        eor     v\a\().16b, v\a\().16b, v\w\().16b
.endm

.macro add_d_to_a a, c, d, w, substituted_a, substituted_w
        eor     v\a\().16b, v\a\().16b, v\d\().16b
.endm

// In these two the shuffle lies in the register that is written last.
.macro turn_d_into_c a, c, d, w, substituted_a, substituted_w
        tbl     v\c\().16b, {v\d\().16b}, v15.16b
.endm

.macro turn_d_into_w a, c, d, w, substituted_a, substituted_w
        tbl     v\w\().16b, {v\d\().16b}, v31.16b
.endm

.macro half_turn_d_into_c a, c, d, w, substituted_a, substituted_w
        rev32   v\c\().8h, v\d\().8h
.endm

.macro half_turn_c a, c, d, w, substituted_a, substituted_w
        rev32   v\c\().8h, v\c\().8h
.endm

.macro load_key odd, first, last
    .if \odd
        ld1     {v\first\().16b-v\last\().16b}, [x2], #64
    .else
        ld4r    {v\first\().4s-v\last\().4s}, [x1], #16
    .endif
.endm

.macro add_two c, b, key
    .if .Lsha3
        eor3    v\c\().16b, v\c\().16b, v\b\().16b, v\key\().16b
    .else
        eor     v\key\().16b, v\key\().16b, v\b\().16b
        eor     v\c\().16b, v\c\().16b, v\key\().16b
    .endif
.endm

// Turns the rows (a, b, c, d) into (a ^ c ^ d, a, b ^ c, a ^ c). The third row's constant, a 2 in its first
// cell, inverts one `column` of plane 1. Row b comes from two halves in memory, and goes to two others.
.macro one_round odd, column, from_low, from_high, to_low, to_high
        substitute 0, 1, 2, 3, 4, 5, 6, 7, 2, 7, 6, 1, 3, 0, 4, 5, 30, 31
        load_key \odd, 24, 27
        load_key \odd, 28, 31
        each_plane add_a_to_key
        st1     {v24.16b-v27.16b}, [\to_low]
        st1     {v28.16b-v31.16b}, [\to_high]

        substitute 16, 17, 18, 19, 20, 21, 22, 23, 0, 1, 2, 3, 4, 5, 6, 7, 4, 0
        substitute 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 20, 16
        movi    v8.4s, #0xff, lsl #(8 * \column)
        eor     v17.16b, v17.16b, v8.16b
    .if \odd
        each_plane half_turn_d_into_c
        each_plane add_w_to_d
        each_plane add_d_to_a
    .else
        ldr     q15, [x3, #16]
        each_plane turn_d_into_c
        each_plane add_w_to_d
        ldr     q31, [x3]
        each_plane turn_d_into_w
        each_plane add_w_to_a
    .endif

        // Half of the new row a makes room for the second row's key.
        st1     {v0.16b-v3.16b}, [x8]
        ld1     {v24.16b-v27.16b}, [\from_low]
        ld1     {v28.16b-v31.16b}, [\from_high]
        substitute 24, 25, 26, 27, 28, 29, 30, 31, 26, 31, 30, 25, 27, 24, 28, 29, 0, 1
        load_key \odd, 0, 3
        add_two 8, 26, 0
        add_two 9, 31, 1
        add_two 10, 30, 2
        add_two 11, 25, 3
        load_key \odd, 0, 3
        add_two 12, 27, 0
        add_two 13, 24, 1
        add_two 14, 28, 2
        add_two 15, 29, 3
        ld1     {v0.16b-v3.16b}, [x8]
.endm

.macro two_rounds even_column, odd_column
        one_round 0, \even_column, x4, x5, x6, x7
        // The table of words has room for the odd rounds too.
        add     x1, x1, #64
        one_round 1, \odd_column, x6, x7, x4, x5
.endm

.macro resident_rows instruction
        mov     x9, x0
        \instruction {v0.16b-v3.16b}, [x9], #64
        \instruction {v4.16b-v7.16b}, [x9], #64
        add     x9, x9, #128
        \instruction {v8.16b-v11.16b}, [x9], #64
        \instruction {v12.16b-v15.16b}, [x9], #64
        \instruction {v16.16b-v19.16b}, [x9], #64
        \instruction {v20.16b-v23.16b}, [x9]
.endm

        add     x4, x0, #128
        add     x5, x0, #192
        add     x6, x0, #512
        add     x7, x0, #576
        add     x8, x0, #640
        resident_rows ld1
        // The third row lags by two columns when round 0 begins.
        each_plane half_turn_c
        mov     x9, #5
2:      two_rounds 2, 3
        two_rounds 3, 0
        two_rounds 0, 1
        two_rounds 1, 2
        subs    x9, x9, #1
        b.ne    2b
        each_plane half_turn_c
        resident_rows st1

// This text stands in the program twice.
.irp name, two_gates, substitute, each_plane, add_a_to_key, add_w_to_d, add_w_to_a, add_d_to_a
        .purgem \name
.endr
.irp name, turn_d_into_c, turn_d_into_w, half_turn_d_into_c, half_turn_c, load_key, add_two, one_round
        .purgem \name
.endr
        .purgem two_rounds
        .purgem resident_rows
