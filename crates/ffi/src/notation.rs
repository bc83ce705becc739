//! Moves as text, in the notation that the solver is set to.

use slidebase::{Metric, Move, Moves, Notation, Puzzle};

use crate::{solver::sb_solver, status::Failure};

impl sb_solver {
    /// Legal moves that start from the puzzle's board.
    pub(crate) fn written(&self, puzzle: &Puzzle, moves: &[Move]) -> String {
        let notation = self.notation.with_labels(&puzzle.labels);
        notation.write(&puzzle.board, moves).unwrap_or_default()
    }

    /// Moves to choose among, each of which starts from the puzzle's board.
    pub(crate) fn written_choices(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        choices: impl Iterator<Item = Moves>,
    ) -> String {
        let separator = match (self.notation, metric) {
            (Notation::Blank, Metric::Single) => "",
            (Notation::Blank, _) => " ",
            // The numbers of several tiles have spaces between them already.
            _ => ",",
        };
        Vec::from_iter(choices.map(|moves| self.written(puzzle, &moves))).join(separator)
    }

    /// Legal moves that start from the puzzle's board. An empty text has none.
    pub(crate) fn read_moves(&self, puzzle: &Puzzle, text: &str) -> Result<Moves, Failure> {
        if text.is_empty() {
            return Ok(Moves::default());
        }
        Ok(self.notation.with_labels(&puzzle.labels).read(&puzzle.board, text)?)
    }
}
