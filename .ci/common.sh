# Sourced by every script: strict mode, the repository root as working directory, and the toolchain.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."

MSRV=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)

# Toolchains from conda-forge, for machines where rustup cannot download.
CONDA_RUST=${XDG_CACHE_HOME:-$HOME/.cache}/skinny-romulus/rust
CONDA_RUST_VERSION=1.95.0

# Another version could lay the C header out differently.
CBINDGEN_VERSION=0.29.4
CBINDGEN_ROOT=${CONDA_RUST%/*}/cbindgen-$CBINDGEN_VERSION

CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
# These only cost time here; a backtrace takes seconds under QEMU.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false RUST_BACKTRACE=0
# rustup could otherwise install a toolchain when asked whether it has it.
export RUSTUP_AUTO_INSTALL=0

fail() {
    echo "${STEP:-${0##*/}}: $*" >&2
    exit 1
}

# Prints the path of an empty directory, kept afterwards for inspection.
scratch() {
    local directory=$CARGO_TARGET_DIR/ci/$1
    rm -rf "$directory"
    mkdir -p "$directory"
    echo "$directory"
}

has_target() {
    compgen -G "$(rustc --print sysroot)/lib/rustlib/$1/lib/libcore-*" >/dev/null
}

has_rust_source() {
    [[ -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]]
}

# Whether `core` is built from source for this target even where rustup works.
is_source_only() {
    [[ $1 == avr-none || $1 == thumbv8m.base-* || $1 == my-board || $1 == *-poky-* ]]
}

# Makes the oldest supported Rust the current one.
use_msrv() {
    CONDA_RUST_VERSION=$MSRV
    if rustup which --toolchain "$MSRV" cargo &>/dev/null; then
        export RUSTUP_TOOLCHAIN=$MSRV
    else
        PATH=$CONDA_RUST-$MSRV/bin:$PATH
    fi
    [[ $(rustc --version) == "rustc $MSRV "* ]] || fail "Rust $MSRV is missing: run .ci/setup"
}

# Usage: cargo_for RUST_TARGET SUBCOMMAND [ARGUMENT...]
cargo_for() {
    local target=$1 subcommand=$2 conda=$CONDA_RUST-$CONDA_RUST_VERSION crates=core,alloc
    shift 2
    if has_target "$target"; then
        cargo "$subcommand" --target "$target" "$@"
    elif is_source_only "$target" && has_rust_source; then
        RUSTC_BOOTSTRAP=1 cargo "$subcommand" --target "$target" -Zbuild-std=core "$@"
    elif [[ -x $conda/bin/cargo ]]; then
        [[ $target != *-linux-* || $subcommand == build ]] || crates=std
        PATH=$conda/bin:$PATH RUSTC_BOOTSTRAP=1 \
            cargo "$subcommand" --target "$target" -Zbuild-std=$crates "$@"
    else
        fail "Rust has no $target target: run .ci/setup"
    fi
}

# Usage: expect_output TEXT COMMAND...
expect_output() {
    local output
    output=$("${@:2}")
    [[ $output == "$1" ]] || fail "expected '$1', got '$output'"
}
