//! File names in messages and in lists of digests, where none may break a line.

use std::path::Path;

/// Escapes control characters, which a terminal would obey.
pub(crate) fn shown(path: &Path) -> String {
    let mut shown = String::new();
    for character in path.to_string_lossy().chars() {
        match character.is_control() {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}

/// As in `sha256sum`, the name keeps its bytes, and a backslash starts a line that has escapes.
pub(crate) fn checksum_line(digest: &str, name: &Path) -> Vec<u8> {
    let name = name.as_os_str().as_encoded_bytes();
    let mut escaped = Vec::new();
    for &byte in name {
        match byte {
            b'\\' | b'\n' | b'\r' => escaped.extend(byte.escape_ascii()),
            _ => escaped.push(byte),
        }
    }
    let marker = if escaped == name { "" } else { "\\" };
    [format!("{marker}{digest}  ").as_bytes(), &escaped, b"\n"].concat()
}
