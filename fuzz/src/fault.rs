//! The switch for the deliberate faults, which show that each check can fail.

use std::{env, sync::LazyLock};

pub(crate) fn is_on(name: &str) -> bool {
    static CHOSEN: LazyLock<String> = LazyLock::new(|| env::var("FUZZ_FAULT").unwrap_or_default());
    *CHOSEN == name
}
