# Sourced by every script here: strict mode, the repository root as working directory, and helpers.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."

AARCH64=aarch64-unknown-linux-gnu
ARMV7=armv7-unknown-linux-gnueabihf
THUMB_LINUX=thumbv7neon-unknown-linux-gnueabihf
I686=i686-unknown-linux-gnu
POWERPC=powerpc-unknown-linux-gnu
CORTEX_M0=thumbv6m-none-eabi
CORTEX_M3=thumbv7m-none-eabi
CORTEX_M4=thumbv7em-none-eabihf
CORTEX_M33=thumbv8m.main-none-eabihf
RISCV32=riscv32imac-unknown-none-elf
BUILD_ONLY_TARGETS=(aarch64-apple-darwin x86_64-pc-windows-msvc wasm32-unknown-unknown
    x86_64-unknown-none aarch64-unknown-none-softfloat)
SOFT_ONLY='--cfg skinny_romulus_backend="soft"'
COMPACT='--cfg skinny_romulus_compact'
STATIC='-Ctarget-feature=+crt-static -Crelocation-model=static'
MSRV=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)

# Toolchains from conda-forge, for machines where rustup cannot download.
CONDA_RUST=${XDG_CACHE_HOME:-$HOME/.cache}/skinny-romulus/rust
CONDA_RUST_VERSION=1.95.0

CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
# These only cost time here; a backtrace takes seconds under QEMU.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false RUST_BACKTRACE=0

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

# rustup could otherwise install a toolchain when asked whether it has it.
export RUSTUP_AUTO_INSTALL=0

has_target() {
    compgen -G "$(rustc --print target-libdir --target "$1")/libcore-*" >/dev/null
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

# Usage: cross TARGET CARGO_SUBCOMMAND [ARGUMENT...]
cross() {
    local target=$1 subcommand=$2 conda=$CONDA_RUST-$CONDA_RUST_VERSION crates=core,alloc
    shift 2
    if has_target "$target"; then
        cargo "$subcommand" --target "$target" "$@"
    elif [[ -x $conda/bin/cargo ]]; then
        [[ $target != *-linux-* || $subcommand == build ]] || crates=std
        PATH=$conda/bin:$PATH RUSTC_BOOTSTRAP=1 \
            cargo "$subcommand" --target "$target" -Zbuild-std=$crates "$@"
    else
        fail "Rust has no $target target: run .ci/setup"
    fi
}

# Usage: expect_test TEST COMMAND...
# Runs tests, and fails unless TEST was among them: Cargo accepts a filter that matches nothing.
expect_test() {
    local test=$1 log
    log=$(scratch tests)/log
    shift
    "$@" | tee "$log" | sed '/ \.\.\. ok$/d; /^$/d'
    grep -q "^test $test.* \.\.\. ok$" "$log" || fail "$test did not run"
}

# Usage: expect_backends NAME[,NAME...] COMMAND...
expect_backends() {
    SKINNY_ROMULUS_EXPECT_BACKENDS=$1 expect_test backends::detection_finds "${@:2}"
}
