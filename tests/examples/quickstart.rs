//! The README's first command.

use crate::example::{build_example, succeeded};
use crate::sandbox::*;
use skinny_romulus::{Backend, RomulusH};

#[test]
fn quickstart_handles_a_file_an_empty_file_and_none() {
    let sandbox = Sandbox::new();
    let quickstart = build_example("quickstart");
    let run = |arguments| sandbox.command(&quickstart, arguments).output().unwrap();
    sandbox.write("empty", "");
    for (arguments, expected) in [
        ("", "built-in sample".to_owned()),
        ("key", hex::encode(RomulusH::digest(KEY_HEX))),
        ("empty", hex::encode(RomulusH::digest(""))),
    ] {
        let report = String::from_utf8(succeeded(run(arguments))).unwrap();
        assert!(report.contains(&expected), "{report}");
        assert!(Backend::available().any(|backend| report.contains(backend.name())));
        assert_eq!(report.matches("flipped bit refused").count(), 3);
        assert_eq!(report.matches("cut stream refused").count(), 3);
    }
    assert_fails(&run("absent\x1b"), r#"cannot read "absent\u{1b}""#);
}
