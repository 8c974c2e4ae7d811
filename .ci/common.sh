# Sourced by every script here: strict mode, the repository root as working directory, and helpers.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."

AARCH64=aarch64-unknown-linux-gnu
ARMV7=armv7-unknown-linux-gnueabihf
THUMB_LINUX=thumbv7neon-unknown-linux-gnueabihf
I686=i686-unknown-linux-gnu
POWERPC=powerpc-unknown-linux-gnu
BUILD_ONLY_TARGETS=(aarch64-apple-darwin x86_64-pc-windows-msvc wasm32-unknown-unknown
    x86_64-unknown-none aarch64-unknown-none-softfloat)
SOFT_ONLY='--cfg skinny_romulus_backend="soft"'
MSRV=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)

# Toolchains from conda-forge, for machines where rustup cannot download.
CONDA_RUST=${XDG_CACHE_HOME:-$HOME/.cache}/skinny-romulus/rust
CONDA_RUST_VERSION=1.95.0

CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR

fail() {
    echo "${0##*/}: $*" >&2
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
    compgen -G "$(rustc --print target-libdir --target "$1")/libcore-*" >/dev/null
}

# Usage: cross TARGET CARGO_SUBCOMMAND [ARGUMENT...]
cross() {
    local target=$1 subcommand=$2 conda=$CONDA_RUST-$CONDA_RUST_VERSION crates=core,alloc
    shift 2
    if has_target "$target"; then
        cargo "$subcommand" --target "$target" "$@"
    elif [[ -x $conda/bin/cargo ]]; then
        [[ $target != *-linux-* ]] || crates=std
        PATH=$conda/bin:$PATH RUSTC_BOOTSTRAP=1 \
            cargo "$subcommand" --target "$target" -Zbuild-std=$crates "$@"
    else
        fail "Rust has no $target target: run .ci/setup"
    fi
}
