# Formatting, Clippy and rustdoc, with warnings as errors.

step_lint() {
    local manifest name variant features
    cargo fmt --all --check
    for manifest in capi fuzz examples/firmware checks/bare-metal; do
        cargo fmt --manifest-path $manifest/Cargo.toml --check
    done
    cargo check --locked -p skinny-romulus --no-default-features
    cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
    cargo clippy --locked --manifest-path fuzz/Cargo.toml --no-default-features \
        --features camellia,gift,legacy,saeaes -- -D warnings
    cargo clippy --locked --manifest-path capi/Cargo.toml --all-targets -- -D warnings
    RUSTDOCFLAGS='-D warnings' cargo doc --workspace --lib --all-features --no-deps

    # Each of these compiles code that the host does not; the last has no SIMD backend.
    use_target aarch64
    cross clippy -p skinny-romulus -p skinny-romulus-checks --all-targets --all-features -- -D warnings
    use_target armv7
    cross clippy -p skinny-romulus -p skinny-romulus-checks --lib --bins --all-features -- -D warnings
    use_target x86-64-softfloat
    cross clippy -p skinny-romulus --no-default-features --features camellia,gift,saeaes -- -D warnings

    # The step known-answers does this for the program's other platforms.
    for name in x86-64-softfloat aarch64-softfloat cortex-m3; do
        use_target $name
        cross clippy "${KNOWN_ANSWERS[@]}" -- -D warnings
    done

    # The C library's panic handler, and the size of its storage, differ with the target.
    for name in aarch64 i686 riscv32 cortex-m3; do
        use_target $name
        cross clippy --locked --manifest-path capi/Cargo.toml -- -D warnings
    done

    use_target cortex-m3
    use_build O3
    features=$(sed -n '/^\[features\]/,/^$/{/^avr/d; s/ = .*//p}' checks/bare-metal/Cargo.toml)
    board clippy --features "$features" -- -D warnings
    cross clippy -q -p skinny-romulus --no-default-features --features masked -- -D warnings

    use_target atmega1284p
    use_build Os
    cross clippy -q -p skinny-romulus --no-default-features --features camellia,gift,saeaes -- -D warnings
    board clippy --features link-n -- -D warnings

    # The masked types exist in only one of the builds below.
    features=$(grep -v masked <<<"$features")
    for variant in O3 compact; do
        for name in riscv32 cortex-m0 cortex-m3; do
            use_target $name
            use_build $variant
            cross clippy -q -p skinny-romulus --no-default-features --features camellia,gift,saeaes -- -D warnings
            # These treat the library as a dependency, and have no code of their own for the compact build.
            [[ $variant == O3 ]] || continue
            firmware clippy -- -D warnings
            board clippy --features "$features" -- -D warnings
        done
        cross clippy -q -p skinny-romulus --no-default-features -- -D warnings
        cross clippy -q -p skinny-romulus-checks --lib -- -D warnings
    done
}
