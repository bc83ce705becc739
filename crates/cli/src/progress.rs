//! One line of progress on a terminal. It is silent on a pipe, and for work that ends soon.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

const PATIENCE: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

static IS_SHOWN: AtomicBool = AtomicBool::new(false);

pub struct Progress {
    started: Instant,
    next_draw: Mutex<Duration>,
}

impl Progress {
    pub fn start() -> Self {
        Self { started: Instant::now(), next_draw: Mutex::new(PATIENCE) }
    }

    pub fn show(&self, describe: impl FnOnce() -> String) {
        let elapsed = self.started.elapsed();
        if let Ok(mut next_draw) = self.next_draw.try_lock()
            && elapsed >= *next_draw
        {
            *next_draw = elapsed + INTERVAL;
            if io::stderr().is_terminal() {
                IS_SHOWN.store(true, Relaxed);
                let _ = write!(io::stderr(), "\r\x1b[K{} ({} s)", describe(), elapsed.as_secs());
            }
        }
    }

    pub fn show_share(&self, doing: &str, share: f64) {
        self.show(|| format!("{doing}: {:.0}%", 100.0 * share));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        erase();
    }
}

/// Clears the line, if there is one, for other output.
pub fn erase() {
    if IS_SHOWN.load(Relaxed) && IS_SHOWN.swap(false, Relaxed) {
        let _ = write!(io::stderr(), "\r\x1b[K");
    }
}
