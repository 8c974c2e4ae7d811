# The library builds for every target, compiler and set of features that it promises.

# `check` would not do: SIMD code on a soft-float target fails only in code generation.
step_build_targets() {
    local name
    for name in macos windows wasm32 x86-64-softfloat aarch64-softfloat; do
        use_target $name
        # The `getrandom` feature needs an operating system.
        cross build -p skinny-romulus --no-default-features --features alloc,camellia,gift,saeaes
    done
}

# The oldest Rust that Cargo.toml promises, for each architecture with a backend.
step_build_msrv() {
    local name
    use_msrv
    for name in x86-64 aarch64 armv7; do
        use_target $name
        cross build -p skinny-romulus --all-features
    done
    use_target cortex-m3
    cross build -p skinny-romulus --no-default-features --features camellia,gift,masked,saeaes
}

# No feature, each alone, and all together.
step_features() {
    local feature features
    features=$(sed -n '/^\[features\]/,/^$/s/ = .*//p' Cargo.toml)
    [[ $features == *zeroize* ]] || fail "found no features in Cargo.toml"
    for feature in '' $features; do
        cargo check -q -p skinny-romulus --no-default-features --features "$feature"
    done
    cargo check -q -p skinny-romulus --all-features
}
