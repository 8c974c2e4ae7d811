# Sourced after common.sh by the scripts that build examples/firmware.

# Usage: firmware fast|small|compact TARGET CARGO_SUBCOMMAND [ARGUMENT...]
# "fast" is opt-level 3, "small" is opt-level s, and "compact" is that with the compact kernel.
firmware() (
    local build=$1 target=$2 subcommand=$3
    shift 3
    export CC=false RUSTFLAGS= CARGO_PROFILE_RELEASE_OPT_LEVEL=s
    case $build in
    fast) CARGO_PROFILE_RELEASE_OPT_LEVEL=3 ;;
    compact) RUSTFLAGS=$COMPACT ;;
    esac
    # A fault leaves the emulated CPU spinning.
    ulimit -t 300
    cd examples/firmware
    cross "$target" "$subcommand" -q --release "$@"
)

# Usage: image TARGET NAME
image() {
    echo "$CARGO_TARGET_DIR/$1/release/$2"
}
