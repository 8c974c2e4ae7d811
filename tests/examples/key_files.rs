//! The key files that `crypt` takes and refuses.

use crate::sandbox::*;

#[test]
fn key_files_are_read_as_people_save_them() {
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    };
    let windows = format!("\u{feff}{KEY_HEX}\r\n");
    let bytes: Vec<_> = (0..16).map(|byte| format!("{byte:02x}")).collect();
    let other = "f".repeat(32);
    let commented = format!("# created: 2026-01-02T03:04:05Z\n# replaces {other}\n{KEY_HEX}\n");
    let sandbox = Sandbox::new();
    for spelling in [
        KEY_HEX.to_uppercase().into(),
        format!("\n\t {KEY_HEX}\u{a0} \n\n").into(),
        format!("0x{KEY_HEX}").into(),
        format!("0x{}", bytes.join(", 0x")).into(),
        bytes.join(" ").into(),
        bytes.join(":").into(),
        bytes.join("-").into(),
        bytes.join("\r\n").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(KEY_HEX, u16::to_le_bytes),
        utf16(KEY_HEX, u16::to_be_bytes),
        utf16(
            &format!("0x{}\u{a0}\u{2003}\r\n", bytes.join(", 0x")),
            u16::to_le_bytes,
        ),
        utf16(&format!("{windows}\u{3000}"), u16::to_be_bytes),
        format!("\u{200b}{KEY_HEX}\u{1a}").into(),
        windows.into(),
        commented.replace('\n', "\r\n").into(),
        commented.replace('\n', "\r").into(),
        utf16(&format!("\u{feff}{commented}"), u16::to_le_bytes),
        utf16(&commented, u16::to_le_bytes),
        utf16(&commented, u16::to_be_bytes),
        commented.into(),
        format!("  # joined by cat\n\u{feff}{KEY_HEX} # 2026\n#{other}").into(),
        [b"# caf\xe9\n", KEY_HEX.as_bytes()].concat(),
        format!("{KEY_HEX:<4096}").into(),
    ] {
        sandbox.write("key", &spelling);
        let output = sandbox.pipe("decrypt -k key", &fixture("v1-n.bin"));
        assert!(output.status.success(), "{spelling:?}: {output:?}");
    }
}

#[test]
fn bad_key_files_are_explained_without_being_quoted() {
    let sandbox = Sandbox::new();
    let cases: [(Vec<u8>, &str); 11] = [
        (vec![], "it has 0"),
        (KEY_HEX[..31].into(), "it has 31"),
        (KEY_HEX.repeat(2).into(), "it has 64"),
        ("\n0x00010203 O4".into(), "line 2, column 12"),
        (vec![0x80; 16], "not UTF-8"),
        (vec![0xff, 0xfe, b'0'], "not UTF-8"),
        (format!("{KEY_HEX:<4097}").into(), "longer than"),
        (format!("# {KEY_HEX}").into(), "it has 0 outside '#'"),
        (format!("# f\n{}", &KEY_HEX[..31]).into(), "it has 31"),
        (vec![0xff; 4096], "it has 0"),
        (
            format!("7 255{}", " 10".repeat(14)).into(),
            "two digits each",
        ),
    ];
    for (contents, message) in cases {
        sandbox.write("key", contents);
        let output = sandbox.run("encrypt -k key -o out");
        assert_fails(&output, message);
        assert!(!String::from_utf8_lossy(&output.stderr).contains("010203"));
        assert_eq!(sandbox.names(), ["key"]);
    }
}

#[test]
fn a_key_in_place_of_its_file_is_not_quoted() {
    let output = Sandbox::new().run(&format!("encrypt -k {KEY_HEX}"));
    assert_fails(&output, "not the key");
    assert!(!String::from_utf8_lossy(&output.stderr).contains("010203"));
}

#[cfg(unix)]
#[test]
fn an_endless_key_file_is_refused_before_its_end() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("encrypt -k /dev/stdin key");
    let mut still_open = child.stdin.take().unwrap();
    std::io::Write::write_all(&mut still_open, &[b' '; 4097]).unwrap();
    assert_fails(&child.wait_with_output().unwrap(), "longer than");
}
