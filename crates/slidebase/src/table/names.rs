//! The conventional names of table files.

use super::{arrangements::has_coarse_file, file::Table};
use crate::puzzle::{Board, Rules, Symmetry, canonical_cell};

impl Table {
    /// The conventional names of the files that serve `goal`: `3x3.sbt` where its blank is in a
    /// corner, else as in `3x3-r2c2.sbt`. The first is for its own size, any other for the transposed.
    pub fn file_names(goal: &Board) -> Vec<String> {
        let transposed = Symmetry::all().find(|symmetry| symmetry.size(goal.size()) != goal.size());
        let symmetries = std::iter::once(Symmetry::default()).chain(transposed);
        symmetries.map(|symmetry| file_name(goal, symmetry)).collect()
    }

    /// The names of the compact tables that serve `goal`, as in `3x3-compact.sbt`. See
    /// [`file_names`](Self::file_names).
    pub fn compact_file_names(goal: &Board) -> Vec<String> {
        Self::file_names(goal).iter().map(|name| name.replace(".sbt", "-compact.sbt")).collect()
    }

    /// The names of all the files that may serve these rules, the usual one first. An arrangement
    /// table's is as in `4x4-single-89abcdef.sbt`, with a checksum of the goal's classes.
    pub fn file_names_for(rules: &Rules) -> Vec<String> {
        let goal = &rules.goal;
        match rules.classes() {
            None => [Self::file_names(goal), Self::compact_file_names(goal)].concat(),
            Some(_) if has_coarse_file(rules) => {
                vec![file_name(goal, Symmetry::default()).replace(".sbt", "-multi.sbt")]
            }
            Some(classes) => {
                let crc = crc32fast::hash(&classes.by_cell);
                vec![format!("{}-{}-{crc:08x}.sbt", goal.size(), rules.metric())]
            }
        }
    }
}

fn file_name(goal: &Board, symmetry: Symmetry) -> String {
    let size = symmetry.size(goal.size());
    let blank = canonical_cell(size, symmetry.cell(goal.size(), goal.blank()));
    match size.row_and_col(blank) {
        (0, 0) => format!("{size}.sbt"),
        (row, col) => format!("{size}-r{}c{}.sbt", row + 1, col + 1),
    }
}
