//! Many games that are played in step, as reinforcement learning has them.

use super::board::blank_of;
use crate::puzzle::{Boards, Metric, Move, Rules};

/// A board in play for each of several episodes. They all start at the goal.
#[derive(Clone, Debug)]
pub struct Episodes {
    rules: Rules,
    most_steps: u64,
    tiles: Vec<u8>,
    progress: Vec<Progress>,
    /// By the blank's cell, the cell that each of [`Move::ALL`] takes it to. An illegal move leaves it there.
    next_cells: Vec<[u8; 4]>,
}

#[derive(Clone, Copy, Debug)]
struct Progress {
    blank: u8,
    steps: u64,
    /// The last step, unless it was illegal.
    last: Option<Move>,
}

impl Progress {
    fn at_start(tiles: &[u8]) -> Self {
        Self { blank: blank_of(tiles), steps: 0, last: None }
    }
}

/// What one step of an episode came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether it counts as a move. An illegal step does; one that carries on a multi-tile move does not.
    pub is_counted: bool,
    /// Whether the board now meets the goal.
    pub is_solved: bool,
    /// Whether the episode has used all of its steps.
    pub is_out_of_steps: bool,
}

impl Episodes {
    /// So many episodes, each with a limit on its steps or with none.
    pub fn new(rules: Rules, count: usize, most_steps: Option<u64>) -> Self {
        let goal = rules.goal();
        let next_cell = |cell: usize, way| match rules.reach(cell, way) {
            0 => cell as u8,
            _ => cell.wrapping_add_signed(goal.size().stride(way)) as u8,
        };
        let cells = 0..goal.size().cells();
        Self {
            most_steps: most_steps.unwrap_or(u64::MAX),
            tiles: goal.tiles().repeat(count),
            progress: vec![Progress::at_start(goal.tiles()); count],
            next_cells: cells.map(|cell| Move::ALL.map(|way| next_cell(cell, way))).collect(),
            rules,
        }
    }

    /// The rules that they are played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each episode's board.
    pub fn boards(&self) -> Boards<'_> {
        Boards::from_permutations(self.rules.size(), &self.tiles)
    }

    /// For each episode, whether each of [`Move::ALL`] is legal.
    pub fn legal_masks(&self) -> impl ExactSizeIterator<Item = [bool; 4]> {
        let blanks = self.progress.iter().map(|progress| progress.blank);
        blanks.map(|blank| self.next_cells[usize::from(blank)].map(|next| next != blank))
    }

    /// Starts these episodes again, each from the next of the boards.
    ///
    /// # Panics
    /// Beyond the last episode, and for boards of another size.
    pub fn restart(&mut self, episodes: &[usize], starts: Boards) {
        assert_eq!(starts.size(), self.rules.size(), "the boards have the rules' size");
        for (&episode, tiles) in episodes.iter().zip(starts.tiles()) {
            self.tiles[episode * tiles.len()..][..tiles.len()].copy_from_slice(tiles);
            self.progress[episode] = Progress::at_start(tiles);
        }
    }

    /// Moves one episode's blank by a cell. An illegal move leaves the board as it is.
    ///
    /// # Panics
    /// Beyond the last episode.
    #[inline]
    pub fn step(&mut self, episode: usize, way: Move) -> Outcome {
        let cells = self.next_cells.len();
        let tiles = &mut self.tiles[episode * cells..][..cells];
        let Progress { blank, steps, last } = self.progress[episode];
        let next = self.next_cells[usize::from(blank)][way.code()];
        tiles.swap(blank.into(), next.into());
        let made = (next != blank).then_some(way);
        self.progress[episode] = Progress { blank: next, steps: steps + 1, last: made };
        let carries_on = self.rules.metric() == Metric::Multi && made.is_some() && made == last;
        Outcome {
            is_counted: !carries_on,
            is_solved: self.rules.is_met_by(tiles),
            is_out_of_steps: steps + 1 >= self.most_steps,
        }
    }
}
