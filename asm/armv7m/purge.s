@ Macros outlive a `global_asm!`, and another version of the crate may define them again.

.irp name, sr_named, sr_function, sr_end, sr_eor_rol, sr_swap_bits, sr_slice, sr_unslice, sr_layout, sr_add_row, sr_mix
    .purgem \name
.endr
