# The checks that run the workloads of checks/. Each takes [TARGET [BUILD]].

# Usage: require_backends FILE
# Fails unless the lines of FILE begin with exactly the backends that this target must have.
require_backends() {
    local found
    found=$(cut -d ' ' -f 1 "$1" | sort -u)
    [[ $found == "$(tr , '\n' <<<"$backends" | sort)" ]] ||
        fail "$target_name $build ran on '${found//$'\n'/,}', not on '$backends'"
}

# On x86-64, no branch or address depends on a secret, apart from the verdict of a tag check.
step_memcheck() {
    matrix run_under_memcheck "$(echo x86-64:{O3,Oz,compact})" "$@"
}

run_under_memcheck() {
    local result
    [[ $target_name == x86-64 ]] || fail "valgrind runs only x86-64; use traces"
    # Valgrind hides AVX-512, which is left to single-step.
    backends=${backends#avx512,}
    # The log is shown only on failure, since the controls always fill it.
    result=$(CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER='valgrind -q --error-limit=no' \
        run_check inspect memcheck 2>"$out/log") || fail "$build: $(<"$out/log")"
    echo "$build: $result"
    [[ $result == *" on $backends" ]] || fail "expected the backends $backends"
}

TRACED=({aarch64,aarch64-sha3,armv7}:O3 {cortex-m3,cortex-m0,riscv32}:{O3,compact})

# Under QEMU, each workload runs the same instructions on the same addresses whatever its secrets
# are, and whichever byte of a forged tag is wrong.
step_traces() {
    # Without the wipes, other code is inlined.
    matrix compare_traces "${TRACED[*]} $(echo {cortex-m3,cortex-m0,riscv32}:Os+nowipe)" "$@"
}

compare_traces() {
    # The plugin needs QEMU, even for the host's own architecture.
    [[ $target_name != x86-64 ]] || { local name=$build && use_target x86-64-avx2 && use_build "$name"; }
    plugin='' run_check inspect traces >"$out/cases" 2>"$out/log" ||
        fail "$target_name $build: $(grep -v '^bracket ' "$out/log")"
    require_backends "$out/cases"
    echo -n "$target_name $build: "
    verdict traces "$out"
}

# The same for `avx512`, on the real processor.
step_single_step() {
    if host_has_avx512; then
        matrix compare_single_steps x86-64:O3 "$@"
    else
        echo "not run: $AVX512_MISSING"
    fi
}

compare_single_steps() {
    local allowed=''
    run_check inspect single-step >"$out/cases" 2>"$out/log" ||
        fail "$build: $(grep -v '^bracket ' "$out/log")"
    backends=avx512 require_backends "$out/cases"
    grep '^instructions: ' "$out/log"
    # Only Zen 5's round has an instruction that Intel does not list as independent of its data.
    [[ $core != zen5 ]] || allowed=vpermt2b
    grep -qx "unlisted: $allowed" "$out/log" ||
        fail "$build: expected '$allowed', and found $(grep '^unlisted: ' "$out/log")"
    verdict traces "$out"
}

# No secret is multiplied or divided. checks/tools/src/bin/verdict/multiplies.rs explains the two runs.
step_multiplies() {
    matrix compare_factors "${TRACED[*]}" "$@"
}

compare_factors() {
    local filter
    [[ $target != x86_64-* ]] || fail "only Arm and RISC-V instructions are decoded"
    plugin=executed=$out/executed run_check inspect multiplies >"$out/cases" 2>"$out/log" ||
        fail "$target_name $build: $(grep -v '^bracket ' "$out/log")"
    require_backends "$out/cases"
    disassemble inspect >"$out/listing"
    filter=$(verdict multiply-filter "$out")
    watch=$filter run_check inspect multiplies >"$out/cases"
    echo -n "$target_name $build: "
    verdict multiplies "$out"
}

# Each workload stays inside its buffers, and gives one result at every alignment.
step_placement() {
    matrix place_buffers "$(echo {x86-64,aarch64,armv7,cortex-m3,cortex-m0}:O3)" "$@"
}

place_buffers() {
    local control controls=(read-after read-before assume-aligned) status
    # This core cannot fence memory, but it faults on any unaligned access.
    [[ $target_name != cortex-m0 ]] || controls=(assume-aligned)
    run_check inspect placement >"$out/log" || fail "a workload failed on $target_name"
    require_backends "$out/log"
    echo "$target_name $build: $(wc -l <"$out/log") workloads"
    for control in "${controls[@]}"; do
        status=0
        run_check inspect placement "$control" &>"$out/log" || status=$?
        # A stray read must fault, and a wrong result must panic.
        case $control:$status in
        read-*:139) grep -qx "running $control" "$out/log" ;;
        assume-aligned:101) grep -q 'wrong result' "$out/log" ;;
        *) false ;;
        esac || fail "$control was not noticed on $target_name: $(<"$out/log")"
    done
}

# No workload leaves a secret on the stack or in a vector register, and batches keep to their stack.
step_residue() {
    local pairs=(
        x86-64:{O3,Oz,lto+native+other-core,compact}
        # `traces` has built these.
        "${TRACED[@]}"
        # Optimising for size leaves the most calls, and so the most frames.
        cortex-m0:Oz {armv7,cortex-m3,riscv32}:Os
    )
    matrix scan_for_residue "${pairs[*]}" "$@"
}

scan_for_residue() {
    run_check inspect residue >"$out/cases"
    require_backends "$out/cases"
    verdict residue "$out" "$target_name:$build"
}

# The ARMv7-A assembly keeps its caller's registers, and Romulus-N takes little stack there.
step_armv7_abi() {
    matrix check_armv7_abi armv7:O3 "$@"
}

check_armv7_abi() {
    run_check inspect armv7
}
