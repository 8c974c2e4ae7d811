//! Leaves no file behind when a signal ends the program, as no destructor runs then.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// Locked while the file is created, renamed or removed, so that these never overlap.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Set by the signal handler itself, before the cleaning thread wakes.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Creates the program's one partial file, for the handlers of [`watch`] to remove.
pub(crate) fn create_guarded(
    create: impl FnOnce() -> io::Result<NamedTempFile>,
) -> io::Result<NamedTempFile> {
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

/// The caller holds the lock until the program ends, so that no other file is created or published.
fn remove_draft() -> MutexGuard<'static, Option<PathBuf>> {
    let draft = lock_draft();
    if let Some(path) = &*draft {
        let _ = std::fs::remove_file(path);
    }
    draft
}

/// A core file would hold the key and plaintext.
#[cfg(unix)]
pub(crate) fn forbid_core_dumps() {
    use rustix::process::{Resource, Rlimit, setrlimit};
    let none = Rlimit {
        current: Some(0),
        maximum: Some(0),
    };
    // Only a sandbox refuses to lower a limit, and that is no reason to stop.
    let _ = setrlimit(Resource::Core, none);
}

#[cfg(unix)]
pub(crate) fn watch() -> io::Result<()> {
    use signal_hook::consts::signal::*;
    use signal_hook::{flag, iterator::Signals, low_level};

    let mut fatal = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2];
    fatal.extend([SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGXFSZ]);
    // A handler would undo the choice of `nohup`, or of a shell that starts a background job.
    fatal.retain(|&signal| has_default_action(signal));
    let mut signals = Signals::new(&fatal)?;
    for signal in fatal {
        flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _lock = remove_draft();
            // Dying of the signal, not by `exit`, makes a calling shell script stop too.
            let _ = low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[cfg(unix)]
fn has_default_action(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_DFL
    }
}

#[cfg(windows)]
pub(crate) fn watch() -> io::Result<()> {
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

    /// Windows runs this on a thread of its own, and ends the program when it returns 0.
    extern "system" fn on_console_event(_: u32) -> i32 {
        INTERRUPTED.store(true, Ordering::SeqCst);
        std::mem::forget(remove_draft());
        0
    }
    // SAFETY: the handler lives as long as the program, and may run on any thread.
    match unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

#[cfg(not(any(unix, windows)))]
pub(crate) fn watch() -> io::Result<()> {
    Ok(())
}
