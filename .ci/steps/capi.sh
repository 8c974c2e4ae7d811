# The C library in capi/, used from C and Python on the host and from C on an emulated Cortex-M3.

CAPI_HEADER=capi/include/skinny_romulus.h
C_WARNINGS=(-Wall -Wextra -Wconversion -pedantic -Werror)

# Usage: capi [host|firmware]
step_capi() {
    local part
    for part in ${1:-host firmware}; do
        [[ $part == host || $part == firmware ]] || fail "expected host or firmware, got '$part'"
        out=$(scratch "capi/$part")
        "check_c_$part"
    done
}

step_capi_header() {
    generate_header $CAPI_HEADER
}

# Usage: generate_header FILE
generate_header() {
    [[ -x $CBINDGEN_ROOT/bin/cbindgen ]] || fail "cbindgen is missing: run .ci/setup"
    "$CBINDGEN_ROOT/bin/cbindgen" --quiet --output "$1" capi
}

check_c_host() {
    local libraries=$CARGO_TARGET_DIR/release prefix="$out/a prefix" test
    make -s -C capi install PREFIX="$prefix" >/dev/null
    check_header
    check_exports -D "$libraries/libskinny_romulus_c.so"
    check_exports -D "$prefix/lib/libskinny_romulus_c.so"
    check_exports -g "$prefix/lib/libskinny_romulus_c.a"
    check_installation "$prefix"

    # AddressSanitizer sees the library's calls of memcpy, and valgrind all of its own accesses.
    archive=$prefix/lib/libskinny_romulus_c.a
    compile_c=compile_for_host c_flags=-fsanitize=address,undefined runner=env run_c_tests
    c_flags=-fsanitize=address runner=env notices_overrun heap-buffer-overflow
    compile_c=compile_for_host c_flags='' runner=under_valgrind run_c_tests
    c_flags='' runner=under_valgrind notices_overrun 'Invalid read'

    for test in residue stream-residue; do
        c_flags='' compile_for_host capi/tests/$test.c
        expect_output ok "$out/program"
    done
    check_neighbours "$libraries/libskinny_romulus_c.a"
    check_saved_on_host
    check_cost_of_refusal
    run_manual_examples "$prefix"
    echo "host: ok"
}

check_header() {
    local language name
    generate_header "$out/fresh.h"
    diff -u $CAPI_HEADER "$out/fresh.h" || fail "the header is stale: run .ci/run capi-header"
    awk '/^[A-Za-z].*romulus_[a-z_]*\(/ && previous != " */" { print; bare = 1 }
        $0 != "ROMULUS_MUST_USE" { previous = $0 }
        END { exit bare }' $CAPI_HEADER || fail "those functions have no comment"

    # Linking shows that C++ gets the names unmangled.
    for language in 'gcc -xc -std=c99' 'g++ -xc++ -std=c++11'; do
        $language "${C_WARNINGS[@]}" -include $CAPI_HEADER capi/tests/linking/forced.c \
            -o "$out/program" -L "$CARGO_TARGET_DIR/release" -lskinny_romulus_c
    done
    echo 'void f(void) { romulus_batch_derive_keys(0, 1, 0); }' |
        gcc -xc -c -include $CAPI_HEADER - -o /dev/null 2>"$out/log"
    grep -q unused-result "$out/log" || fail "an ignored result drew no warning"
    ! gcc -fsyntax-only -DROMULUS_NIST=N $CAPI_HEADER 2>"$out/log" && grep -q 'must be' "$out/log" ||
        fail "an unknown member was not noticed"

    for name in $(list_targets | awk '{ print $4 }' | tr , '\n' | sort -u); do
        grep -q "c\"$name\"" capi/src/lib.rs || fail "romulus_backend cannot name $name"
    done
}

# Usage: check_exports NM_OPTION LIBRARY
check_exports() {
    grep -oP '^[A-Za-z].*\b\Kromulus_\w+(?=\()' $CAPI_HEADER | sort >"$out/declared"
    llvm-nm-19 --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort | diff "$out/declared" - ||
        fail "$2 does not export exactly what the header declares"
}

# Usage: check_installation PREFIX
check_installation() (
    local source=$PWD/capi/tests/linking staged=$out/staged$1 directory
    # This is `sudo make install`, where there is no Cargo.
    make -s -C capi install PREFIX="$1" DESTDIR="$out/staged" CARGO=no-cargo >/dev/null
    diff -r --no-dereference "$1" "$staged" || fail "DESTDIR changed what is installed"
    ! make -s -C capi OBJCOPY=no-objcopy 2>"$out/log" && grep -q 'no-objcopy is missing' "$out/log" ||
        fail "a missing tool was not named"
    readelf -d "$1/lib/libskinny_romulus_c.so" | grep 'SONAME.*\.so\.[0-9]' >/dev/null ||
        fail "the installed library has no SONAME with a version"

    cd "$out"
    for directory in "$1/lib" "$CARGO_TARGET_DIR/release"; do
        gcc -I "$1/include" "$source/user.c" "$(realpath --relative-to=. "$directory")/libskinny_romulus_c.so" -o program
        (cd / && LD_LIBRARY_PATH=$directory "$out/program") || fail "$directory: the program kept its path"
    done

    cmake -S "$source" -B cmake -DCMAKE_PREFIX_PATH="$staged" >log && cmake --build cmake >log ||
        fail "CMake: $(<log)"
    cmake/with_shared
    cmake/with_static
)

# Usage: check_neighbours CARGO_ARCHIVE
# The archive must leave another Rust library and libm alone. Cargo's own is the control.
check_neighbours() {
    local link=(gcc -fno-builtin -I capi/include capi/tests/linking/neighbours.c -o "$out/program")
    rustc --crate-type staticlib capi/tests/linking/other.rs -o "$out/libother.a"
    # The other library has a `sqrt` too, so libm must come before it.
    "${link[@]}" "$archive" -lm "$out/libother.a"
    "$out/program" || fail "sqrt did not come from libm"
    ! { "${link[@]}" "$1" -lm "$out/libother.a" && "$out/program"; } 2>/dev/null ||
        fail "the control passed: Cargo's archive disturbed nothing"
}

# Usage: refuses_saved WRITER READER COMMAND...
# One program saves its objects, and the other must refuse them.
refuses_saved() (
    cd "$out"
    rm -f saved
    "${@:3}" "./$1" >objects
    mv objects saved
    expect_output ok "${@:3}" "./$2"
)

check_saved_on_host() {
    # Without PIE, the library has the same addresses in each process.
    for c_flags in -pie -no-pie; do
        compile_for_host capi/tests/saved.c -DMEMBER=n
        refuses_saved program program env
    done
}

check_cost_of_refusal() {
    c_flags='' compile_for_host capi/tests/one-refused.c
    valgrind -q --tool=callgrind --callgrind-out-file="$out/cost" --toggle-collect=romulus_batch_encrypt \
        --dump-after=romulus_batch_encrypt "$out/program"
    # The first call detects the CPU, the second has no wrong job, and each of the rest has one.
    awk '/^summary:/ { if (!calls++) clean = $2; else if ($2 > 1.02 * clean) slow = 1 }
        END { exit slow || calls != 5 || !clean }' "$out"/cost.[2-6] ||
        fail "one refused job slowed its batch: $(grep -h ^summary: "$out"/cost.[2-6] | xargs)"
}

# Usage: compile_for_host SOURCE [FLAG...]
compile_for_host() {
    # Binding lazily would save the vector registers on the stack that residue.c searches.
    gcc -std=c99 -O1 "${C_WARNINGS[@]}" $c_flags -fno-sanitize-recover=all -I capi/include "$@" \
        capi/tests/platform/host.c "$archive" -Wl,-z,now -o "$out/program"
}

under_valgrind() {
    valgrind -q --error-exitcode=99 --partial-loads-ok=no "$@"
}

# Builds each test with $compile_c, and runs it with $runner.
run_c_tests() {
    local member hash test
    for member in N M T H; do
        $compile_c capi/tests/vectors.c -DROMULUS_NIST=ROMULUS_$member
        $runner "$out/program" >"$out/vectors" || fail "$member, $runner: $(tail -n 1 "$out/vectors")"
        hash=$(sed -n "s/^$member //p" capi/tests/official-hashes.txt)
        expect_output "$hash  -" sha256sum <"$out/vectors"
    done
    for test in arguments batches pieces streams stream-arguments; do
        $compile_c capi/tests/$test.c
        $runner "$out/program" >"$out/log" && grep -qx ok "$out/log" ||
            fail "$test, $runner: $(<"$out/log")"
    done
}

# Usage: notices_overrun REPORT
notices_overrun() {
    compile_for_host capi/tests/overrun.c
    ! $runner "$out/program" &>"$out/log" && grep -q "$1" "$out/log" ||
        fail "a read past a buffer was not reported as '$1'"
}

# Usage: run_manual_examples PREFIX
# The examples run where the paths of the manual lead to what was just built.
run_manual_examples() (
    local example command commands
    mapfile -t commands < <(grep '^cc example.c' docs/c.md)
    ((${#commands[@]} == 2)) || fail "expected two commands in docs/c.md"
    export PKG_CONFIG_PATH=$1/lib/pkgconfig LD_LIBRARY_PATH=$1/lib
    mkdir -p "$out/manual/capi/target"
    ln -s "$CARGO_TARGET_DIR/release" "$out/manual/capi/target/release"
    ln -s "$PWD/capi/include" "$out/manual/capi"
    awk -v to="$out/manual" '/^```/ { file = "" } file { print >file }
        /^```(c|python)$/ { file = to "/" NR "." substr($0, 4) }' docs/c.md
    cd "$out/manual"
    # A pattern that matches nothing stays as it is, and fails as a missing file.
    for example in *.c; do
        cp "$example" example.c
        for command in "${commands[@]}"; do
            # As in a Makefile, the shell reads pkg-config's output again, and so its escaped spaces.
            eval "$(eval "echo \"$command\"") ${C_WARNINGS[*]}"
            ./example || fail "the example at line ${example%.c} of docs/c.md failed"
        done
    done
    for example in *.python; do
        python3 "$example"
    done
)

check_c_firmware() {
    local test
    use_target cortex-m3
    archive=$CARGO_TARGET_DIR/$target/lib/libskinny_romulus_c.a

    # No choice of features may turn wiping off.
    make_firmware Os --no-default-features
    check_c_budgets
    check_c_stream_budgets sealer -DSEALS=1
    check_c_stream_budgets opener -DSEALS=0
    check_exports -g "$archive"
    compile_c=compile_for_board runner=on_board run_c_tests
    for test in residue stream-residue; do
        compile_for_board capi/tests/$test.c
        expect_output ok on_board "$out/program"
    done
    check_saved_on_board
    check_floats

    make_firmware Os+nowipe
    check_c_budgets
    for test in residue stream-residue; do
        compile_for_board capi/tests/$test.c
        ! on_board "$out/program" >"$out/log" && grep -q stack_holds "$out/log" ||
            fail "the control passed: $test found no key without wiping"
    done
    echo "firmware: ok"
}

# Usage: make_firmware BUILD [CARGO_FLAG]
make_firmware() {
    use_build "$1"
    RUSTFLAGS=$rustflags make -s -C capi TARGET="$target" CARGO=tests/cargo-for CARGOFLAGS="-q ${2:-}" >/dev/null
}

check_saved_on_board() {
    compile_for_board capi/tests/saved.c -DMEMBER=n
    mv "$out/program" "$out/first"
    list_symbols "$out/first"
    grep -q 'romulus::n::\|RomulusN' "$out/symbols" && ! grep 'Romulus[MT]' "$out/symbols" ||
        fail "the image does not have exactly the member that it initialises"
    compile_for_board capi/tests/saved.c -DMEMBER=t
    refuses_saved first program on_board
}

# A program that calls nothing in the archive must get nothing from it. Cargo's own is the control.
check_floats() {
    local library sizes=() libgcc
    libgcc=$(arm-linux-gnueabihf-gcc -print-libgcc-file-name)
    for library in "$libgcc" "$archive" "${archive%/lib/*}/firmware/${archive##*/}"; do
        # This libgcc is marked for Cortex-A, which does not matter to an image that never runs.
        archive=$library late=$libgcc compile_for_board capi/tests/firmware/floats.c -Wl,--no-warn-mismatch
        sizes+=("$(llvm-size-19 "$out/program")")
    done
    [[ ${sizes[0]} == "${sizes[1]}" ]] || fail "the archive changed a program that does not use it"
    [[ ${sizes[0]} != "${sizes[2]}" ]] || fail "the control passed: Cargo's archive changed nothing"

    ! compile_for_board capi/tests/firmware/footprint.c -DLINKS=1 -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 \
        -mfloat-abi=hard 2>"$out/log" && grep -q 'VFP register' "$out/log" ||
        fail "the linker accepted another float ABI"
}

# Usage: [late=LIBRARY] compile_for_board SOURCE [FLAG...]
# With no C library and no start-up files, the compiler for Arm Linux makes a bare-metal image.
compile_for_board() {
    arm-linux-gnueabihf-gcc -std=c99 -Os "${C_WARNINGS[@]}" -mcpu=cortex-m3 -mthumb -mfloat-abi=soft \
        -ffreestanding -fno-pie -ffunction-sections -I capi/include "$@" \
        capi/tests/platform/board.c "$archive" ${late:+"$late"} -nostdlib -static -T capi/tests/platform/board.ld \
        -Wl,--gc-sections,--build-id=none,-z,noexecstack -o "$out/program"
}

# Usage: on_board IMAGE [QEMU_ARGUMENT...]
on_board() {
    timeout 120 qemu-system-arm -M mps2-an385 -display none -semihosting -kernel "$@"
}

check_c_budgets() {
    local links=0 linked plugin
    plugin=$(qemu_plugin)
    for linked in nothing n all; do
        compile_for_board capi/tests/firmware/footprint.c -DLINKS=$((links++))
        llvm-size-19 "$out/program" >"$out/$linked.size"
    done
    ! can_panic "$out/program" || fail "a function with NIST's signature can panic"
    can_panic "$archive" || fail "the search for a panic path finds none in the whole library"

    compile_for_board capi/tests/firmware/measure.c
    on_board "$out/program" -plugin "$plugin" >"$out/cases" 2>"$out/log"
    # The verdict wants this figure, but a C caller's frame has no budget.
    echo 0 >"$out/caller"
    verdict budgets "$out" "$target_name:$build" capi/tests/firmware/budgets.txt
}

# Usage: check_c_stream_budgets sealer|opener FLAG, after check_c_budgets
check_c_stream_budgets() {
    local figures=$out/$1
    mkdir "$figures"
    cp "$out/nothing.size" "$figures"
    compile_for_board capi/tests/firmware/stream-footprint.c "$2"
    llvm-size-19 "$out/program" >"$figures/n.size"
    check_stream_symbols "$out/program"
    compile_for_board capi/tests/firmware/stream-measure.c "$2"
    on_board "$out/program" -plugin "$(qemu_plugin)" >"$figures/cases" 2>"$figures/log"
    verdict budgets "$figures" "$target_name:$build/$1" capi/tests/firmware/budgets.txt
}

# Usage: can_panic OBJECT_FILE
can_panic() {
    llvm-nm-19 --quiet "$1" >"$out/symbols" || fail "cannot list the symbols of $1"
    grep -q panicking "$out/symbols"
}
