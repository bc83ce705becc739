//! Lower bounds on a board's distance.

use slidebase::Board;

/// An estimate that never exceeds the true distance. The blank does not count: every move shifts it
/// along with a tile, so counting both would count the move twice.
#[derive(Clone, Debug)]
pub struct Heuristic {
    cells: usize,
    /// By tile, then by cell.
    costs: Vec<u32>,
}

impl Heuristic {
    /// The number of tiles that are not at home.
    pub fn misplaced(goal: &Board) -> Self {
        Self::new(goal, |cell, home| u32::from(cell != home))
    }

    /// The sum of the tiles' row and column distances from home.
    pub fn manhattan(goal: &Board) -> Self {
        let cols = goal.size().cols();
        Self::new(goal, |cell, home| {
            ((cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)) as u32
        })
    }

    fn new(goal: &Board, cost: impl Fn(usize, usize) -> u32) -> Self {
        let cells = goal.size().cells();
        let mut costs = vec![0; cells * cells];
        for (home, &tile) in goal.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            for cell in 0..cells {
                costs[usize::from(tile) * cells + cell] = cost(cell, home);
            }
        }
        Self { cells, costs }
    }

    /// The estimate for a board of the goal's size. For any other board it means nothing.
    pub fn estimate(&self, board: &Board) -> u32 {
        self.of_tiles(board.tiles())
    }

    pub(crate) fn of_tiles(&self, tiles: &[u8]) -> u32 {
        let cost =
            |(cell, &tile): (usize, &u8)| self.costs.get(usize::from(tile) * self.cells + cell);
        tiles.iter().enumerate().filter_map(cost).sum()
    }
}
