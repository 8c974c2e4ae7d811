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
    local libraries=$CARGO_TARGET_DIR/release
    cargo build -q --locked --release --manifest-path capi/Cargo.toml
    check_header
    check_exports "$libraries/libskinny_romulus_c.so"

    # AddressSanitizer sees the library's calls of memcpy, and valgrind all of its own accesses.
    archive=$libraries/libskinny_romulus_c.a
    compile_c=compile_for_host c_flags=-fsanitize=address,undefined runner=env run_c_tests
    c_flags=-fsanitize=address runner=env notices_overrun heap-buffer-overflow
    compile_c=compile_for_host c_flags='' runner=under_valgrind run_c_tests
    c_flags='' runner=under_valgrind notices_overrun 'Invalid read'

    c_flags='' compile_for_host capi/tests/residue.c
    expect_output ok "$out/program"
    run_manual_examples "$libraries"
    echo "host: ok"
}

check_header() {
    local language name
    generate_header "$out/fresh.h"
    diff -u $CAPI_HEADER "$out/fresh.h" || fail "the header is stale: run .ci/run capi-header"
    awk '/^[a-z].*romulus_[a-z_]*\(/ && previous != " */" { print; bare = 1 } { previous = $0 }
        END { exit bare }' $CAPI_HEADER || fail "those functions have no comment"

    # Linking shows that C++ gets the names unmangled.
    for language in 'gcc -xc -std=c99' 'g++ -xc++ -std=c++11'; do
        echo 'int main(void) { return !romulus_backend(); }' |
            $language "${C_WARNINGS[@]}" -include $CAPI_HEADER - -o "$out/program" \
                -L "$CARGO_TARGET_DIR/release" -lskinny_romulus_c
    done
    ! gcc -fsyntax-only -DROMULUS_NIST=N $CAPI_HEADER 2>"$out/log" && grep -q 'must be' "$out/log" ||
        fail "an unknown member was not noticed"

    for name in $(list_targets | awk '{ print $4 }' | tr , '\n' | sort -u); do
        grep -q "c\"$name\"" capi/src/lib.rs || fail "romulus_backend cannot name $name"
    done
}

# Usage: check_exports SHARED_LIBRARY
check_exports() {
    grep -oP '^[a-z].*\b\Kromulus_\w+(?=\()' $CAPI_HEADER | sort >"$out/declared"
    nm -D --defined-only --just-symbols "$1" | sort | diff "$out/declared" - ||
        fail "the shared library does not export exactly what the header declares"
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
    for test in arguments batches pieces; do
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

# Usage: run_manual_examples LIBRARY_DIRECTORY
# The examples run where the paths of the manual lead to what was just built.
run_manual_examples() (
    local example command
    command=$(grep '^cc example.c' docs/c.md)
    mkdir -p "$out/manual/capi/target"
    ln -s "$1" "$out/manual/capi/target/release"
    ln -s "$PWD/capi/include" "$out/manual/capi"
    awk -v to="$out/manual" '/^```/ { file = "" } file { print >file }
        /^```(c|python)$/ { file = to "/" NR "." substr($0, 4) }' docs/c.md
    cd "$out/manual"
    # A pattern that matches nothing stays as it is, and fails as a missing file.
    for example in *.c; do
        cp "$example" example.c
        $command "${C_WARNINGS[@]}"
        ./example || fail "the example at line ${example%.c} of docs/c.md failed"
    done
    for example in *.python; do
        python3 "$example"
    done
)

check_c_firmware() {
    local features
    use_target cortex-m3
    cargo build -q --release -p bracket-plugin
    archive=$CARGO_TARGET_DIR/$target/firmware/libskinny_romulus_c.a
    for build in Os+nowipe Os; do
        features=zeroize
        [[ $build == Os ]] || features=
        cargo_for "$target" rustc -q --locked --manifest-path capi/Cargo.toml --profile firmware \
            --crate-type staticlib --no-default-features --features "$features"
        check_c_budgets
        if [[ $features ]]; then
            compile_for_board capi/tests/residue.c
            expect_output ok on_board "$out/program"
        else
            compile_c=compile_for_board runner=on_board run_c_tests
        fi
    done
    echo "firmware: ok"
}

# Usage: compile_for_board SOURCE [FLAG...]
# With no C library and no start-up files, the compiler for Arm Linux makes a bare-metal image.
compile_for_board() {
    arm-linux-gnueabihf-gcc -std=c99 -Os "${C_WARNINGS[@]}" -mcpu=cortex-m3 -mthumb -mfloat-abi=soft \
        -ffreestanding -fno-pie -ffunction-sections -I capi/include "$@" \
        capi/tests/platform/board.c "$archive" -nostdlib -static -T capi/tests/platform/board.ld \
        -Wl,--gc-sections,--build-id=none,-z,noexecstack -o "$out/program"
}

# Usage: on_board IMAGE [QEMU_ARGUMENT...]
on_board() {
    timeout 120 qemu-system-arm -M mps2-an385 -display none -semihosting -kernel "$@"
}

check_c_budgets() {
    local links=0 linked
    for linked in nothing n all; do
        compile_for_board capi/tests/firmware/footprint.c -DLINKS=$((links++))
        llvm-size-19 "$out/program" >"$out/$linked.size"
    done
    ! can_panic "$out/program" || fail "a function with NIST's signature can panic"
    can_panic "$archive" || fail "the search for a panic path finds none in the whole library"

    compile_for_board capi/tests/firmware/measure.c
    on_board "$out/program" -plugin "$CARGO_TARGET_DIR/release/libbracket_plugin.so" \
        >"$out/cases" 2>"$out/log"
    # The verdict wants this figure, but a C caller's frame has no budget.
    echo 0 >"$out/caller"
    verdict budgets "$out" "$target_name:$build" capi/tests/firmware/budgets.txt
}

# Usage: can_panic OBJECT_FILE
can_panic() {
    llvm-nm-19 --quiet "$1" >"$out/symbols" || fail "cannot list the symbols of $1"
    grep -q panicking "$out/symbols"
}
