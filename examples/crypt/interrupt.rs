//! Removes the unfinished output file when a signal ends the program, as no destructor runs then.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// Locked while the file is created, renamed or removed, so that these never overlap.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Set by the signal handler itself, before the cleaning thread wakes.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Creates the program's one draft file and arranges for a signal to remove it.
pub(crate) fn create_guarded(
    create: impl FnOnce() -> io::Result<NamedTempFile>,
) -> io::Result<NamedTempFile> {
    #[cfg(unix)]
    watch_signals()?;
    let mut draft = lock_draft();
    let file = create()?;
    *draft = Some(file.path().to_owned());
    Ok(file)
}

/// Runs `publish` unless a signal has arrived.
///
/// Ctrl-C also kills the program that feeds a pipe, and that looks like the end of the input.
pub(crate) fn unless_interrupted(publish: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let mut draft = lock_draft();
    if INTERRUPTED.load(Ordering::SeqCst) {
        return Err(io::Error::other("interrupted"));
    }
    *draft = None;
    publish()
}

fn lock_draft() -> MutexGuard<'static, Option<PathBuf>> {
    DRAFT.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, iterator::Signals, low_level};

    let mut fatal = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ];
    // A handler would undo the choice of `nohup`, or of a shell that starts a background job.
    fatal.retain(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(&fatal)?;
    for signal in fatal {
        flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let draft = lock_draft();
            if let Some(path) = &*draft {
                let _ = std::fs::remove_file(path);
            }
            // Dying of the signal, not by `exit`, makes a calling shell script stop too.
            let _ = low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
