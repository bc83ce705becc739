//! `query` and `gen`, for the `slidebase` command.

use std::ffi::OsString;

use pyo3::prelude::*;

/// Gives the exit status. It takes the process's signals over, so only a process that then ends may call it.
#[pyfunction]
pub fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| slidebase_cli::both::main(arguments))
}
