# The program `known-answers` of checks/bare-metal, on targets that cannot run the test suite.

KNOWN_ANSWERS=(-q "${BARE_METAL[@]}" --bin known-answers --features camellia,gift,legacy,saeaes)

# Usage: known-answers [wasm32|wasm32-simd128|atmega1284p [BUILD]]
step_known_answers() {
    matrix check_known_answers 'wasm32:O3 wasm32-simd128:O3 atmega1284p:Os atmega1284p:compact' "$@"
}

check_known_answers() {
    local part parts=(romulus skinny)
    case $target_name in
    atmega1284p)
        # Its flash does not hold them all at once.
        [[ +$build+ == *+compact+* ]] || parts+=(others)
        for part in "${parts[@]}"; do
            PART=$part expect_answers 'known answers ok'
        done
        # As a bootloader has it, with the assembly's tables beyond the reach of 16 bits.
        [[ +$build+ == *+compact+* ]] ||
            PART=romulus expect_answers 'known answers ok' -Clink-arg=-Wl,--section-start=.text=0x10000
        ;;
    *)
        [[ $target_name != *-simd128 ]] || rustflags+=' -Ctarget-feature=+simd128'
        expect_answers 'known answers ok'
        ;;
    esac
    PART=control expect_answers 'wrong answer'
    [[ $target == avr-none ]] || cross clippy "${KNOWN_ANSWERS[@]}" -- -D warnings
}

# The step `firmware` builds neither GIFT nor SAEAES, so on the boards their answers are checked by
# the program that `traces` has built.
step_board_answers() {
    matrix check_board_answers "$(echo {cortex-m3,cortex-m0,riscv32}:{O3,compact})" "$@"
}

check_board_answers() {
    expect_output 'known answers ok' run_check inspect answers
    echo "$target_name $build: ok"
}

# Flags can give a soft-float target vector instructions, but not the calling convention for them.
# The control is a hard-float target, on which the same program must report a vector backend.
step_soft_float() {
    matrix check_soft_float 'x86-64-softfloat:Os aarch64-softfloat:Os aarch64-hardfloat:Os' "$@"
}

check_soft_float() {
    local feature output features=(sse2 avx2)
    [[ $target == x86_64-* ]] || features=(neon)
    # No loader is there to relocate the program.
    rustflags+=' -Crelocation-model=static'
    [[ $target_name == *-hardfloat ]] || expect_answers 'known answers ok'
    for feature in "${features[@]}"; do
        # Only the backend counts here, so this is the smallest part. With these flags on x86-64, Rust
        # 1.95 miscompiles even the assignment of a [u8; 16], which then copies every other byte.
        PART=control rustflags="$rustflags -Ctarget-feature=+$feature" cross build "${KNOWN_ANSWERS[@]}"
        output=$(run_known_answers)
        expect_output "backend ${backends%%,*}" head -n 1 <<<"$output"
        echo "$target_name +$feature: ${backends%%,*}"
    done
}

# The build script cannot tell a backend from the name of a custom target, so the cfg names it.
step_custom_targets() {
    matrix check_custom_target 'my-board:Os arm-poky:Os' "$@"
}

check_custom_target() {
    local original specifications
    case $target_name in
    my-board) original=thumbv7m-none-eabi ;;
    arm-poky) original=armv7-unknown-linux-gnueabihf ;;
    *) fail "$target_name is not a custom target" ;;
    esac
    # The file is kept, since Cargo would otherwise rebuild `core` on every run.
    specifications=$CARGO_TARGET_DIR/ci/specifications
    mkdir -p "$specifications"
    [[ -s $specifications/$target.json ]] ||
        RUSTC_BOOTSTRAP=1 rustc -Zunstable-options --print target-spec-json --target "$original" \
            >"$specifications/$target.json"
    rustflags+=" -Zunstable-options --cfg skinny_romulus_backend=\"${backends%%,*}\""
    export RUST_TARGET_PATH=$specifications CC=arm-linux-gnueabihf-gcc
    # Rust adds `memcmp` and its kind by itself only where the target's name has "-none" in it.
    export CARGO_UNSTABLE_BUILD_STD_FEATURES=compiler-builtins-mem
    expect_answers 'known answers ok'
    PART=control expect_answers 'wrong answer'
}

# Usage: [PART=NAME] expect_answers LAST_LINE [RUSTC_OPTION...]
# Builds and runs the program, which must also have chosen the target's best backend.
expect_answers() {
    cross rustc "${KNOWN_ANSWERS[@]}" -- "${@:2}"
    expect_output "backend ${backends%%,*}"$'\n'"$1" run_known_answers
    echo "$target_name ${PART:-all}: $1"
}

run_known_answers() {
    local program
    program=$(image known-answers)
    case $target_name in
    wasm32*) node checks/bare-metal/src/bin/known-answers/run.mjs "$program.wasm" ;;
    atmega1284p) on_avr "$program" ;;
    x86-64-softfloat) qemu-x86_64 "$program" ;;
    aarch64-*float) qemu-aarch64 "$program" ;;
    my-board | arm-poky) qemu-arm -L /usr/arm-linux-gnueabihf "$program" ;;
    *) fail "$target_name has no way to run this program" ;;
    esac
}
