# Instruction counts and modelled cycles on Arm's application cores.

# Usage: [MODEL=CPU] [PACKETS='COUNT...'] count [--no-model|--full-model] [TARGET [BUILD]]
step_count() {
    # llvm-mca needs minutes for the long traces, and cycles are linear in the length, so the
    # default is to extrapolate from two shorter ones. `matrix` passes this on in the environment.
    export MODELLED_SIZES=${MODELLED_SIZES-short near far one ${PACKETS:-2 12 32 100}}
    case ${1:-} in
    --no-model) MODELLED_SIZES='' && shift ;;
    --full-model) MODELLED_SIZES+=' long bulk' && shift ;;
    esac
    matrix count_instructions 'aarch64:O3 aarch64-sha3:O3 armv7:O3' "$@"
}

count_instructions() {
    local model=cortex-a72
    [[ $target_name != aarch64-sha3 ]] || model=neoverse-v1
    # The batch of 100 has a limit, and so is always counted.
    plugin=traces=$out run_check count ${PACKETS:+$PACKETS 100} >"$out/cases" 2>"$out/log" || fail "$(<"$out/log")"
    disassemble count >"$out/listing"
    if [[ $target == aarch64-* && $MODELLED_SIZES ]]; then
        verdict mca-input "$out" $MODELLED_SIZES
        printf '%s\0' "$out"/*.s | xargs -0 -P "$(nproc)" -I {} llvm-mca-19 -mtriple=aarch64 -mattr=+sha3 \
            -mcpu="${MODEL:-$model}" -iterations=1 -all-views=false -summary-view -o {}.model {}
    fi
    verdict counts "$out" "$target_name" checks/count-limits.txt
}
