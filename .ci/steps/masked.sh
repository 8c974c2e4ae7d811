# The masked types: on an emulated board, and in the leakage simulator of checks/tools.

MASKED_BUDGETS=checks/masked-budgets.txt
LEAKAGE=(-p skinny-romulus-tools --bin leakage --features leakage --locked)

# Usage: masked [TARGET [BUILD]]
# They agree with the unmasked types, run in constant time, keep to their budgets and do not leak.
step_masked() {
    matrix check_masked "$(verdict budgeted $MASKED_BUDGETS)" "$@"
}

check_masked() {
    local member
    run_check masked compare
    run_check masked residue
    plugin='' run_check masked traces >"$out/cases" 2>"$out/log" || fail "$(<"$out/log")"
    verdict traces "$out"

    # These images link only if they cannot panic.
    build_footprint nothing
    llvm-size-19 "$(image footprint)" >"$out/nothing.size"
    for member in n t; do
        build_footprint masked-$member
        llvm-size-19 "$(image footprint)" >"$out/$member.size"
    done
    plugin='' run_check masked measure >"$out/cases" 2>"$out/log" || fail "$(<"$out/log")"
    ! grep -q "^$target_name:$build " $MASKED_BUDGETS ||
        verdict budgets "$out" "$target_name:$build" $MASKED_BUDGETS

    cargo test -q --release "${LEAKAGE[@]}"
    simulate_leakage 200
}

# Usage: leakage TARGET BUILD TRACES [FILTER...]
# The simulation alone, for as long as you like.
step_leakage() {
    (($# >= 3)) || fail "expected a target, a build and a number of traces"
    use_target "$1"
    use_build "$2"
    out=$(scratch "$STEP/$target_name-$build")
    simulate_leakage "${@:3}"
}

simulate_leakage() {
    board build --bin leakage --features masked
    llvm-objcopy-19 -O binary "$(image leakage)" "$out/flash"
    disassemble leakage >"$out/listing"
    sed -n '/<skinny_romulus_.*_masked_.*>:$/,/^$/p' "$out/listing" >"$out/routines"
    grep -q masked_encrypt "$out/routines" && ! grep -Ew 'r7|r9' "$out/routines" ||
        fail "the masked routines are missing, or use a reserved register"
    cargo run -q --release "${LEAKAGE[@]}" -- "$out/flash" "$out/listing" "$@"
}
