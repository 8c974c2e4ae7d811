//! Builds the examples for the tests that run them.

use std::path::PathBuf;
use std::process::{Command, Output};

/// `cargo test --test NAME` builds no examples, so one found on disk could be stale.
pub(crate) fn build_example(name: &str) -> PathBuf {
    let profile = if cfg!(debug_assertions) {
        "test"
    } else {
        "release"
    };
    let build = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--example", name, "--profile", profile])
        .arg("--message-format=json-render-diagnostics")
        .output()
        .unwrap();
    let messages = String::from_utf8(succeeded(build)).unwrap();
    let (_, rest) = messages.rsplit_once(r#""executable":""#).unwrap();
    let (path, _) = rest.split_once(r#"",""#).unwrap();
    path.replace(r"\\", r"\").into()
}

#[track_caller]
pub(crate) fn succeeded(output: Output) -> Vec<u8> {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{}: {stderr}", output.status);
    output.stdout
}
