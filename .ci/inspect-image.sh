# Sourced after common.sh by the scripts that run the workloads of checks/.
. .ci/firmware-image.sh

X86_64=x86_64-unknown-linux-gnu

# Usage: [plugin=FILE] inspect TARGET fast|small|smallest|compact CHECK [CONTROL]
# The builds are opt-level 3, s and z, and s with the compact kernel.
inspect() (
    local target=$1 build=$2
    shift 2
    ulimit -c 0
    if [[ $target != *-linux-* ]]; then
        firmware "$build" "$target" run --bin inspect --features inspect -- \
            -append "$*" ${plugin:+-plugin "$plugin"}
        return
    fi
    export RUSTFLAGS=${RUSTFLAGS:-}
    case $build in
    small) export CARGO_PROFILE_RELEASE_OPT_LEVEL=s ;;
    smallest) export CARGO_PROFILE_RELEASE_OPT_LEVEL=z ;;
    compact) export CARGO_PROFILE_RELEASE_OPT_LEVEL=s RUSTFLAGS="$RUSTFLAGS $COMPACT" ;;
    esac
    case $target in
    "$AARCH64") export QEMU_CPU=cortex-a72 RUSTFLAGS="$RUSTFLAGS $STATIC" ;;
    "$ARMV7") export QEMU_CPU=cortex-a7 RUSTFLAGS="$RUSTFLAGS $STATIC" ;;
    esac
    [[ -z ${plugin:-} ]] || export QEMU_PLUGIN=$plugin
    cross "$target" run -q --release -p skinny-romulus-checks --bin inspect -- "$@"
)

# Checks on the host's own CPU would otherwise leave out a backend in silence.
require_avx2() {
    grep -qw avx2 /proc/cpuinfo || fail "this needs a CPU with AVX2"
}
