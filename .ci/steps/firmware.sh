# The firmware example on emulated boards, and what the library costs there.

# Runs the sensor on every board with an update from the host, and opens its packets and logs there.
# The builds that `board-answers` lacks also check the known answers of Romulus and SKINNY.
step_firmware() {
    local pair output outputs=
    out=$(scratch firmware)
    head -c 102403 /dev/urandom >"$out/image"
    # These two Cargo commands name no package, so that they reuse what test-host has built.
    cargo run -q --profile test --example seal_update -- 2 "$out/image" "$out/update"
    cp "$out/update" "$out/altered"
    printf 'sixteen new ones' | dd of="$out/altered" bs=1 seek=100000 conv=notrunc status=none
    # This cut is between two runs, where every byte that has come is authentic.
    head -c $((70 + 3 * (12 + 128 * (256 + 16)))) "$out/update" >"$out/truncated"
    for pair in cortex-m3:O3 cortex-m4:Os cortex-m0:Os riscv32:O3 {cortex-m3,cortex-m0,riscv32}:compact; do
        use_target "${pair%:*}"
        use_build "${pair#*:}"
        output=$out/$target_name-$build outputs+=${outputs:+:}$output
        refuses_update altered Altered
        refuses_update truncated Truncated
        firmware run -- -append "$out/update $output.image" >"$output" || fail "$pair failed"
        grep -qx 'update installed, version 2' "$output" && cmp "$out/image" "$output.image" ||
            fail "$pair installed another image"
        grep -qx "backend $backends" "$output" || fail "$pair did not use $backends"
        [[ $build != Os ]] || expect_output "backend $backends"$'\nknown answers ok' board run --bin known-answers
        echo "$pair: ok"
    done

    use_target cortex-m33
    use_build O3
    firmware build --bin sensor
    board build --bin known-answers
    disassemble known-answers >"$out/listing"
    build_footprint cofb
    disassemble footprint >>"$out/listing"
    verdict assembly "$out" 5
    use_target cortex-m23
    use_build Os
    board build --bin known-answers
    disassemble known-answers >"$out/listing"
    verdict assembly "$out" 3

    SKINNY_ROMULUS_FIRMWARE_OUTPUTS=$outputs expect_test packets_and_logs_from_the_firmware_open \
        cargo test --test firmware -- --include-ignored
}

# Usage: refuses_update FILE CAUSE
# The damage is near the end, so the spare slot has been written but must not be bootable.
refuses_update() {
    ! firmware run -- -append "$out/$1 $output.image" >"$output" &&
        grep -q "^update refused Stream($2" "$output" && [[ -s $output.image.spare && ! -e $output.image ]] ||
        fail "$pair did not refuse the $1 update"
    rm "$output.image.spare"
}

BUDGETS=checks/firmware-budgets.txt

# Usage: firmware-budgets [TARGET [BUILD]]
# Measures each target and build that has a budget.
step_firmware_budgets() {
    matrix check_budgets "$(verdict budgeted $BUDGETS | cut -d / -f 1 | sort -u)" "$@"
}

check_budgets() {
    measure_footprint nothing "$out/nothing.size"
    [[ $target != avr-none ]] || { check_avr_budgets; return; }
    ! grep -q "^$target_name:$build/counter " $BUDGETS || check_counter_budget
    if grep -q "^$target_name:$build/sealer " $BUDGETS; then
        check_stream_budgets sealer
        check_stream_budgets opener
        grep -q "^$target_name:$build " $BUDGETS || return 0
    fi
    check_message_budgets
}

check_avr_budgets() {
    measure_footprint n "$out/n.size"
    board build --bin measure-avr
    on_avr "$(image measure-avr)" >"$out/log"
    [[ $(tail -n 1 "$out/log") == done ]] || fail "$build: $(<"$out/log")"
    grep -v '^bracket \|^done' "$out/log" >"$out/cases"
    verdict budgets "$out" "$target_name:$build" $BUDGETS
}

# Usage: check_stream_budgets sealer|opener
check_stream_budgets() {
    local figures=$out/$1
    mkdir "$figures"
    cp "$out/nothing.size" "$figures"
    measure_footprint "$1" "$figures/n.size"
    check_stream_symbols "$(image footprint)"
    with=streams plugin='' run_check measure "$1" >"$figures/cases" 2>"$figures/log" ||
        fail "$(<"$figures/log")"
    verdict budgets "$figures" "$target_name:$build/$1" $BUDGETS
}

# Only its size is measured, and `verdict` refuses figures without a run.
check_counter_budget() {
    local name=$target_name:$build/counter flash limit
    measure_footprint counter "$out/counter.size"
    flash=$(awk 'FNR == 2 { growth = $1 + $2 - growth } END { print growth }' "$out"/{nothing,counter}.size)
    limit=$(awk -v name="$name" '$1 == name { print $4 }' $BUDGETS)
    echo "$name flash $flash of $limit"
    ((flash <= limit)) || fail "$name is over its budget"
}

# Usage: list_symbols IMAGE
# The members' streams are dropped alike, so the compiler keeps one such function under any one's name.
list_symbols() {
    llvm-nm-19 -C "$1" | grep -v 'drop_in_place.*stream' >"$out/symbols"
}

# Usage: check_stream_symbols IMAGE
check_stream_symbols() {
    list_symbols "$1"
    ! grep -E 'romulus::[mt]::|Romulus[MT]|core::fmt|ldivmod|div(mod)?[dt]i[34]' "$out/symbols" ||
        fail "a stream of Romulus-N links another member, formatting or a 64-bit division"
}

check_message_budgets() {
    measure_footprint n "$out/n.size"
    ! grep -q "^$target_name:$build  *all " $BUDGETS || measure_footprint all "$out/all.size"
    plugin='' run_check measure >"$out/cases" 2>"$out/log" || fail "$(<"$out/log")"
    if grep -q "^$target_name:$build  *COFB " $BUDGETS; then
        measure_footprint cofb "$out/cofb.size"
        with=gift plugin='' run_check measure >>"$out/cases" 2>>"$out/log" || fail "$(<"$out/log")"
    fi
    run_check caller >"$out/caller"
    verdict budgets "$out" "$target_name:$build" $BUDGETS
}

# Usage: measure_footprint CONTENTS FILE
measure_footprint() {
    build_footprint "$1"
    llvm-size-19 "$(image footprint)" >"$2"
}

# Usage: build_footprint nothing|n|all|cofb|sealer|opener|counter|panic[,FEATURE]
build_footprint() {
    local features=link-$1
    [[ $1 != nothing ]] || features=
    board build --bin footprint --features "$features"
}

# Usage: no-panics [TARGET [BUILD]]
# The footprint image links only if it cannot panic.
step_no_panics() {
    matrix build_footprint_without_panics \
        "$(echo {cortex-m3,cortex-m0,riscv32}:{O3,Os,compact} cortex-m3:Os+nowipe)" "$@"
}

build_footprint_without_panics() {
    # With the same features of the library in both, it is compiled only once.
    build_footprint all,link-camellia,link-gift,link-sealer,link-opener,link-counter
    ! build_footprint panic,camellia,gift,link-counter 2>"$out/control" &&
        grep -q 'undefined symbol: a_panic_path_is_linked' "$out/control" ||
        fail "an image that can panic was not noticed"
    echo "$target_name $build: ok"
}
