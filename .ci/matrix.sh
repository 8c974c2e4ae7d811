# Turns the name of a target and the name of a build into Cargo commands. Every step builds through
# these functions, so steps that name the same target and build share what Cargo has compiled.

SOFT_ONLY='--cfg skinny_romulus_backend="soft"'
COMPACT='--cfg skinny_romulus_compact'
NO_WIPE='--cfg skinny_romulus_no_wipe'

list_targets() {
    grep '^[a-z]' .ci/targets.txt
}

AVX512_MISSING="this CPU lacks AVX-512, VBMI or GFNI, so avx512 was compiled and its kernels tested on a model, but no step ran it"

host_has_avx512() {
    local flag
    for flag in avx512bw avx512vl avx512vbmi gfni; do
        grep -qw $flag /proc/cpuinfo || return 1
    done
}

# Prints the kind of core that the library must detect. Zen 5 is family 26, above any of Intel.
host_core() {
    awk '/^cpu family/ { print ($4 >= 26 ? "zen5" : "other"); exit }' /proc/cpuinfo
}

# Usage: use_target NAME
# Sets $target_name, $target, $cpu and $backends from targets.txt, and forgets the build.
use_target() {
    while read -r target_name target cpu backends; do
        [[ $1 == "$target_name" || $1 == "$target" ]] || continue
        build='' rustflags='' profile=()
        unset QEMU_CPU
        [[ $cpu == - ]] || export QEMU_CPU=$cpu
        [[ $target_name != x86-64 ]] || ! host_has_avx512 || backends=avx512,$backends
        return
    done < <(list_targets)
    fail "no target is named '$1'; there are: $(list_targets | cut -d ' ' -f 1 | xargs)"
}

# Usage: use_build PART[+PART...], after use_target
# Sets $build, $rustflags, $profile (Cargo's options) and $core.
# Each part changes a release build, so `lto` is O3+lto.
use_build() {
    local part parts kind=release level=3
    build=$1 rustflags='' profile=() core=$(host_core)
    [[ $target != avr-none ]] || rustflags=" -Ctarget-cpu=$target_name"
    IFS=+ read -ra parts <<<"$build"
    for part in "${parts[@]:-}"; do
        case $part in
        O[123]) level=${part#O} ;;
        O[sz]) level="'${part#O}'" ;;
        # Debug information, which common.sh turns off, makes unoptimised frames much larger.
        dev) kind=dev level=0 profile+=(--config=profile.dev.debug=true) ;;
        compact) level="'s'" rustflags+=" $COMPACT" backends=soft ;;
        lto) profile+=(--config=profile.release.{lto=true,codegen-units=1}) ;;
        native)
            [[ $target_name == x86-64 ]] || fail "only x86-64 has a native build"
            rustflags+=' -Ctarget-cpu=native'
            ;;
        zb) rustflags+=' -Ctarget-feature=+zbb,+zbkb' ;;
        nowipe) rustflags+=" $NO_WIPE" ;;
        other-core)
            [[ $core == zen5 ]] && core=other || core=zen5
            rustflags+=" --cfg skinny_romulus_core=\"$core\""
            ;;
        *) fail "no build is named '$part'; there are: O1 O2 O3 Os Oz dev compact lto native nowipe other-core zb" ;;
        esac
    done
    profile+=(--profile "$kind" --config "profile.$kind.opt-level=$level")
}

# Usage: matrix FUNCTION 'TARGET:BUILD...' [TARGET [BUILD]]
# Calls FUNCTION on the one target and build that are given, which need not be listed. Otherwise
# runs the step again for each listed pair, so that one failure does not hide the next.
matrix() {
    local function=$1 pairs=$2 pair found='' status=0
    shift 2
    (($# <= 2)) || fail "expected at most a target and a build, got: $*"
    (($# == 0)) || use_target "$1"
    if (($# == 2)); then
        use_build "$2"
        out=$(scratch "$STEP/$target_name-$build")
        "$function"
        return
    fi
    for pair in $pairs; do
        [[ $# == 0 || $pair == "$target_name":* ]] || continue
        found=1
        .ci/run "$STEP" "${pair%:*}" "${pair#*:}" || status=1
    done
    [[ $found ]] || fail "CI has no build of $target_name for this step: name one"
    return $status
}

# Usage: cross SUBCOMMAND [ARGUMENT...]
# Cargo, for the current target and build.
cross() (
    # Only the ARMv7-A assembly may need a C compiler.
    [[ $target == *-gnueabi* ]] || export CC=false
    [[ $target != x86_64-*-linux-* || $cpu == - ]] ||
        export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER=qemu-x86_64
    RUSTFLAGS=$rustflags cargo_for "$target" "$1" "${profile[@]}" "${@:2}"
)

# Usage: firmware SUBCOMMAND [ARGUMENT...]
# The same in examples/firmware, whose release builds all have LTO.
firmware() (
    # A fault leaves the emulated CPU spinning.
    ulimit -t 300
    cd examples/firmware
    cross "$1" -q "${@:2}"
)

BARE_METAL=(--manifest-path checks/bare-metal/Cargo.toml)

# Usage: board SUBCOMMAND [ARGUMENT...]
# The same for the images in checks/bare-metal, on the boards that the example's runners name.
board() (
    ulimit -t 300
    platform=board
    [[ $target != avr-none ]] || platform=avr
    cross "$1" -q "${BARE_METAL[@]}" --config examples/firmware/.cargo/config.toml --features $platform "${@:2}"
)

# Usage: on_avr PROGRAM
# simavr colours each line from the serial port, and shows its newline as a full stop.
on_avr() {
    timeout 120 simavr -m "$target_name" -f 16000000 "$1" 2>&1 | sed -n 's/.*\x1b\[32m\([^.]*\)\..*/\1/p'
}

# Prints the path of the QEMU plugin, after building it.
qemu_plugin() {
    cargo build -q --release -p skinny-romulus-tools --example bracket-plugin
    echo "$CARGO_TARGET_DIR/release/examples/libbracket_plugin.so"
}

# Usage: [plugin=ARGUMENTS] [watch=ADDRESSES] [with=FEATURE] run_check PROGRAM [ARGUMENT...]
# Runs one of the programs that measure and inspect the library: under Linux from checks/, and on a
# board from checks/bare-metal. With $plugin set, even to nothing, QEMU loads the plugin.
# With $watch, it logs the registers at those addresses to $out/registers.
run_check() (
    local program=$1 qemu=()
    shift
    ulimit -c 0
    if [[ -v plugin ]]; then
        QEMU_PLUGIN=$(qemu_plugin)${plugin:+,$plugin}
        export QEMU_PLUGIN
        qemu+=(-plugin "$QEMU_PLUGIN")
    fi
    if [[ -v watch ]]; then
        # QEMU logs at the start of a block of code, so each instruction must be a block.
        export QEMU_SINGLESTEP=1 QEMU_LOG=cpu QEMU_DFILTER=$watch QEMU_LOG_FILENAME=$out/registers
        qemu+=(-singlestep -d cpu -dfilter "$watch" -D "$out/registers")
    fi
    # Unoptimised, the painter would call functions whose frames it then paints over.
    profile+=(--config=profile.dev.package.skinny-romulus-probe.{opt-level=3,debug-assertions=false})
    if [[ $target == *-linux-* ]]; then
        # This puts libc's memcpy and memset in the listing, at their run-time addresses.
        [[ $target == x86_64-* ]] || rustflags+=' -Ctarget-feature=+crt-static -Crelocation-model=static'
        cross run -q -p skinny-romulus-checks --bin "$program" -- "$@"
    else
        # As much memory as checks/bare-metal/memory/arm-large has; the other boards have it anyway.
        [[ $target_name != cortex-m0 ]] ||
            qemu+=(-global nrf51-soc.flash-size=4194304 -global nrf51-soc.sram-size=4194304)
        [[ +$build+ != *+zb+* ]] || qemu+=(-cpu rv32,zbb=true,zbkb=true)
        local features=probe${with:+,$with}
        [[ $program != inspect && $program != masked ]] || features=$program
        board run --bin "$program" --features "$features" -- -append "$*" "${qemu[@]}"
    fi
)

# Usage: image PROGRAM
# Prints the path of a program that was just built.
image() {
    local directory=release suffix=
    [[ $target != avr-none ]] || suffix=.elf
    [[ +$build+ != *+dev+* ]] || directory=debug
    echo "$CARGO_TARGET_DIR/$target/$directory/$1$suffix"
}

# Usage: disassemble PROGRAM
disassemble() {
    llvm-objdump-19 -d --no-show-raw-insn "$(image "$1")"
}

# Usage: verdict SUBCOMMAND [ARGUMENT...]
# The tool in checks/tools, which judges what the programs above have printed.
verdict() {
    cargo run -q --release -p skinny-romulus-tools --bin verdict -- "$@"
}
