//! The fixed parts for training, validation and testing. Every detail is pinned: a board has the same
//! part in every release.

use std::{fmt, str::FromStr};

use crate::{
    puzzle::{Board, MAX_CELLS, Rules, Symmetry},
    support::{ParseError, quote},
};

/// One of three fixed parts of the boards. See [`Rules::split_of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Split {
    /// `train`: 80 per cent.
    Train,
    /// `validation`: 10 per cent.
    Validation,
    /// `test`: 10 per cent.
    Test,
}

impl Split {
    /// The fewest of so many boards that are in this part, but for a chance below one in 10^15.
    pub(super) fn surely_among(self, boards: u64) -> u64 {
        let expected = boards as f64 * if self == Self::Train { 0.8 } else { 0.1 };
        // This is Chernoff's bound, for up to eight mirror images that fall together.
        (expected - 24.0 * expected.sqrt()) as u64
    }
}

impl Rules {
    /// The part that a board belongs to. Its mirror images have the same one, as do boards that differ
    /// only in alike or unnamed tiles. Neither the metric nor the names of the tiles change it.
    ///
    /// # Panics
    /// Where the board is not of the rules' size.
    pub fn split_of(&self, board: &Board) -> Split {
        assert_eq!(board.size(), self.size(), "the board is not of the rules' size");
        Splitter::new(self).split_of(board)
    }
}

/// The part that is drawn from.
pub(super) struct Part {
    pub split: Split,
    splitter: Splitter,
}

impl Part {
    pub fn new(split: Split, rules: &Rules) -> Self {
        Self { split, splitter: Splitter::new(rules) }
    }

    pub fn has(&self, board: &Board) -> bool {
        self.splitter.split_of(board) == self.split
    }
}

/// Tells the parts of many boards under one set of rules.
struct Splitter {
    /// One for each flip or turn that keeps the goal, the identity included.
    mirrors: Vec<Mirror>,
}

struct Mirror {
    /// Where each cell is carried.
    cells: Vec<usize>,
    /// What each tile is written as in the image.
    numbers: Vec<u8>,
}

impl Splitter {
    fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let classes = rules.classes();
        let homes = rules.goal.cells_by_tile();
        let numbers_by_cell = numbered_goal(rules);
        let mirror = |symmetry: Symmetry| {
            let cells = Vec::from_iter((0..size.cells()).map(|cell| symmetry.cell(size, cell)));
            let number_of = |&home: &u8| numbers_by_cell[cells[usize::from(home)]];
            let mut numbers = Vec::from_iter(homes[..size.cells()].iter().map(number_of));
            numbers[0] = 0;
            Mirror { cells, numbers }
        };
        let keeping = Symmetry::all().filter(|&symmetry| classes.refines(classes, symmetry));
        Self { mirrors: keeping.map(mirror).collect() }
    }

    fn split_of(&self, board: &Board) -> Split {
        let cells = board.size().cells();
        let mut least = [u8::MAX; MAX_CELLS];
        let mut image = [0; MAX_CELLS];
        for mirror in &self.mirrors {
            for (&cell, &tile) in mirror.cells.iter().zip(board.tiles()) {
                image[cell] = mirror.numbers[usize::from(tile)];
            }
            if image[..cells] < least[..cells] {
                least = image;
            }
        }
        match crc32fast::hash(&least[..cells]) % 10 {
            8 => Split::Validation,
            9 => Split::Test,
            _ => Split::Train,
        }
    }
}

/// Numbers the goal's cells from 1 in reading order. Cells for alike tiles share a number, and a cell
/// that only the blank may fill has 0.
fn numbered_goal(rules: &Rules) -> Vec<u8> {
    let classes = rules.classes();
    let has_open_blank = classes.cells(0).count() > 1;
    let mut met = Vec::new();
    let number_of = |&class: &u8| {
        if class == 0 && !has_open_blank {
            return 0;
        }
        if !met.contains(&class) {
            met.push(class);
        }
        met.iter().take_while(|&&other| other != class).count() as u8 + 1
    };
    classes.by_cell.iter().map(number_of).collect()
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Train => "train",
            Self::Validation => "validation",
            Self::Test => "test",
        })
    }
}

impl FromStr for Split {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "train" => Ok(Self::Train),
            "validation" => Ok(Self::Validation),
            "test" => Ok(Self::Test),
            _ => Err(ParseError::new(format!(
                "{} is not a split; use train, validation or test",
                quote(text)
            ))),
        }
    }
}
