//! Ties the numbers that a goal shows, which may repeat, to a board's distinct tiles.

use crate::{
    puzzle::{Board, Classes, Size},
    support::ParseError,
};

/// What a cell of a goal or a board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Blank,
    /// `?`.
    Any,
    Tile(u16),
}

impl Mark {
    pub fn of(cell: Option<u16>) -> Self {
        match cell {
            None => Self::Any,
            Some(0) => Self::Blank,
            Some(number) => Self::Tile(number),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Marks {
    /// What the goal shows in each tile's cell. Tile 0 is the blank.
    pub by_tile: Vec<Mark>,
    /// The number to show for each tile.
    pub numbers: Vec<u16>,
    pub class_by_tile: Vec<u8>,
    pub classes: Classes,
    pub arrangements: u64,
    pub has_alike_tiles: bool,
    /// Whether the goal shows each tile by its own number.
    pub is_plain: bool,
}

impl Marks {
    pub fn plain(goal: &Board) -> Self {
        let tiles = 0..goal.size().cells() as u16;
        Self::new(goal, tiles.map(|tile| Mark::of(Some(tile))).collect())
    }

    /// Gives each cell a tile of its own, and so makes one board that meets the goal.
    pub fn of_goal(size: Size, cells: &[Mark]) -> Result<(Board, Self), ParseError> {
        check_count(size, cells)?;
        let mut cells = cells.to_vec();
        let count = |mark| cells.iter().filter(|&&cell| cell == mark).count();
        let blank_mark = match (count(Mark::Blank), count(Mark::Any)) {
            (0, 0) => {
                return Err(ParseError::new("the goal has no place for the blank: no 0, and no ?"));
            }
            (0, 2..) => Mark::Any,
            (0 | 1, _) => Mark::Blank,
            (blanks, _) => return Err(ParseError::new(format!("the goal has {blanks} blanks"))),
        };
        let stated = cells.iter().position(|&cell| cell == Mark::Blank);
        let blank =
            stated.or_else(|| cells.iter().rposition(|&cell| cell == Mark::Any)).unwrap_or(0);
        cells[blank] = Mark::Blank;

        let tiles = assign(&cells, |_, _| true);
        let mut by_tile = vec![blank_mark; cells.len()];
        for (&tile, &mark) in tiles.iter().zip(&cells).filter(|&(&tile, _)| tile != 0) {
            by_tile[usize::from(tile)] = mark;
        }
        let goal = Board::from_permutation(size, &tiles);
        Ok((goal, Self::new(&goal, by_tile)))
    }

    fn new(goal: &Board, by_tile: Vec<Mark>) -> Self {
        let mark_in = |cell: usize| by_tile[usize::from(goal.tiles()[cell])];
        let classes = Classes::new(goal.size(), goal.blank(), mark_in);
        let homes = goal.cells_by_tile();
        let homes = &homes[..by_tile.len()];
        let mut unnamed = (1..).filter(|&number| !by_tile.contains(&Mark::Tile(number)));
        let number_of = |(tile, &mark)| match mark {
            Mark::Tile(number) => number,
            _ if tile == 0 => 0,
            _ => unnamed.next().unwrap_or_default(),
        };
        Self {
            numbers: by_tile.iter().enumerate().map(number_of).collect(),
            class_by_tile: homes.iter().map(|&home| classes.by_cell[usize::from(home)]).collect(),
            arrangements: classes.arrangements(),
            has_alike_tiles: classes.counts().iter().any(|&count| count > 1),
            is_plain: (0..).zip(&by_tile).all(|(tile, &mark)| mark == Mark::of(Some(tile))),
            classes,
            by_tile,
        }
    }

    /// The board that shows these marks.
    pub fn number(&self, size: Size, cells: &[Mark]) -> Result<Board, ParseError> {
        check_count(size, cells)?;
        let named = &self.by_tile[1..];
        let count = |marks: &[Mark], mark| marks.iter().filter(|&&other| other == mark).count();
        if cells.contains(&Mark::Any) {
            return Err(ParseError::new("`?` belongs in a goal; a board shows every tile"));
        }
        match count(cells, Mark::Blank) {
            1 => {}
            0 => return Err(ParseError::new("there is no blank; write it as 0 or x")),
            blanks => return Err(ParseError::new(format!("the blank appears {}", times(blanks)))),
        }
        // A tile too many is named before the one whose place it has taken.
        for &mark in cells.iter().chain(named) {
            let Mark::Tile(number) = mark else { continue };
            let found = count(cells, mark);
            let wanted = count(named, mark);
            let cause = match (found, wanted) {
                _ if found == wanted => continue,
                (_, 0) if named.contains(&Mark::Any) => continue,
                (_, 0) => "is not in the goal".into(),
                (0, _) => "is missing".into(),
                _ => format!("appears {}, but the goal has it {}", times(found), times(wanted)),
            };
            return Err(ParseError::new(format!("tile {number} {cause}")));
        }
        let suits = |tile: usize, mark| match self.by_tile[tile] {
            Mark::Any => !named.contains(&mark),
            own => own == mark,
        };
        Ok(Board::from_permutation(size, &assign(cells, suits)))
    }
}

/// Gives each cell a tile that `suits` its mark. A number that stands once keeps its own tile if it can.
fn assign(cells: &[Mark], suits: impl Fn(usize, Mark) -> bool) -> Vec<u8> {
    let mut tiles = vec![0; cells.len()];
    let mut unused = Vec::from_iter(1..cells.len());
    for is_first_pass in [true, false] {
        for (tile, &mark) in tiles.iter_mut().zip(cells) {
            if *tile != 0 || mark == Mark::Blank {
                continue;
            }
            let is_single = || cells.iter().filter(|&&other| other == mark).count() == 1;
            let is_own = |tile: usize| mark == Mark::Tile(tile as u16) && is_single();
            let fits = |&tile: &usize| (!is_first_pass || is_own(tile)) && suits(tile, mark);
            if let Some(place) = unused.iter().position(fits) {
                *tile = unused.remove(place) as u8;
            }
        }
    }
    tiles
}

fn check_count(size: Size, cells: &[Mark]) -> Result<(), ParseError> {
    if cells.len() == size.cells() {
        return Ok(());
    }
    Err(ParseError::new(format!("{} tiles, but {size} needs {}", cells.len(), size.cells())))
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}
