@ All else that is done to shares: moving them, expanding them, and recombining what is public.
@ It follows masked_block.s, and keeps the rules that are given there.
@
@ Only two instructions recombine shares. Each has a label, by which the simulator finds it.

.macro sr_label name
\name:
.endm

.macro sr_call name
    bl      \name
.endm

@ masked_add(share, addend, distance): share ^= addend, with each word rotated right by the
@ distance. The addend need not be aligned.
sr_named sr_function, masked_add
    push    {{r4, lr}}
    .irp at, 0, 4, 8, 12
        ldr     r3, [r1, #\at]
        ldr     r4, [r0, #\at]
        rors    r3, r3, r2
        eors    r4, r4, r3
        str     r4, [r0, #\at]
    .endr
    sr_clear
    pop     {{r4, pc}}
sr_named sr_end, masked_add

@ The schedule is linear, so the routines of schedule.s serve for one share at a time. They keep
@ none of TK3 on the stack, but they do leave some in registers.
.irp routine, expand, add_tk1
    sr_named sr_function, masked_\routine
        push    {{r4, lr}}
        sr_named sr_call, \routine
        movs    r0, #0
        sr_clear
        pop     {{r4, pc}}
    sr_named sr_end, masked_\routine
.endr

@ masked_reveal(shares, bits, out): the state's first bits, up to 128, followed by zeros. The rest
@ is cut from each share before they meet.
sr_named sr_function, masked_reveal
    push    {{r4-r6, lr}}
    mov     lr, #-1
    add     r12, r0, #16
1:  lsl     r5, lr, r1
    ldr     r6, [r0, #16]
    ldr     r3, [r0], #4
    bic     r6, r6, r5, ror #24
    bics    r3, r3, r5
sr_named sr_label, masked_public_word
    eor     r4, r3, r6, ror #8
    str     r4, [r2], #4
    subs    r1, #32
    usat    r1, #8, r1
    cmp     r0, r12
    bne     1b
    sr_clear
    pop     {{r4-r6, pc}}
sr_named sr_end, masked_reveal

@ masked_any(shares, random word): all ones if the state has any bit set, or else zero. It ORs the
@ four words, and then the result with its own rotations until every bit is the answer.
@
@ r1, r5 the OR so far   r2, r6 its next input   r3, r8 the gate's target   r10 a spare mask
sr_named sr_function, masked_any
    push    {{r4-r6, r8, r10, r11, lr}}
    mov     r4, r0
    mov     r10, r1
    mov     r11, #-1
    ldr     r1, [r4]
    ldr     r5, [r4, #16]
    .irp at, 4, 8, 12
        ldr     r2, [r4, #\at]
        ldr     r6, [r4, #(\at + 16)]
        bl      2f
    .endr
    movs    r4, #16
1:  ror     r2, r1, r4
    ror     r6, r5, r4
    bl      2f
    lsrs    r4, r4, #1
    bne     1b
    movs    r0, #0
    orrs    r0, r0, r0
sr_named sr_label, masked_public_verdict
    eor     r0, r1, r5, ror #8
    sr_clear
    pop     {{r4-r6, r8, r10, r11, pc}}

@ An OR is a NOR gate whose target starts as all ones. The target needs a mask that is independent
@ of both inputs. A share of the input is such a mask for the step after this one.
2:  mvn     r3, r10
    ror     r8, r10, #24
    mov     r10, r1
    sr_gates r1, r5, 0, r3, r8, r2, r6, 0
    mov     r1, r3
    mov     r5, r8
    bx      lr
sr_named sr_end, masked_any

.irp name, sr_label, sr_call, sr_op, sr_half_gate, sr_gates, sr_clear
    .purgem \name
.endr
