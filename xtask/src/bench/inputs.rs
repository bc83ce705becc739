//! The boards that the benchmark reads. They are streamed to files, because a child process starts
//! with its parent's peak memory.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::PathBuf,
    sync::LazyLock,
};

use anyhow::Result;
use slidebase::{Board, Goal, Population, SampleOptions, Sampler, Size, Tablebase};

use super::{board_set::BoardSet, setup::Bench};

impl Bench {
    pub fn board_set(&self, size: Size, count: u64) -> Result<BoardSet> {
        self.board_set_for(size, Goal::BlankFirst, count)
    }

    /// The file's boards of this size and goal, or else so many random ones.
    pub fn board_set_for(&self, size: Size, goal: Goal, count: u64) -> Result<BoardSet> {
        let goal = goal.board(size)?;
        if let Some(given) = self.files.iter().find(|set| set.goal == goal) {
            return Ok(given.clone());
        }
        let boards = self.random_boards(&goal, Population::Solvable, count, false)?.collect();
        Ok(BoardSet { name: format!("{count} random"), goal, boards })
    }

    pub fn random_boards(
        &self,
        goal: &Board,
        population: Population,
        count: u64,
        distinct: bool,
    ) -> Result<impl Iterator<Item = Board> + use<>> {
        static TABLES: LazyLock<Tablebase> = LazyLock::new(Tablebase::new);
        let mut options = SampleOptions::default();
        options.population = population;
        options.count = count;
        options.distinct = distinct;
        options.seed = self.seed;
        Ok(Sampler::new(&TABLES.solver(goal), &options)?.flatten())
    }

    /// Writes each board by a template, where `#` is the next tile and `blank` spells 0.
    pub fn write_boards(
        &self,
        name: &str,
        template: &str,
        blank: char,
        boards: impl IntoIterator<Item = Board>,
    ) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        let mut out = BufWriter::new(File::create(&path)?);
        for board in boards {
            let mut tiles = board.tiles().iter();
            for byte in template.bytes() {
                match (byte == b'#').then(|| tiles.next()).flatten() {
                    None => out.write_all(&[byte])?,
                    Some(0) => out.write_all(&[blank as u8])?,
                    Some(tile @ 10..) => write!(out, "{tile}")?,
                    Some(tile) => out.write_all(&[b'0' + tile])?,
                }
            }
        }
        // Synced, so that writing it back does not disturb the timing.
        out.into_inner()?.sync_all()?;
        Ok(path)
    }

    /// As slidy reads them: `1 2 3/4 5 6/7 0 8`.
    pub fn write_rows(
        &self,
        name: &str,
        size: Size,
        boards: impl IntoIterator<Item = Board>,
    ) -> Result<PathBuf> {
        let template = vec![vec!["#"; size.cols()].join(" "); size.rows()].join("/") + "\n";
        self.write_boards(name, &template, '0', boards)
    }
}

/// The same puzzle for the goal blank-last, which is all that slidy solves: turned half round and renamed.
pub fn from_blank_first(board: &Board) -> Result<Board> {
    let cells = board.size().cells() as u8;
    let tiles: Vec<u8> = board.tiles().iter().rev().map(|&tile| (cells - tile) % cells).collect();
    Ok(Board::new(board.size(), &tiles)?)
}

pub fn blank_last(size: Size) -> Result<Board> {
    Ok(Goal::BlankLast.board(size)?)
}
