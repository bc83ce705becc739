//! Many boards under one set of rules, and what can be said of them with no table.
//!
//! Arrays cross as `bytes`, since the stable ABI of Python 3.10 has no buffer protocol. Nothing can change
//! `bytes`, or see a `bytearray` that is still being filled, so both are safe to use without the GIL.

use std::{
    borrow::{Borrow, Cow},
    ops::Deref,
};

use pyo3::{prelude::*, pybacked::PyBackedBytes, types::PyByteArray};
use slidebase::{
    Board, Boards, Move, Rules, Size,
    raw::{Given, Labels},
};

use crate::{
    given,
    setting::Setting,
    values::{Value, invalid, refused},
};

pub type Bytes<'py> = PyResult<Bound<'py, PyByteArray>>;

#[pyclass(frozen, module = "slidebase._engine")]
pub struct Batch {
    pub rules: Rules,
    /// Each board's tiles, as the library numbers them.
    tiles: Box<dyn Deref<Target = [u8]> + Send + Sync>,
    /// For each board, what the caller calls each tile. It is empty where that is the tile's own number.
    labels: Vec<u16>,
}

impl Batch {
    pub fn boards(&self) -> PyResult<Boards<'_>> {
        Boards::new(self.rules.size(), &self.tiles).map_err(|error| refused("boards", &error))
    }

    /// What the caller calls the tiles of the board in this place.
    pub fn labels_of(&self, place: usize, board: &Board) -> Cow<'static, Labels> {
        let Some(by_tile) = self.labels.chunks(self.cells()).nth(place) else {
            return Cow::Borrowed(Labels::PLAIN);
        };
        let numbers = Vec::from_iter(board.tiles().iter().map(|&tile| by_tile[usize::from(tile)]));
        Cow::Owned(Labels::shown(board, &numbers))
    }

    /// Makes a puzzle of each board.
    fn one_by_one(
        setting: &Setting,
        size: Option<Size>,
        boards: impl Iterator<Item = impl Borrow<Given>>,
    ) -> PyResult<Self> {
        let rules = setting.rules(size)?;
        let size = rules.size();
        let goal = setting.target(Some(size))?;
        let mut tiles = Vec::new();
        let mut labels = Vec::new();
        let mut first_blank = None;
        for (index, given) in boards.enumerate() {
            let name = format_args!("boards: board {index}");
            let puzzle = given.borrow().puzzle_for(&goal, Some(size));
            let puzzle = puzzle.map_err(|error| refused(name, &error))?;
            // Among boards whose blank is 0, one with no 0 is a mistake, though alone it could be read.
            if let Given::Cells(cells, _) = given.borrow() {
                let blank = cells[puzzle.board.blank()];
                if *first_blank.get_or_insert(blank) != blank {
                    return Err(invalid(
                        name,
                        "its blank has another number than the first board's",
                    ));
                }
            }
            tiles.extend_from_slice(puzzle.board.tiles());
            labels.extend((0..size.cells()).map(|tile| puzzle.labels.of(tile as u8)));
        }
        Ok(Self { rules, tiles: Box::new(tiles), labels })
    }

    /// Lets `fill` write so many bytes for each board, without the GIL.
    fn fill<'py>(
        &self,
        py: Python<'py>,
        bytes_each: usize,
        fill: impl FnOnce(Boards, &mut [u8]) -> PyResult<()> + Send,
    ) -> Bytes<'py> {
        let length = bytes_each * self.__len__();
        PyByteArray::new_with(py, length, |bytes| py.detach(|| fill(self.boards()?, bytes)))
    }
}

#[pymethods]
impl Batch {
    /// The rows and columns of the boards in an array of this shape.
    #[staticmethod]
    fn size_in(shape: Vec<usize>, setting: &Setting) -> PyResult<(usize, usize)> {
        let size = match shape[..] {
            [_, .., rows, cols] if setting.size.is_none() => {
                Some(Size::new(rows, cols).map_err(|error| refused("boards", &error))?)
            }
            [.., cells] => {
                let square = Size::new(cells.isqrt(), cells.isqrt()).ok();
                setting.known_size().or(square.filter(|square| square.cells() == cells))
            }
            [] => None,
        };
        let size = size.unwrap_or(Size::EIGHT_PUZZLE);
        Ok((size.rows(), size.cols()))
    }

    /// The boards that have these numbers, one board after another.
    #[staticmethod]
    fn of_bytes(
        py: Python,
        numbers: PyBackedBytes,
        size: (usize, usize),
        setting: &Setting,
    ) -> PyResult<Self> {
        let size = Size::new(size.0, size.1).map_err(|error| refused("size", &error))?;
        let rules = setting.rules(Some(size))?;
        // Numbers that are the library's own need no puzzle each, which would cost more than the answer.
        // The first board shows whether they are, and `boards` checks the rest.
        let first = numbers.chunks(size.cells()).next().unwrap_or_default();
        if rules.has_plain_goal() && Boards::new(size, first).is_ok() {
            return Ok(Self { rules, tiles: Box::new(numbers), labels: Vec::new() });
        }
        py.detach(|| {
            let cells = |numbers: &[u8]| numbers.iter().map(|&cell| Some(cell.into())).collect();
            let boards = numbers.chunks(size.cells()).map(|board| Given::Cells(cells(board), None));
            Self::one_by_one(setting, Some(size), boards)
        })
    }

    /// Boards that are each text or a list. Without a size, they have the first one's.
    #[staticmethod]
    fn of_items(
        py: Python,
        items: Vec<Value>,
        size: Option<(usize, usize)>,
        setting: &Setting,
    ) -> PyResult<Self> {
        let given = |(index, item)| given::board(format_args!("boards: board {index}"), item);
        let boards = items.iter().enumerate().map(given).collect::<PyResult<Vec<_>>>()?;
        let size = match (size, boards.first()) {
            (Some((rows, cols)), _) => Size::new(rows, cols).ok(),
            (None, Some(first)) => Some(setting.puzzle("boards: board 0", first)?.board.size()),
            (None, None) => setting.size,
        };
        py.detach(|| Self::one_by_one(setting, size, boards.iter()))
    }

    pub fn __len__(&self) -> usize {
        self.tiles.len() / self.rules.size().cells()
    }

    #[getter]
    fn cells(&self) -> usize {
        self.rules.size().cells()
    }

    /// The labels, in the machine's own byte order.
    fn labels(&self) -> Vec<u8> {
        self.labels.iter().flat_map(|label| label.to_ne_bytes()).collect()
    }

    fn legal_masks<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        self.fill(py, 4, |boards, masks| {
            let legal = self.rules.legal_masks(boards);
            for (mask, legal) in masks.as_chunks_mut().0.iter_mut().zip(legal) {
                *mask = legal.map(u8::from);
            }
            Ok(())
        })
    }

    fn solvable<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        self.fill(py, 1, |boards, flags| {
            // Boards of the other parity are all solvable or all not, so the first speaks for them.
            let mut others = None;
            let goal = self.rules.goal();
            for (index, (flag, reaches)) in
                flags.iter_mut().zip(boards.can_reach(&goal)).enumerate()
            {
                let ask = || self.rules.is_solvable(&boards.board(index));
                *flag = u8::from(reaches || *others.get_or_insert_with(ask));
            }
            Ok(())
        })
    }

    /// The tiles after the moves. `codes` has `width` moves for each board, by their place in `udlr`. Any
    /// other code ends a board's moves.
    fn play<'py>(&self, py: Python<'py>, codes: &[u8], width: usize) -> Bytes<'py> {
        let moves_of = |board: usize| {
            let codes = codes[board * width..][..width].iter();
            codes.map_while(|&code| Move::ALL.get(usize::from(code)).copied())
        };
        self.fill(py, self.cells(), |boards, played| {
            let outcome = self.rules.play_each(boards, moves_of, played);
            outcome.map_err(|error| invalid(format!("moves: board {}", error.board), error))
        })
    }
}
