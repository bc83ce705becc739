//! One table file that a program has opened by its path.

use std::path::PathBuf;

use pyo3::prelude::*;
use slidebase::{Error, Table, raw::Mapped};

pyo3::import_exception!(slidebase._table, TableError);

/// What a `_table.Table` holds. Questions reach it through their setting.
#[pyclass(frozen, module = "slidebase._engine")]
pub struct TableFile {
    pub table: Table<Mapped>,
}

#[pymethods]
impl TableFile {
    #[new]
    fn open(py: Python, path: PathBuf) -> PyResult<Self> {
        let table = py.detach(|| Table::open(&path)).map_err(|error| match error {
            Error::Io(error) => error.into(),
            error => TableError::new_err(error.to_string()),
        })?;
        if table.solver_for(&table.goal()).is_err() {
            let cause = "Table cannot open a table for alike tiles, \"?\" or multi-tile moves";
            return Err(TableError::new_err(format!("{}: {cause}", path.display())));
        }
        Ok(Self { table })
    }

    /// The rows of the goal that the table was searched from.
    fn goal(&self) -> Vec<Vec<u16>> {
        let goal = self.table.goal();
        goal.rows().map(|row| row.iter().map(|&tile| tile.into()).collect()).collect()
    }
}
