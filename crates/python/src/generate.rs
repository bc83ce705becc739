//! Writes a table into the directory.

use std::{fs, path::PathBuf};

use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::{BuildOptions, ExportFormat, Table, Tablebase, raw::Destination};

use crate::{
    running::{Call, interruptibly},
    setting::Setting,
    values::invalid,
};

/// Where there is no such table, no one of these is at fault alone.
const BLAMED: &str = "size, goal, metric or compact";

/// Gives the file's path.
#[pyfunction]
pub fn write_table(py: Python, setting: &Setting, compact: bool) -> PyResult<PathBuf> {
    let rules = setting.rules(setting.size)?;
    let mut options = BuildOptions::default();
    options.compact = compact;
    options.limits.threads = setting.threads;
    let recipe = options.recipe(&rules).map_err(|error| invalid(BLAMED, error))?;
    let missing = || PyValueError::new_err("there is no table directory; set SLIDEBASE_DIR");
    let directory = Tablebase::usual_directory().ok_or_else(missing)?;
    fs::create_dir_all(&directory)?;
    let path = directory.join(&recipe.file_names(&rules)[0]);
    let saved = interruptibly(py, |stop| {
        let destination = Destination::new(&path, recipe.file_length(&rules))?;
        let mut options = options;
        options.limits.stop = Some(stop);
        let table = Table::build_with(rules.clone(), &options)?;
        table.save(&destination, ExportFormat::Table, stop, &|_| {})
    });
    saved?.map_err(|error| Call::about_many(BLAMED).raised(py, error, &rules))?;
    Ok(path)
}
