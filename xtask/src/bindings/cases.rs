//! Seeded puzzles of many sizes, goals, rules and metrics.

use fastrand::Rng;

const SIZES: [(usize, usize); 8] = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 4), (4, 4), (5, 3)];
/// Up to so many cells a board is shuffled. A larger one is a few moves from its goal, and needs no table.
const MOST_SHUFFLED: usize = 9;

pub struct Case {
    rows: usize,
    cols: usize,
    board: Vec<u8>,
    /// `None` is any tile.
    goal: Vec<Option<u8>>,
    pub metric: &'static str,
}

pub fn cases(count: usize) -> Vec<Case> {
    let mut dice = Rng::with_seed(1);
    (0..count).map(|_| Case::new(&mut dice)).collect()
}

impl Case {
    fn new(dice: &mut Rng) -> Self {
        let (rows, cols) = SIZES[dice.usize(..SIZES.len())];
        let cells = (rows * cols) as u8;
        let mut solved: Vec<u8> = match dice.u8(..3) {
            0 => (0..cells).collect(),
            // Numbers that are only names, and then alike tiles.
            1 => (0..cells).map(|tile| tile * 13).collect(),
            _ => (0..cells).map(|tile| tile.div_ceil(3)).collect(),
        };
        dice.shuffle(&mut solved);
        let highest_named = if dice.bool() { u8::MAX } else { solved[0].max(solved[1]) };
        let goal = solved.iter().map(|&tile| (tile <= highest_named).then_some(tile)).collect();
        let mut board = solved;
        if board.len() <= MOST_SHUFFLED {
            dice.shuffle(&mut board);
        }
        for _ in 0..12 {
            let blank = board.iter().position(|&tile| tile == 0).unwrap_or_default();
            let is_beside = |cell: &usize| {
                (cell / cols).abs_diff(blank / cols) + (cell % cols).abs_diff(blank % cols) == 1
            };
            let beside = Vec::from_iter((0..board.len()).filter(is_beside));
            board.swap(blank, beside[dice.usize(..beside.len())]);
        }
        Self { rows, cols, board, goal, metric: if dice.bool() { "single" } else { "multi" } }
    }

    pub fn board_text(&self) -> String {
        self.text(self.board.iter().map(u8::to_string).collect())
    }

    pub fn goal_text(&self) -> String {
        self.text(self.goal_cells("?"))
    }

    /// A line of JSON for `query`.
    pub fn record(&self) -> String {
        let Self { rows, cols, board, metric, .. } = self;
        let goal = self.goal_cells("null").join(",");
        format!(
            r#"{{"board":{board:?},"size":"{rows}x{cols}","goal":[{goal}],"metric":"{metric}"}}"#
        )
    }

    fn goal_cells(&self, any: &str) -> Vec<String> {
        self.goal.iter().map(|cell| cell.map_or(any.into(), |tile| tile.to_string())).collect()
    }

    fn text(&self, cells: Vec<String>) -> String {
        Vec::from_iter(cells.chunks(self.cols).map(|row| row.join(","))).join("/")
    }
}
