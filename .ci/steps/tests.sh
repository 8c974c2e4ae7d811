# The test suite, on each CPU and configuration that reaches other code.

# Usage: expect_test TEST COMMAND...
# Runs tests, and fails unless TEST was among them: Cargo accepts a filter that matches nothing.
expect_test() {
    local test=$1 log
    log=$(scratch tests)/log
    shift
    "$@" | tee "$log" | sed '/ \.\.\. ok$/d; /^$/d'
    grep -q "^test $test.* \.\.\. ok$" "$log" || fail "$test did not run"
}

# Usage: expect_backends COMMAND...
# Runs tests, one of which compares the backends that it finds with $backends.
expect_backends() {
    SKINNY_ROMULUS_EXPECT_BACKENDS=$backends expect_test backends::detection_finds "$@"
}

# The README's test command.
step_test_host() {
    # The test cannot tell by itself that build.rs has left this backend out.
    ! host_has_avx512 || { use_target x86-64 && export SKINNY_ROMULUS_EXPECT_BACKENDS=$backends; }
    expect_test backends::detection_finds cargo test
}

# The tests of the code that passes the verdicts, and of the answers that other processors must give.
step_test_checks() {
    export CARGO_PROFILE_TEST_OPT_LEVEL=0
    cargo test -q -p skinny-romulus-tools -p skinny-romulus-checks --lib --bin verdict
    expect_test known_answers:: cargo test "${BARE_METAL[@]}" --lib --features camellia,gift,legacy,saeaes
}

# The cfg leaves only `soft`. The suite runs that backend everywhere else.
step_test_soft() {
    RUSTFLAGS=$SOFT_ONLY expect_output soft cargo run -q -p skinny-romulus-checks --bin user
}

step_test_compact() {
    backends=soft RUSTFLAGS=$COMPACT \
        expect_backends cargo test -p skinny-romulus --test suite --all-features
}

# Unoptimised code, whose frames are the largest, on a small stack.
step_test_small_stack() {
    CARGO_PROFILE_TEST_OPT_LEVEL=0 expect_test small_stack::aead_fits::skinny_aead \
        cargo test -p skinny-romulus --all-features --test suite small_stack
}

# Usage: test-cross TARGET [TEST_FILTER...]
step_test_cross() {
    use_target "${1:-}"
    shift
    # The unit tests compile the library again, and only Arm's backends add to what the host has run.
    local unit_tests=()
    [[ $target != aarch64-* && $target != armv7-* ]] || unit_tests=(--lib)
    expect_backends cross test -p skinny-romulus "${unit_tests[@]}" --test suite --all-features \
        -- ${1:+backends:: "$@"}
}

# The guard on aarch64 sets DIT where the CPU has it, and leaves a CPU without it alone. The first CPU also
# has the SHA3 and AES instructions, which streams and Camellia use. This reuses what `test-cross aarch64` has built.
step_arm_extensions() {
    local pair
    use_target aarch64
    out=$(scratch arm-extensions)
    aarch64-linux-gnu-gcc -shared -fPIC checks/capabilities.c -o "$out/capabilities.so"
    export QEMU_SET_ENV=LD_PRELOAD=$out/capabilities.so
    for pair in max,sve=off:true cortex-a72:false; do
        QEMU_CPU=${pair%:*} SKINNY_ROMULUS_EXPECT_DIT=${pair#*:} expect_test backend::arch::dit:: \
            cross test -p skinny-romulus --lib --test suite --all-features -- dit:: small_stack:: stream sealed:: camellia
    done
}

# The host's test binary on emulated x86-64 CPUs, where a missing instruction raises SIGILL.
step_test_x86_models() {
    # The host has run these on the same code, and they are slow here.
    local slow=(--skip counter_passes_65536 --skip every_combination --skip every_count)
    test_x86_model x86-64-sse2 "${slow[@]}"
    test_x86_model x86-64-ssse3 "${slow[@]}"
    # These must choose the code that has just run: one has AVX but no AVX2, and the other has
    # AVX2 that the operating system cannot enable.
    test_x86_model x86-64-avx backends:: small_stack::
    test_x86_model x86-64-no-xsave backends:: small_stack::
    # Camellia has code of its own for AVX2 whose AES instructions take only 128 bits, or are missing.
    test_x86_model x86-64-no-vaes backends:: camellia
    test_x86_model x86-64-no-aes backends:: camellia
    # An old host must not leave a backend untested.
    grep -qw avx2 /proc/cpuinfo || test_x86_model x86-64-avx2
}

# Usage: test_x86_model TARGET [TEST_FILTER...]
test_x86_model() {
    use_target "$1"
    echo "--- $cpu: $backends"
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER=qemu-x86_64 \
        expect_backends cargo test --test suite -- "${@:2}"
}
