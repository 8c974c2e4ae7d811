//! Someone else's Rust library, which needs a standard library of its own that unwinds.

#[unsafe(no_mangle)]
pub extern "C" fn other_catches_a_panic() -> i32 {
    let panic = || std::panic::resume_unwind(Box::new(()));
    std::panic::catch_unwind::<_, ()>(panic).is_err().into()
}
