//! `slidebase._engine`: the library on text and bytes. The Python beside it turns lists and arrays into
//! those, and `_engine.pyi` has the functions' types.

#![cfg(feature = "extension")]

mod many;
mod one;
mod running;
mod setting;
mod table_file;
mod tables;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::many::{
        audit, best_moves, distances, goal_numbers, greatest_distance, legal_masks, play_all,
        random_boards, shape, solvable_all,
    };
    #[pymodule_export]
    use crate::one::{distance, grade, hint, legal_moves, play, solvable, solve};
    #[pymodule_export]
    use crate::table_file::TableFile;
    #[pymodule_export]
    use crate::tables::{reopen_tables, table_path, write_table};
}
