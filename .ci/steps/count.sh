# Instruction counts on Arm, and modelled Cortex-A72 cycles, beside those of the published code.

# Usage: count [--no-model|--full-model] [TARGET [BUILD]]
step_count() {
    # llvm-mca needs minutes for the long traces, and cycles are linear in the length, so the
    # default is to extrapolate from two shorter ones. `matrix` passes this on in the environment.
    export MODELLED_SIZES=${MODELLED_SIZES-near far}
    case ${1:-} in
    --no-model) MODELLED_SIZES='' && shift ;;
    --full-model) MODELLED_SIZES=long && shift ;;
    esac
    matrix count_instructions 'aarch64:O3 armv7:O3' "$@"
}

count_instructions() {
    plugin=traces=$out run_check count >"$out/cases" 2>"$out/log" || fail "$(<"$out/log")"
    if [[ $target_name == aarch64 && $MODELLED_SIZES ]]; then
        disassemble count >"$out/listing"
        verdict mca-input "$out" $MODELLED_SIZES
        printf '%s\0' "$out"/*.s | xargs -0 -P "$(nproc)" -I {} llvm-mca-19 -mtriple=aarch64 \
            -mcpu=cortex-a72 -iterations=1 -all-views=false -summary-view -o {}.model {}
    fi
    verdict counts "$out" "$target_name" checks/published-counts.txt
}
