//! One line of progress on a terminal. It is silent on a pipe, and for work that ends soon.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

/// The line, while it is there. Searches that run side by side share it.
fn line() -> MutexGuard<'static, Option<ProgressBar>> {
    static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn new_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    ProgressBar::no_length().with_style(style)
}

/// Some work that has started.
pub struct Progress(Instant);

impl Progress {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn show(&self, describe: impl FnOnce() -> String) {
        let elapsed = self.0.elapsed();
        if elapsed >= PATIENCE {
            let message = format!("{} ({} s)", describe(), elapsed.as_secs());
            line().get_or_insert_with(new_line).set_message(message);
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
    if let Some(line) = line().take() {
        line.finish_and_clear();
    }
}
