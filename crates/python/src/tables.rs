//! The process's tables.

use std::{
    fs::File,
    path::PathBuf,
    process,
    sync::{Arc, Mutex, PoisonError},
};

use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::{BuildOptions, ExportFormat, Table, Tablebase};

use crate::{
    running::{interruptibly, raised},
    setting::Setting,
};

struct Kept {
    tables: Arc<Tablebase>,
    /// The program may change it.
    directory: Option<PathBuf>,
    process: u32,
}

/// It is locked only under the GIL, which a thread that forks holds, so no child finds it locked.
static KEPT: Mutex<Option<Kept>> = Mutex::new(None);

pub fn tables(_: Python) -> Arc<Tablebase> {
    let directory = Tablebase::usual_directory();
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    // A question that was under way at a fork has no thread in the child, and may hold a lock for ever.
    let is_abandoned =
        |kept: &Kept| kept.process != process::id() && Arc::strong_count(&kept.tables) > 1;
    kept.take_if(|kept| kept.directory != directory || is_abandoned(kept));
    let kept = kept.get_or_insert_with(|| {
        let tables = directory.iter().fold(Tablebase::new(), Tablebase::with_directory);
        Kept { tables: Arc::new(tables), directory, process: 0 }
    });
    kept.process = process::id();
    kept.tables.clone()
}

/// Makes the next question look for its table again.
#[pyfunction]
pub fn reopen_tables() {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner).take();
}

#[pyfunction]
pub fn table_path(setting: Setting, compact: bool) -> PyResult<PathBuf> {
    let rules = setting.rules()?;
    let mut options = BuildOptions::default();
    options.compact = compact;
    let recipe =
        options.recipe(&rules).map_err(|error| PyValueError::new_err(error.to_string()))?;
    let names = recipe.file_names(&rules);
    let missing = || PyValueError::new_err("there is no table directory; set SLIDEBASE_DIR");
    Ok(Tablebase::usual_directory().ok_or_else(missing)?.join(&names[0]))
}

/// `path` must not exist, and is renamed by the caller.
#[pyfunction]
pub fn write_table(py: Python, setting: Setting, compact: bool, path: PathBuf) -> PyResult<()> {
    let rules = setting.rules()?;
    let threads = setting.threads;
    let written = interruptibly(py, |stop| {
        let mut options = BuildOptions::default();
        options.compact = compact;
        options.limits.threads = threads;
        options.limits.stop = Some(stop);
        let table = Table::build_with(rules.clone(), &options)?;
        let file = File::create_new(path)?;
        table.export(ExportFormat::Table, &file)?;
        Ok(file.sync_all()?)
    });
    written?.map_err(|error| raised(py, error, &rules))
}
