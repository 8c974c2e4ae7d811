# Sourced by the scripts that use the crate from new projects in $outside, as its users do.

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# Unpacks the output of `cargo package` into $outside/$1.
unpack_crate() {
    local package_id
    cargo package -q -p skinny-romulus --allow-dirty --no-verify
    package_id=$(cargo pkgid -p skinny-romulus)
    mkdir "$outside/$1"
    # With the archive's fixed dates, Cargo would take an earlier build for fresh.
    tar -xf "$CARGO_TARGET_DIR/package/skinny-romulus-${package_id##*[#@]}.crate" \
        --touch --strip-components 1 -C "$outside/$1"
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

# Usage: expect_output TEXT COMMAND...
expect_output() {
    local output
    output=$("${@:2}")
    [[ $output == "$1" ]] || fail "expected '$1', got '$output'"
}
