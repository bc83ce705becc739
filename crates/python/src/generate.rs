//! Writes a table into the directory.

use std::{fs::File, path::PathBuf};

use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::{BuildOptions, ExportFormat, Table, Tablebase};

use crate::{
    running::{Call, interruptibly},
    setting::Setting,
    values::invalid,
};

/// Where there is no such table, no one of these is at fault alone.
const BLAMED: &str = "size, goal, metric or compact";

#[pyfunction]
pub fn table_path(setting: &Setting, compact: bool) -> PyResult<PathBuf> {
    let rules = setting.rules(setting.size)?;
    let mut options = BuildOptions::default();
    options.compact = compact;
    let recipe = options.recipe(&rules).map_err(|error| invalid(BLAMED, error))?;
    let names = recipe.file_names(&rules);
    let missing = || PyValueError::new_err("there is no table directory; set SLIDEBASE_DIR");
    Ok(Tablebase::usual_directory().ok_or_else(missing)?.join(&names[0]))
}

/// `path` must not exist, and is renamed by the caller.
#[pyfunction]
pub fn write_table(py: Python, setting: &Setting, compact: bool, path: PathBuf) -> PyResult<()> {
    let rules = setting.rules(setting.size)?;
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
    written?.map_err(|error| Call::about_many(BLAMED).raised(py, error, &rules))
}
