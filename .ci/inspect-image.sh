# Sourced after common.sh by the scripts that run the workloads of checks/.
. .ci/firmware-image.sh

X86_64=x86_64-unknown-linux-gnu

# Usage: [plugin=FILE] [no_zeroize=1] inspect TARGET fast|small|smallest|compact CHECK [CONTROL]
# The builds are opt-level 3, s and z, and s with the compact kernel.
inspect() (
    local target=$1 build=$2
    shift 2
    ulimit -c 0
    if [[ $target != *-linux-* ]]; then
        local features=inspect,zeroize
        [[ -z ${no_zeroize:-} ]] || features=inspect
        firmware "$build" "$target" run --bin inspect --features $features -- \
            -append "$*" ${plugin:+-plugin "$plugin"}
        return
    fi
    export RUSTFLAGS=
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

# Usage: require_backends TARGET BUILD FILE
# Fails unless exactly the target's backends begin the lines of FILE.
require_backends() {
    local expected=soft found
    case $1:$2 in
    *:compact) ;;
    "$X86_64":*) expected=avx2,soft,ssse3 ;;
    "$AARCH64":*) expected=neon,soft ;;
    "$ARMV7":*) expected=armv7-neon,soft ;;
    "$CORTEX_M3":*) expected=armv7m ;;
    esac
    found=$(cut -d ' ' -f 1 "$3" | sort -u | paste -sd ,)
    [[ $found == "$expected" ]] || fail "$1 $2 ran on '$found', not on '$expected'"
}
