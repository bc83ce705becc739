//! Holds back the signals that end a program, while it has something to finish, and explains `SIGBUS`.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, LazyLock, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::SeqCst},
    },
};

#[cfg(unix)]
use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::Result;
use signal_hook::{consts, flag, low_level};
use slidebase::{Tablebase, raw::Destination};

use crate::{progress, report::Status};

/// Ctrl-C, and the signal that `kill` and batch systems send. A search answers both with what it has.
pub const STOPPING: &[i32] = &[consts::SIGINT, consts::SIGTERM];
const ENDING: &[i32] = cfg_select! {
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

/// Does the writing of a file, so that no signal leaves a temporary one behind.
pub fn saving<T>(
    destination: &Destination,
    write: impl FnOnce() -> Result<T, slidebase::Error>,
) -> Result<T> {
    if !destination.is_replaced() {
        return Ok(write()?);
    }
    // With a handler, passing the limit on a file's size is an ordinary error of the write.
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default())?;
    deferring(ENDING, || Ok(write()?))
}

/// The exit status after `SIGBUS`. A judge's checker has its own for a failure.
pub static LOST_TABLE_STATUS: AtomicU8 = AtomicU8::new(Status::Failed as u8);

/// Reading a mapped file that has been cut short raises `SIGBUS`. This makes that an error that names the file.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn report_lost_tables(tables: &'static Tablebase) -> Result<()> {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    let report = move || {
        // Any other thread meets the same fault again, until the first has ended the program.
        if IS_ENDING.swap(true, SeqCst) {
            return;
        }
        let mut line = io::Cursor::new([0; 8192]);
        let _ = describe_loss(tables.changed_file(), &mut line);
        // SAFETY: the cursor's position is within its array.
        unsafe {
            libc::write(
                libc::STDERR_FILENO,
                line.get_ref().as_ptr().cast(),
                line.position() as usize,
            )
        };
        low_level::exit(LOST_TABLE_STATUS.load(SeqCst).into());
    };
    // SAFETY: the handler takes no lock and allocates nothing. It only asks for the status of open files,
    // writes and exits, which are async-signal-safe.
    unsafe {
        // Rust's own handler would run first, and leave a second thread's fault to kill the program.
        libc::signal(consts::SIGBUS, libc::SIG_DFL);
        low_level::register(consts::SIGBUS, report)?;
    }
    Ok(())
}

/// Other systems do not let a mapped file be cut short.
#[cfg(not(unix))]
pub fn report_lost_tables(_: &'static Tablebase) -> Result<()> {
    Ok(())
}

/// It escapes as `report::printable` does, but allocates nothing.
#[cfg(unix)]
fn describe_loss(file: Option<&Path>, line: &mut impl Write) -> io::Result<()> {
    let Some(file) = file else {
        return writeln!(
            line,
            "query: a table's file was cut short, or its disk could not be read"
        );
    };
    write!(line, "query: ")?;
    let chunks = file.as_os_str().as_encoded_bytes().utf8_chunks();
    for c in chunks.flat_map(|chunk| chunk.valid().chars()) {
        if c.is_control() { write!(line, "{}", c.escape_debug())? } else { write!(line, "{c}")? }
    }
    writeln!(line, ": the table's file was cut short while it was open")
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
