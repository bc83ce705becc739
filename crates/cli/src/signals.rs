//! Holds back the signals that end a program, while it has something to finish.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, LazyLock, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use anyhow::Result;
use signal_hook::{consts, flag, low_level};

use crate::progress;

pub const CTRL_C: &[i32] = &[consts::SIGINT];
pub const ENDING: &[i32] = cfg_select! {
    unix => &[consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT],
    _ => &[consts::SIGINT, consts::SIGTERM],
};

/// The signal that has been held back, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whether a signal is being held back, so that the work should wind up.
pub fn is_interrupted() -> bool {
    CAUGHT.load(SeqCst) != 0
}

/// Holds back these signals during `work`. If one has come, the program then dies of it as usual.
pub fn deferring<T>(signals: &[i32], work: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut held = Vec::new();
    for &signal in signals.iter().filter(|&&signal| !is_ignored(signal)) {
        let is_fatal = fatal_switch(signal)?;
        // A signal that an outer call holds back already is left to that call.
        if is_fatal.swap(false, SeqCst) {
            held.push((signal, is_fatal));
        }
    }
    let result = work();
    for (signal, is_fatal) in held {
        is_fatal.store(true, SeqCst);
        if CAUGHT.load(SeqCst) == signal as usize {
            progress::erase();
            low_level::emulate_default_handler(signal)?;
        }
    }
    result
}

/// While the switch is on, the signal ends the program at once. Its handlers are set on first use.
fn fatal_switch(signal: i32) -> Result<Arc<AtomicBool>> {
    static SWITCHES: Mutex<BTreeMap<i32, Arc<AtomicBool>>> = Mutex::new(BTreeMap::new());
    let mut switches = SWITCHES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(switch) = switches.get(&signal) {
        return Ok(switch.clone());
    }
    let switch = Arc::new(AtomicBool::new(true));
    flag::register_conditional_default(signal, switch.clone())?;
    flag::register_usize(signal, CAUGHT.clone(), signal as usize)?;
    switches.insert(signal, switch.clone());
    Ok(switch)
}

/// Makes passing the limit on a file's size an ordinary error of the write.
pub fn survive_size_limit() -> Result<()> {
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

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
