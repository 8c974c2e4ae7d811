// One block through the rounds of src/backend/skinny/chain/permute, with the S-box of sbox_window.rs.
// In compiled code each caller loads and spills its own constants, which costs a short message a tenth more.
//
// `.Lkeys` says where the round keys come from: 0 stored, 1 stored but with another TK2, or 2 computed,
// and stored on the way. The schedule's work is dealt out between the dependent steps of a round.
//
//   v4        the block            v8, v9    TK2's nibbles     x0  the table of pairs of rounds
//   v7        TK1                  v10, v11  TK3's nibbles     x1  the stored keys, and x2 their end
//   v3        the sum of words     v16-v23   the S-box         x3  the constants that stay in registers
//   v5, v6    a pair's keys        v24-v31   the linear layer

.macro split
        and     v0.16b, v4.16b, v22.16b
        ushr    v1.16b, v4.16b, #4
        and     v4.16b, v4.16b, v23.16b
.endm

.macro look_up
        tbl     v2.16b, {v16.16b}, v1.16b
        tbl     v0.16b, {v17.16b}, v0.16b
        tbl     v4.16b, {v20.16b, v21.16b}, v4.16b
        tbl     v1.16b, {v18.16b}, v1.16b
        add     v0.16b, v0.16b, v2.16b
        eor     v4.16b, v4.16b, v1.16b
        tbl     v0.16b, {v19.16b}, v0.16b
.endm

// In half of the rounds, the shuffle of one row has a `size` of only 8 bytes, which is faster.
.macro mix key, one_row, three_rows, size
        eor     v4.16b, v4.16b, v0.16b
        tbl     v0.\size, {v4.16b}, \one_row\().\size
        eor     v1.16b, v4.16b, \key\().16b
        tbl     v4.16b, {v4.16b}, \three_rows\().16b
        eor     v0.16b, v0.16b, v1.16b
        eor     v4.16b, v4.16b, v0.16b
.endm

// Stored keys lack the share of TK1, which only the even round has.
.macro two_rounds first, second, third, fourth, size
    .if .Lkeys == 0
        ldr     q12, [x0], #128
        ldp     q5, q6, [x1], #32
    .elseif .Lkeys == 1
        ld1     {v12.16b-v15.16b}, [x0], x3
        ldp     q5, q6, [x1], #32
    .else
        ld1     {v12.16b-v15.16b}, [x0], #64
        ldp     q5, q6, [x0], #32
    .endif
        split
    .if .Lkeys == 2
        tbl     v3.16b, {v3.16b}, v12.16b
    .endif
    .if .Lkeys == 1
        tbl     v12.16b, {v3.16b}, v12.16b
    .else
        tbl     v12.16b, {v7.16b}, v12.16b
    .endif
        look_up
    .if .Lkeys == 2
        eor     v5.16b, v5.16b, v3.16b
    .endif
    .if .Lkeys >= 1
        tbl     v14.16b, {v14.16b}, v8.16b
        tbl     v15.16b, {v15.16b}, v9.16b
    .endif
        eor     v12.16b, v12.16b, v5.16b
        mix     v12, \first, \second, \size
    .if .Lkeys >= 1
        eor     v3.16b, v14.16b, v15.16b
    .endif
    .if .Lkeys == 2
        ldp     q14, q15, [x0], #32
    .endif
        split
    .if .Lkeys == 1
        eor     v3.16b, v3.16b, v7.16b
    .elseif .Lkeys == 2
        tbl     v14.16b, {v14.16b}, v10.16b
        tbl     v15.16b, {v15.16b}, v11.16b
        eor     v3.16b, v3.16b, v14.16b
        eor     v3.16b, v3.16b, v15.16b
    .endif
    .if .Lkeys >= 1
        tbl     v13.16b, {v3.16b}, v13.16b
    .endif
        look_up
    .if .Lkeys >= 1
        eor     v6.16b, v6.16b, v13.16b
    .endif
    .if .Lkeys == 2
        stp     q5, q6, [x1], #32
    .endif
        mix     v6, \third, \fourth, \size
.endm

        ld1     {v16.16b-v19.16b}, [x3], #64
        ld1     {v20.16b-v23.16b}, [x3], #64
        ld1     {v24.16b-v27.16b}, [x3], #64
        ld1     {v28.16b-v31.16b}, [x3]
    .if .Lkeys >= 1
        ushr    v9.16b, v0.16b, #4
        and     v8.16b, v0.16b, v22.16b
    .endif
    .if .Lkeys == 1
        eor     v3.16b, v0.16b, v7.16b
        mov     x3, #128
    .elseif .Lkeys == 2
        ushr    v11.16b, v1.16b, #4
        and     v10.16b, v1.16b, v22.16b
        eor     v3.16b, v0.16b, v1.16b
    .endif
2:
    .rept 2
        two_rounds v24, v25, v26, v27, 16b
        two_rounds v28, v29, v30, v31, 8b
    .endr
        cmp     x1, x2
        b.ne    2b

// LLVM judges whether a branch reaches across this text by counting its lines and its `.space`.
.if 0
        .space  512
.endif

// This text stands in the program several times.
.irp name, split, look_up, mix, two_rounds
        .purgem \name
.endr
