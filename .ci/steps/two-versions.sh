# The assembly's macros, labels and symbols do not clash when LTO joins two versions of the crate.
# `link-armv7` does the same on ARMv7-A.

step_two_versions() {
    matrix link_two_versions 'cortex-m3:Os cortex-m0:Os atmega1284p:Os' "$@"
}

link_two_versions() {
    local features='"gift", "masked"' symbol=_masked_encrypt options
    case $target_name in
    cortex-m0) features='' symbol=_add_tk1 ;;
    atmega1284p) features='' symbol=_spread_tk1 ;;
    esac
    options="package = \"skinny-romulus\", default-features = false, features = [$features]"
    mkdir "$out/src" "$out/later"
    cp -r src asm docs build.rs README.md "$out/later"
    sed '/^\[dev-dependencies\]/,$d; s/^version = .*/version = "999.0.0"/' Cargo.toml >"$out/later/Cargo.toml"
    cat >"$out/Cargo.toml" <<END
package = { name = "twice", edition = "2024" }
lib = { crate-type = ["staticlib"] }
profile.release = { lto = "fat", panic = "abort" }
workspace.exclude = ["later"]
dependencies.first = { path = "$PWD", $options }
dependencies.second = { path = "later", $options }
END
    cat >"$out/src/lib.rs" <<'END'
#![no_std]
#[unsafe(no_mangle)]
fn both(key: &first::Key) -> (first::RomulusN, second::RomulusN) {
    (first::aead::KeyInit::new(key), second::aead::KeyInit::new(key))
}
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
END
    cross build -q --manifest-path "$out/Cargo.toml"
    llvm-nm-19 --defined-only "$(image libtwice.a | sed 's/\.elf$//')" >"$out/symbols" 2>/dev/null
    expect_output 2 grep -c "$symbol\$" "$out/symbols"
    echo "$target_name: ok"
}
