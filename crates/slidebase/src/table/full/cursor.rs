//! A board of up to 12 cells as a walk holds it: in one word, with a rank that follows each move.

use std::ops::Range;

use crate::puzzle::{Board, Digits, FACTORIAL, GoalMap, Move, Size, unrank};

/// A cell has four bits for its tile and one to borrow from, so all can be compared at once.
const BITS: usize = 5;
const ONES: u64 = 0x0084_2108_4210_8421;
const CELLS: usize = 12;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    /// The first cell lowest.
    tiles: u64,
    pub rank: u32,
    pub blank: u8,
    pub is_solvable: bool,
}

impl Cursor {
    #[inline]
    pub fn tile(&self, cell: usize) -> u64 {
        self.tiles >> (BITS * cell) & 15
    }

    /// A 1 in each cell whose tile is smaller.
    #[inline]
    fn smaller_than(&self, tile: u64) -> u64 {
        !((self.tiles | ONES << 4) - tile * ONES) >> 4 & ONES
    }

    /// The cell's digit of the Cantor rank: how many smaller tiles come later.
    #[inline]
    pub fn digit(&self, cell: usize, cells: usize) -> u32 {
        count(self.smaller_than(self.tile(cell)) & span(cell..cells))
    }
}

#[inline]
fn span(cells: Range<usize>) -> u64 {
    (1 << (BITS * cells.end)) - (1 << (BITS * cells.start))
}

#[inline]
fn count(ones: u64) -> u32 {
    (ones.wrapping_mul(ONES) >> (BITS * (CELLS - 1))) as u32 & 15
}

/// One move from one cell of the blank. Off the board it is all zeros, and changes nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Slide {
    /// A 1 in both cells.
    both: u64,
    /// The cells after both, and what each smaller tile there adds to the rank.
    later: u64,
    per_later: u32,
    /// 1 where the tile goes to an earlier cell, else -1.
    sign: u32,
    /// The cells between both, from the first of them.
    between: u32,
    first_between: u8,
    from: u8,
}

/// What a walk needs to know of a table's size and goal. The arrays are by cell.
#[derive(Clone, Debug)]
pub(crate) struct Ranking {
    pub goal: Board,
    pub goal_rank: u32,
    goal_parity: u32,
    pub weights: [u32; 16],
    slides: [[Slide; 4]; 16],
    /// By the first cell that a tile passes, then by which of those hold smaller tiles.
    passing: [[u32; 32]; 16],
    /// A bit for each move that stays on the board.
    legal_moves: [u8; 16],
    /// The blank's taxicab distance from its place in the goal.
    from_home: [u8; 16],
}

impl Slide {
    /// The tile in `from` goes to the `blank`.
    fn new(blank: usize, from: usize, cells: usize, weights: &[u32; 16]) -> Self {
        let first = blank.min(from);
        let last = blank.max(from);
        Self {
            both: 1 << (BITS * first) | 1 << (BITS * last),
            later: span(last + 1..cells),
            per_later: weights[first] - weights[last],
            sign: if blank < from { 1 } else { u32::MAX },
            between: span(0..last - first - 1) as u32,
            first_between: first as u8 + 1,
            from: from as u8,
        }
    }
}

/// What a tile adds to the rank as it passes from the cell after these to `cell`, by which of the cells
/// between hold smaller tiles.
fn passing_changes(cell: usize, cols: usize, weights: &[u32; 16]) -> [u32; 32] {
    let mut changes = [weights[cell]; 32];
    for smaller in 1..1usize << (cols - 1) {
        let passed = cell + 1 + smaller.trailing_zeros() as usize;
        let without_it = changes[smaller & (smaller - 1)];
        changes[smaller] = without_it + weights.get(passed).unwrap_or(&0) + weights[cell];
    }
    changes
}

/// One of the 24 orders of a board's last four tiles.
struct Tail {
    order: [u8; 4],
    /// Where the smallest of them is.
    smallest: u8,
    /// Whether it takes an odd number of swaps.
    is_odd: bool,
}

impl Ranking {
    pub fn new(goal: &Board) -> Box<Self> {
        let size = goal.size();
        let cells = size.cells();
        let weight =
            |cell: usize| cells.checked_sub(cell + 1).map_or(0, |later| FACTORIAL[later] as u32);
        let weights = std::array::from_fn(weight);
        let mut ranking = Box::new(Self {
            goal: *goal,
            goal_rank: 0,
            goal_parity: 0,
            weights,
            slides: Default::default(),
            passing: Default::default(),
            legal_moves: Default::default(),
            from_home: Default::default(),
        });
        for blank in 0..cells {
            ranking.from_home[blank] = size.taxicab(blank, goal.blank()) as u8;
            ranking.legal_moves[blank] = size.legal_moves(blank);
            ranking.passing[blank + 1] = passing_changes(blank, size.cols(), &weights);
            for way in Move::ALL {
                if let Some(from) = size.neighbour(blank, way) {
                    ranking.slides[blank][way.code()] = Slide::new(blank, from, cells, &weights);
                }
            }
        }
        let at_goal = ranking.cursor(goal.tiles(), &GoalMap::IDENTITY);
        ranking.goal_rank = at_goal.rank;
        ranking.goal_parity = u32::from(!at_goal.is_solvable);
        ranking
    }

    /// The board with these tiles, once `map` has carried it to this goal.
    #[inline]
    pub fn cursor(&self, tiles: &[u8], map: &GoalMap) -> Cursor {
        let mut cursor = Cursor::default();
        let mut digits = Digits::new();
        let mut inversions = 0;
        for cell in 0..tiles.len().min(CELLS) {
            let tile = map.tile(tiles, cell) & 15;
            let digit = digits.of_next(tile);
            cursor.tiles |= u64::from(tile) << (BITS * cell);
            cursor.rank += digit * self.weights[cell];
            inversions += digit;
        }
        cursor.blank = (cursor.smaller_than(1).trailing_zeros() / BITS as u32) as u8;
        cursor.is_solvable = (inversions + self.blank_taxicab(&cursor)) % 2 == self.goal_parity;
        cursor
    }

    /// Visits the boards of a range of ranks in turn. Both ends are multiples of 24, since only every
    /// 24th is unranked: after it, the last four cells run through their orders.
    #[inline]
    pub fn for_each_board(&self, ranks: Range<u32>, mut visit: impl FnMut(&Cursor)) {
        let size = self.goal.size();
        let head_cells = size.cells() - 4;
        let tails: [Tail; 24] = std::array::from_fn(|rank| {
            let tail = unrank(Size::SMALLEST, rank as u64);
            Tail {
                order: std::array::from_fn(|cell| tail.tiles()[cell]),
                smallest: tail.blank() as u8,
                is_odd: tail.parity() != Size::SMALLEST.colour(tail.blank()),
            }
        });
        for first_rank in ranks.step_by(tails.len()) {
            let first = self.cursor(unrank(size, first_rank.into()).tiles(), &GoalMap::IDENTITY);
            let rising: [u64; 4] = std::array::from_fn(|place| first.tile(head_cells + place));
            let parity = u32::from(first.is_solvable) + self.blank_taxicab(&first);
            for (rank, tail) in (first_rank..).zip(&tails) {
                let mut board = Cursor { tiles: first.tiles & span(0..head_cells), rank, ..first };
                for (cell, &place) in (head_cells..).zip(&tail.order) {
                    board.tiles |= rising[usize::from(place) % 4] << (BITS * cell);
                }
                board.blank += if rising[0] == 0 { tail.smallest } else { 0 };
                board.is_solvable =
                    (parity + u32::from(tail.is_odd) + self.blank_taxicab(&board)) % 2 == 1;
                visit(&board);
            }
        }
    }

    pub fn board(&self, cursor: &Cursor) -> Board {
        Board::from_fn(self.goal.size(), |cell| cursor.tile(cell) as u8)
    }

    #[inline]
    pub fn blank_taxicab(&self, cursor: &Cursor) -> u32 {
        self.from_home[usize::from(cursor.blank & 15)].into()
    }

    /// A bit for each move that stays on the board.
    #[inline]
    pub fn legal_moves(&self, cursor: &Cursor) -> u8 {
        self.legal_moves[usize::from(cursor.blank & 15)]
    }

    #[inline]
    pub fn step(&self, cursor: &Cursor, way: Move) -> Option<Cursor> {
        (self.legal_moves(cursor) >> way.code() & 1 != 0).then(|| self.slide(cursor, way))
    }

    /// The board after the move; off the board, one with the same rank. A tile that passes others
    /// changes only its own digit of the rank, and those of the smaller tiles among them.
    #[inline]
    pub fn slide(&self, cursor: &Cursor, way: Move) -> Cursor {
        let slide = &self.slides[usize::from(cursor.blank & 15)][way.code()];
        let tile = cursor.tile(slide.from.into());
        let smaller = cursor.smaller_than(tile);
        let between = smaller >> (BITS as u8 * slide.first_between) & u64::from(slide.between);
        // The product gathers every fifth bit.
        let passed = (between * 0x1_1111) >> 16 & 31;
        let change = self.passing[usize::from(slide.first_between & 15)][passed as usize]
            + count(smaller & slide.later) * slide.per_later;
        Cursor {
            tiles: cursor.tiles ^ (tile * slide.both),
            rank: cursor.rank.wrapping_add(change.wrapping_mul(slide.sign)),
            blank: slide.from,
            ..*cursor
        }
    }
}

#[test]
fn a_step_keeps_the_rank_that_the_board_has() {
    for size in ["2x2", "3x3", "2x6", "6x2", "3x4", "4x3"] {
        let mut board = crate::Goal::Snail.board(size.parse().unwrap()).unwrap();
        let ranking = Ranking::new(&board);
        let mut cursor = ranking.cursor(board.tiles(), &GoalMap::IDENTITY);
        for turn in 0..20_000u64 {
            let way =
                Move::of_code(((turn * turn).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 62) as usize);
            assert_eq!(ranking.step(&cursor, way).is_some(), board.slide(way).is_some());
            cursor = ranking.step(&cursor, way).unwrap_or(cursor);
            assert_eq!(
                (ranking.board(&cursor), Some(crate::raw::Rank::new(cursor.rank.into()))),
                (board, crate::puzzle::Rank::of(&board))
            );
            assert!(ranking.cursor(board.tiles(), &GoalMap::IDENTITY).is_solvable);
        }
    }
}
