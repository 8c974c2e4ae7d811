# The packaged crate, used from new projects outside the checkout as its users will.

# Makes the directory $outside, and unpacks the output of `cargo package` into $outside/crate.
unpack_crate() {
    local package_id
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
    cargo package -q -p skinny-romulus --allow-dirty --no-verify
    package_id=$(cargo pkgid -p skinny-romulus)
    mkdir "$outside/crate"
    # With the archive's fixed dates, Cargo would take an earlier build for fresh.
    tar -xf "$CARGO_TARGET_DIR/package/skinny-romulus-${package_id##*[#@]}.crate" \
        --touch --strip-components 1 -C "$outside/crate"
}

# Usage: new_project NAME DEPENDENCY_LINE...
new_project() {
    local name=$1 project=$outside/$1
    shift
    cargo new -q --vcs none --edition 2024 "$project"
    printf '%s\n' "$@" >>"$project/Cargo.toml"
    cp checks/src/bin/user.rs "$project/src/lib.rs"
    echo "fn main() { $name::main() }" >"$project/src/main.rs"
}

# A new project runs Romulus from the output of `cargo package`, and from a git URL.
step_package() {
    local project snapshot
    unpack_crate
    new_project from_package 'skinny-romulus = { path = "../crate" }'

    # A repository of the work tree as it is, so that uncommitted changes are checked too.
    git init -q --bare "$outside/repository"
    snapshot=(git --git-dir "$outside/repository" --work-tree . -c user.name=ci -c user.email=ci
        -c commit.gpgsign=false)
    "${snapshot[@]}" add --all
    "${snapshot[@]}" commit -qm Snapshot
    new_project from_git "skinny-romulus = { git = \"file://$outside/repository\" }"

    for project in from_package from_git; do
        (cd "$outside/$project" && CC=false cargo run)
    done
}

# In a release build, a vector kernel is compiled only by a crate that calls it. One entry point
# that is not `inline` would have every user compile all that it reaches.
step_on_demand() {
    local built=$CARGO_TARGET_DIR/release
    cargo build -q --release -p skinny-romulus --all-features --lib --example quickstart
    (($(count_kernels "$built/examples/quickstart") > 0)) || fail "no kernel was found in a program"
    expect_output 0 count_kernels "$built/libskinny_romulus.rlib"
}

count_kernels() {
    nm -C "$1" 2>/dev/null | awk '/enable::enabled/ { count++ } END { print count + 0 }'
}

# The ARMv7-A assembly links and runs in the builds that tend to break assembly.
step_link_armv7() {
    unpack_crate
    new_project single 'skinny-romulus = { path = "../crate" }'

    cp -r "$outside/crate" "$outside/later-crate"
    sed -i '0,/^version = .*/s//version = "999.0.0"/' "$outside/later-crate/Cargo.toml"
    new_project double 'skinny-romulus = { path = "../later-crate" }' 'single = { path = "../single" }'
    echo 'fn main() { single::main(); double::main() }' >"$outside/double/src/main.rs"

    local fat_lto=(--release --config 'profile.release.lto="fat"')
    use_target armv7
    echo "--- fat LTO"
    expect_output armv7-neon run_project single "${fat_lto[@]}"
    echo "--- two versions, under fat LTO"
    expect_output $'armv7-neon\narmv7-neon' run_project double "${fat_lto[@]}"
    echo "--- soft only, with no C compiler"
    CC=false rustflags=$SOFT_ONLY expect_output soft run_project single
    use_target armv7-thumb
    echo "--- two versions, from Thumb code"
    expect_output $'armv7-neon\narmv7-neon' run_project double
}

# Usage: run_project NAME [CARGO_ARGUMENT...]
run_project() {
    cross run -q --manifest-path "$outside/$1/Cargo.toml" "${@:2}"
}

# The library builds with the oldest version of each direct dependency that Cargo.toml allows.
step_minimal_versions() {
    unpack_crate
    cd "$outside/crate"
    # The tests' dependencies could raise a version.
    sed -i '/^\[.*dev-dependencies/,/^$/d' Cargo.toml
    check_minimal_versions
    # The control: this version has no `optimization_barrier`.
    sed -i '/^\[dependencies.zeroize\]/,/^$/s/^version = .*/version = "1.8.1"/' Cargo.toml
    ! check_minimal_versions 2>control && grep -q zeroize control ||
        fail "a version that is too old was not noticed"
}

check_minimal_versions() {
    rm -f Cargo.lock
    RUSTC_BOOTSTRAP=1 cargo generate-lockfile -q -Zdirect-minimal-versions &&
        cargo check -q --lib --locked --all-features
}
