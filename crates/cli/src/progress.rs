//! One line of progress on a terminal. It is silent on a pipe, and for work that ends soon.
//!
//! indicatif would link the maths library, and loading that takes longer than answering a board.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use terminal_size::{Width, terminal_size_of};

const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// When the line was last drawn, while it is there.
fn drawn() -> MutexGuard<'static, Option<Instant>> {
    static DRAWN: Mutex<Option<Instant>> = Mutex::new(None);
    DRAWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Fills the line but for its last column, so that it does not wrap.
fn draw(text: &str) {
    if io::stderr().is_terminal() {
        let width =
            terminal_size_of(io::stderr()).map_or(79, |(Width(all), _)| usize::from(all) - 1);
        let _ = io::stderr().write_all(format!("\r{text:width$.width$}\r").as_bytes());
    }
}

pub struct Progress(Instant);

impl Progress {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn show(&self, describe: impl FnOnce() -> String) {
        let elapsed = self.0.elapsed();
        let mut drawn = drawn();
        if elapsed >= PATIENCE && drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW) {
            draw(&format!("{} ({} s)", describe(), elapsed.as_secs()));
            *drawn = Some(Instant::now());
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
    drawn().take().inspect(|_| draw(""));
}
