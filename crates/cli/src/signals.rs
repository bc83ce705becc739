//! Holds back the signals that end a program, while it has something to finish.

use std::sync::{
    Arc, LazyLock, Once,
    atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

use anyhow::Result;
use signal_hook::{consts, flag, low_level};

const ENDING: &[i32] = cfg_select! {
    unix => &[consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT],
    _ => &[consts::SIGINT, consts::SIGTERM],
};

/// Whether the program was started to ignore the signal, as by `nohup` or a shell's `&`.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: i32) -> bool {
    false
}

/// Lets `work` ask whether such a signal has come, and clean up. Then the program dies of it as usual.
pub fn deferring(work: impl FnOnce(&dyn Fn() -> bool) -> Result<()>) -> Result<()> {
    let caught = Arc::new(AtomicUsize::new(0));
    let is_over = Arc::new(AtomicBool::new(false));
    for signal in ENDING.iter().copied().filter(|&signal| !is_ignored(signal)) {
        flag::register_conditional_default(signal, is_over.clone())?;
        flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    // Once it is caught, passing the limit on a file's size is an ordinary error of the write.
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default())?;
    let result = work(&|| caught.load(SeqCst) != 0);
    is_over.store(true, SeqCst);
    if let signal @ 1.. = caught.load(SeqCst) {
        crate::progress::erase();
        low_level::emulate_default_handler(signal as i32)?;
    }
    result
}

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whether Ctrl-C has been pressed under [`deferring_interrupt`].
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Lets `work` wind up after Ctrl-C. Then the program dies of it as usual.
pub fn deferring_interrupt(work: impl FnOnce() -> Result<()>) -> Result<()> {
    static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    static REGISTERED: Once = Once::new();
    IS_FATAL.store(false, SeqCst);
    REGISTERED.call_once(|| {
        // Where the handlers cannot be set, Ctrl-C ends the program at once.
        if !is_ignored(consts::SIGINT)
            && flag::register_conditional_default(consts::SIGINT, IS_FATAL.clone()).is_ok()
        {
            let _ = flag::register(consts::SIGINT, INTERRUPTED.clone());
        }
    });
    let result = work();
    IS_FATAL.store(true, SeqCst);
    if is_interrupted() {
        crate::progress::erase();
        low_level::emulate_default_handler(consts::SIGINT)?;
    }
    result
}
