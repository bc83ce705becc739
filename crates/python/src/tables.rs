//! The process's tables.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use pyo3::prelude::*;
use slidebase::Tablebase;

struct Kept {
    tables: Arc<Tablebase>,
    /// The program may change it.
    directory: Option<PathBuf>,
}

/// It is locked only under the GIL, which a thread that forks holds, so no child finds it locked.
fn kept(_: Python) -> MutexGuard<'static, Option<Kept>> {
    static KEPT: Mutex<Option<Kept>> = Mutex::new(None);
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn tables(py: Python) -> Arc<Tablebase> {
    let directory = Tablebase::usual_directory();
    let mut kept = kept(py);
    kept.take_if(|kept| kept.directory != directory);
    let kept = kept.get_or_insert_with(|| {
        let tables = directory.iter().fold(Tablebase::new(), Tablebase::with_directory);
        Kept { tables: Arc::new(tables), directory }
    });
    kept.tables.clone()
}

/// A question that was under way at a fork has no thread in the child, and may hold a lock for ever.
#[pyfunction]
pub fn after_fork(py: Python) {
    kept(py).take_if(|kept| Arc::strong_count(&kept.tables) > 1);
}

/// Makes the next question look for its table again.
#[pyfunction]
pub fn reopen_tables(py: Python) {
    kept(py).take();
}
