# The firmware example on emulated boards, and what the library costs there.

# Runs the sensor on every board with an update from the host, and opens its packets there.
# Each board also checks the known answers of Romulus and SKINNY, with the sensor's build.
step_firmware() {
    local pair output digest outputs=
    out=$(scratch firmware)
    head -c 102403 /dev/urandom >"$out/image"
    # These two Cargo commands name no package, so that they reuse what test-host has built.
    digest=$(cargo run -q --profile test --example seal_update -- 2 "$out/image" "$out/update")
    cp "$out/update" "$out/altered"
    printf 'sixteen new ones' | dd of="$out/altered" bs=1 seek=100000 conv=notrunc status=none
    for pair in cortex-m3:O3 cortex-m4:Os cortex-m0:Os riscv32:O3 {cortex-m3,cortex-m0,riscv32}:compact; do
        use_target "${pair%:*}"
        use_build "${pair#*:}"
        output=$out/$target_name-$build outputs+=${outputs:+:}$output
        ! firmware run -- -append "$out/altered $output.image" >"$output" &&
            grep -qx 'update refused Altered' "$output" && [[ ! -e $output.image ]] ||
            fail "$pair did not refuse an altered update"
        firmware run -- -append "$out/update $output.image" >"$output" || fail "$pair failed"
        grep -qx "update installed $digest" "$output" && cmp "$out/image" "$output.image" ||
            fail "$pair installed another image"
        grep -qx "backend $backends" "$output" || fail "$pair did not use $backends"
        expect_output "backend $backends"$'\nknown answers ok' board run --bin known-answers
        echo "$pair: ok"
    done

    use_target cortex-m33
    use_build O3
    firmware build --bin sensor
    board build --bin known-answers
    disassemble known-answers >"$out/listing"
    build_footprint cofb
    disassemble footprint >>"$out/listing"
    verdict assembly "$out"

    SKINNY_ROMULUS_FIRMWARE_OUTPUTS=$outputs expect_test packets_from_the_firmware_open \
        cargo test --test firmware -- --include-ignored
}

BUDGETS=checks/firmware-budgets.txt

# Usage: firmware-budgets [TARGET [BUILD]]
# Measures each target and build that has a budget.
step_firmware_budgets() {
    matrix check_budgets "$(verdict budgeted $BUDGETS)" "$@"
}

check_budgets() {
    local linked
    for linked in nothing n all; do
        build_footprint $linked
        llvm-size-19 "$(image footprint)" >"$out/$linked.size"
    done
    plugin='' run_check measure >"$out/cases" 2>"$out/log" || fail "$(<"$out/log")"
    if grep -q "^$target_name:$build  *COFB " $BUDGETS; then
        build_footprint cofb
        llvm-size-19 "$(image footprint)" >"$out/cofb.size"
        with=gift plugin='' run_check measure >>"$out/cases" 2>>"$out/log" || fail "$(<"$out/log")"
    fi
    run_check caller >"$out/caller"
    verdict budgets "$out" "$target_name:$build" $BUDGETS
}

# Usage: build_footprint nothing|n|all|cofb|panic[,FEATURE]
build_footprint() {
    local features=link-$1
    [[ $1 != nothing ]] || features=
    board build --bin footprint --features "$features"
}

# Usage: no-panics [TARGET [BUILD]]
# The footprint image links only if it cannot panic.
step_no_panics() {
    matrix build_footprint_without_panics \
        "$(echo {cortex-m3,cortex-m0,riscv32}:{O3,Os,compact}{,+nowipe})" "$@"
}

build_footprint_without_panics() {
    # With the same features of the library in both, it is compiled only once.
    build_footprint all,link-gift
    ! build_footprint panic,gift 2>"$out/control" &&
        grep -q 'undefined symbol: a_panic_path_is_linked' "$out/control" ||
        fail "an image that can panic was not noticed"
    echo "$target_name $build: ok"
}
