//! A puzzle stated in words, for a language model.

use super::notation::Notation;
use crate::puzzle::{Board, Labels, Metric, Rules};

impl Rules {
    /// A complete statement of a puzzle: the board, the goal, what a move is, and a form for the answer
    /// that [`Solver::grade_reply`](crate::Solver::grade_reply) reads in the same notation.
    ///
    /// The board has the rules' size, and `labels` are what its tiles are called. The text has no empty
    /// line, and does not give away whether the board can be solved.
    pub fn prompt(&self, board: &Board, labels: &Labels, notation: Notation) -> String {
        let size = self.size();
        let name = |tile: u8| if tile == 0 { "_".into() } else { labels.of(tile).to_string() };
        let wanted = self.goal.tiles().iter().zip(self.cells());
        let goal =
            Vec::from_iter(wanted.map(|(&tile, cell)| cell.map_or("?".into(), |_| name(tile))));
        let start = Vec::from_iter(board.tiles().iter().map(|&tile| name(tile)));
        let width = start.iter().map(String::len).max().unwrap_or(1);

        let mut lines = vec![format!(
            "Solve this sliding-tile puzzle. It has {} rows and {} columns, and _ is the blank, an empty cell.",
            size.rows(),
            size.cols()
        )];
        lines.push("Board:".into());
        lines.extend(grid(&start, size.cols(), width));
        lines.push("Goal:".into());
        lines.extend(grid(&goal, size.cols(), width));
        let mut sentences = self.goal_sentences(labels);
        sentences.push(what_a_move_is(self.metric()));
        sentences.push("Reach the goal in the fewest moves.");
        sentences.extend(how_to_write(notation, self.metric(), labels));
        lines.extend(sentences.into_iter().map(String::from));
        let example = if notation == Notation::Numbers { "3 1 2" } else { "U L D" };
        lines.push(format!(
            "End your reply with the whole solution in this form: <answer>{example}</answer>"
        ));
        lines.push("If no moves can reach the goal, end with: <answer>unsolvable</answer>".into());
        if self.is_met(board) {
            lines.push("If no move is needed, end with: <answer>[]</answer>".into());
        }
        lines.join("\n")
    }

    fn goal_sentences(&self, labels: &Labels) -> Vec<&'static str> {
        let mut sentences = Vec::new();
        if labels.has_repeats {
            sentences
                .push("Tiles with the same number are alike, and may end in each other's places.");
        }
        if !self.cells().any(|cell| cell == Some(0)) {
            sentences.push("A ? in the goal stands for the blank, or for any tile that the goal does not show.");
        } else if self.cells().any(|cell| cell.is_none()) {
            sentences.push("A ? in the goal stands for any tile that the goal does not show.");
        }
        sentences
    }
}

fn grid(cells: &[String], cols: usize, width: usize) -> impl Iterator<Item = String> {
    let padded = move |cell: &String| format!("{cell:>width$}");
    cells.chunks(cols).map(move |row| Vec::from_iter(row.iter().map(padded)).join(" "))
}

fn what_a_move_is(metric: Metric) -> &'static str {
    match metric {
        Metric::Single => {
            "A move swaps the blank with the tile directly above, below, left or right of it. Nothing may leave the board."
        }
        Metric::Multi => {
            "A step swaps the blank with the tile directly above, below, left or right of it. Nothing may leave the board. \
             A move is one or more consecutive steps in the same direction, and counts as one however many tiles it slides."
        }
    }
}

fn how_to_write(notation: Notation, metric: Metric, labels: &Labels) -> Vec<&'static str> {
    let mut sentences = vec![match notation {
        Notation::Blank => {
            "For each swap, write the direction in which the blank goes: U (up), D (down), L (left) or R (right). \
             So U swaps the blank with the tile above it."
        }
        Notation::Tile => {
            "For each swap, write the direction in which the tile goes: U (up), D (down), L (left) or R (right). \
             So U slides the tile below the blank up into it."
        }
        Notation::Numbers => {
            "For each swap, write the number of the tile that slides into the blank."
        }
    }];
    if notation == Notation::Numbers && labels.has_repeats {
        sentences.push(
            "Where two tiles beside the blank have that number, add the direction in which the tile goes: \
             u (up), d (down), l (left) or r (right), as in 1l.",
        );
    }
    if metric == Metric::Multi {
        sentences.push("Write every step, also where several make up one move.");
    }
    sentences
}
