//! `slidebase._engine`: the library on Python's values. The Python beside it has the signatures and
//! knows NumPy, and `_engine.pyi` has the types of the functions here.

#![cfg(feature = "extension")]

mod batch;
mod commands;
mod episodes;
mod follower;
mod generate;
mod given;
mod grading;
mod labels;
mod many;
mod moves;
mod one;
mod running;
mod setting;
mod table_file;
mod tables;
mod values;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::commands::run_command;
    #[pymodule_export]
    use crate::episodes::Episodes;
    #[pymodule_export]
    use crate::follower::Follower;
    #[pymodule_export]
    use crate::generate::write_table;
    #[pymodule_export]
    use crate::labels::{best_moves, distances, grades, lower_bounds, solutions};
    #[pymodule_export]
    use crate::many::{audit, goal_numbers, greatest_distance, random_boards};
    #[pymodule_export]
    use crate::one::{distance, grade, hint, legal_moves, play, prompt, solvable, solve};
    #[pymodule_export]
    use crate::setting::{Setting, setting};
    #[pymodule_export]
    use crate::table_file::TableFile;
    #[pymodule_export]
    use crate::tables::{after_fork, reopen_tables};
    #[pymodule_export]
    use crate::values::{flag, whole};
}
