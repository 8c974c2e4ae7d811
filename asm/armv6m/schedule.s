@ The schedule of src/backend/skinny/chain/cell_keys.rs, in Thumb-1. `sources` is
@ that file's table, which has for each of 16 rounds the cells of the half that it takes.

@ Picks a row of a key into `row`, from the eight cells at `cells`. r3 points to the round's sources.
.macro sr_gather row, first, cells
    ldrb    r6, [r3, #(\first + 3)]
    ldrb    \row, [\cells, r6]
    .irp column, 2, 1, 0
        ldrb    r6, [r3, #(\first + \column)]
        lsls    \row, \row, #8
        ldrb    r6, [\cells, r6]
        orrs    \row, r6
    .endr
.endm

@ These step the LFSRs on a row. r6 has 1 in every byte.
.macro sr_lfsr2 row
    lsls    r1, \row, #2
    eors    r1, \row
    lsrs    r1, r1, #7
    ands    r1, r6
    lsls    \row, \row, #1
    bics    \row, r6
    orrs    \row, r1
.endm

.macro sr_lfsr3 row
    lsrs    r1, \row, #6
    eors    r1, \row
    ands    r1, r6
    lsls    r1, r1, #7
    bics    \row, r6
    lsrs    \row, \row, #1
    orrs    \row, r1
.endm

@ expand(keys, end of keys, tweakey, base)
@
@ It first writes the sum of the words' halves for every round, and then permutes each where it lies.
sr_named sr_function, expand
    push    {{r0, r2-r6, lr}}
    mov     r4, r8
    push    {{r4}}
    mov     r8, r1
    ldr     r6, 6f
    @ One pass for the even rounds and one for the odd, whose half is stepped first.
    movs    r1, #0
1:  ldr     r0, [sp, #4]
    adds    r0, r1
    ldr     r5, [sp, #8]
    adds    r5, r1
    ldm     r5!, {{r2, r3}}
    mov     r12, r2
    mov     lr, r3
    ldr     r2, [r5, #8]
    ldr     r3, [r5, #12]
    ldr     r4, [r5, #24]
    ldr     r5, [r5, #28]
    cmp     r1, #0
    beq     3f
2:  sr_lfsr2 r2
    sr_lfsr2 r3
    sr_lfsr3 r4
    sr_lfsr3 r5
3:  mov     r1, r12
    eors    r1, r2
    eors    r1, r4
    str     r1, [r0]
    mov     r1, lr
    eors    r1, r3
    eors    r1, r5
    str     r1, [r0, #4]
    adds    r0, #16
    cmp     r0, r8
    blo     2b
    bhi     4f
    movs    r1, #8
    b       1b

4:  ldr     r0, [sp, #4]
    ldr     r1, [sp, #12]
    ldr     r3, 7f
    movs    r2, #128
    adds    r2, r3
    mov     r12, r2
5:  sr_gather r4, 0, r0
    sr_gather r5, 4, r0
    ldm     r1!, {{r2, r6}}
    eors    r4, r2
    eors    r5, r6
    stm     r0!, {{r4, r5}}
    adds    r3, #8
    cmp     r3, r12
    bne     8f
    subs    r3, #128
8:  cmp     r0, r8
    bne     5b
    pop     {{r4}}
    mov     r8, r4
    pop     {{r0, r2-r6, pc}}
    .p2align 2
6:  .word   0x01010101
7:  .word   {sources}
sr_named sr_end, expand

@ add_tk1(keys, end of keys, row 0, row 1). A share serves every sixteenth round.
sr_named sr_function, add_tk1
    push    {{r2-r6, lr}}
    mov     r12, r1
    ldr     r3, 3f
    movs    r2, #128
    adds    r2, r3
    mov     lr, r2
1:  mov     r1, sp
    sr_gather r4, 0, r1
    sr_gather r5, 4, r1
    movs    r1, r0
2:  ldm     r1!, {{r2, r6}}
    eors    r2, r4
    eors    r6, r5
    subs    r1, #8
    stm     r1!, {{r2, r6}}
    adds    r1, #120
    cmp     r1, r12
    blo     2b
    adds    r0, #16
    adds    r3, #16
    cmp     r3, lr
    bne     1b
    pop     {{r2-r6, pc}}
    .p2align 2
3:  .word   {sources}
sr_named sr_end, add_tk1

.irp name, sr_gather, sr_lfsr2, sr_lfsr3
    .purgem \name
.endr
