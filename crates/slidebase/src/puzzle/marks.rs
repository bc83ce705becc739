//! Ties the numbers that a goal shows, which may repeat, to a board's distinct tiles.

use std::{
    borrow::Cow,
    sync::{LazyLock, OnceLock},
};

use crate::{
    puzzle::{Board, Classes, MAX_CELLS, Size},
    support::ParseError,
};

/// What a cell of a goal or a board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

#[derive(Debug)]
pub(super) struct Marks {
    /// What the goal shows in each tile's cell. Tile 0 is the blank.
    pub by_tile: Cow<'static, [Mark]>,
    /// The number to show for each tile.
    pub numbers: Cow<'static, [u16]>,
    /// Whether boards of either parity can meet the goal, so that every board is solvable.
    pub has_both_parities: bool,
    /// Whether the goal shows each tile by its own number.
    pub is_plain: bool,
    /// Most goals never need this, so it is worked out on first use.
    grouping: OnceLock<Grouping>,
}

/// Which of a goal's tiles are alike.
#[derive(Debug)]
pub(super) struct Grouping {
    pub classes: Classes,
    pub class_by_tile: Vec<u8>,
    pub arrangements: u64,
}

impl PartialEq for Marks {
    fn eq(&self, other: &Self) -> bool {
        self.by_tile == other.by_tile
    }
}

impl Eq for Marks {}

impl Marks {
    pub fn plain(size: Size) -> Self {
        // They are shared, since a stream may bring a new goal with each board.
        static NUMBERS: LazyLock<[u16; MAX_CELLS]> =
            LazyLock::new(|| std::array::from_fn(|tile| tile as u16));
        static MARKS: LazyLock<[Mark; MAX_CELLS]> =
            LazyLock::new(|| NUMBERS.map(|number| Mark::of(Some(number))));
        Self {
            by_tile: MARKS[..size.cells()].into(),
            numbers: NUMBERS[..size.cells()].into(),
            has_both_parities: false,
            is_plain: true,
            grouping: OnceLock::new(),
        }
    }

    /// Gives each cell a tile of its own, and so makes one board that meets the goal.
    pub fn of_goal(size: Size, cells: &[Mark]) -> Result<(Board, Self), ParseError> {
        check_count(size, cells)?;
        let mut cells = cells.to_vec();
        let count = |mark| cells.iter().filter(|&&cell| cell == mark).count();
        let blank_mark = match (count(Mark::Blank), count(Mark::Any)) {
            (0, 0) => {
                return Err(ParseError::new(
                    "the goal has no place for the blank; give it a 0 or a ?",
                ));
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
        let mut unnamed = (1..).filter(|&number| !by_tile.contains(&Mark::Tile(number)));
        let number_of = |(tile, &mark)| match mark {
            Mark::Tile(number) => number,
            _ if tile == 0 => 0,
            _ => unnamed.next().unwrap_or_default(),
        };
        // Swapping two alike tiles changes a board's parity. So does swapping the blank with a tile
        // on a cell of its own colour, where the goal leaves both cells open.
        let mark_in = |cell: usize| by_tile[usize::from(goal.tiles()[cell])];
        let colour = |cell| goal.size().colour(cell);
        let has_alike_tiles =
            (1..by_tile.len()).any(|tile| by_tile[1..tile].contains(&by_tile[tile]));
        let blank = goal.blank();
        let is_like_blank = |cell| mark_in(cell) == mark_in(blank) && colour(cell) == colour(blank);
        let blank_may_swap = (0..by_tile.len()).any(|cell| cell != blank && is_like_blank(cell));
        Self {
            numbers: by_tile.iter().enumerate().map(number_of).collect(),
            has_both_parities: has_alike_tiles || blank_may_swap,
            is_plain: (0..).zip(&by_tile).all(|(tile, &mark)| mark == Mark::of(Some(tile))),
            grouping: OnceLock::new(),
            by_tile: by_tile.into(),
        }
    }

    /// `goal` is the one that these marks were made for.
    pub fn grouping(&self, goal: &Board) -> &Grouping {
        self.grouping.get_or_init(|| {
            let mark_in = |cell: usize| self.by_tile[usize::from(goal.tiles()[cell])];
            let classes = Classes::new(goal.size(), goal.blank(), mark_in);
            let homes = &goal.cells_by_tile()[..self.by_tile.len()];
            Grouping {
                class_by_tile: homes
                    .iter()
                    .map(|&home| classes.by_cell[usize::from(home)])
                    .collect(),
                arrangements: classes.arrangements(),
                classes,
            }
        })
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
        // Tiles are given out by number, so every shuffle of these numbers has the same labels.
        let mut places = Vec::from_iter(0..cells.len());
        places.sort_by_key(|&place| cells[place]);
        let sorted = Vec::from_iter(places.iter().map(|&place| cells[place]));
        let mut tiles = vec![0; cells.len()];
        for (place, tile) in places.into_iter().zip(assign(&sorted, suits)) {
            tiles[place] = tile;
        }
        Ok(Board::from_permutation(size, &tiles))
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
