//! Writing moves.

use std::hint::select_unpredictable;

use super::kinds::{Labelled, Notation};
use crate::puzzle::{Board, MAX_CELLS, Move};

impl Notation {
    /// Writes moves that start from `board`. `None` where one of them leaves the board.
    pub fn write(self, board: &Board, moves: &[Move]) -> Option<String> {
        Labelled::from(self).write(board, moves)
    }

    /// Appends legal moves that start from `board`, as ASCII. Nothing is allocated where `text` has room.
    pub fn append(
        self,
        board: &Board,
        moves: impl ExactSizeIterator<Item = Move>,
        text: &mut Vec<u8>,
    ) {
        Labelled::from(self).append(board, moves, text);
    }
}

impl Labelled<'_> {
    /// As [`Notation::write`].
    pub fn write(self, board: &Board, moves: &[Move]) -> Option<String> {
        board.play(moves)?;
        let mut text = Vec::new();
        self.append(board, moves.iter().copied(), &mut text);
        String::from_utf8(text).ok()
    }

    /// As [`Notation::append`].
    pub fn append(
        self,
        board: &Board,
        moves: impl ExactSizeIterator<Item = Move>,
        text: &mut Vec<u8>,
    ) {
        match self.notation {
            Notation::Blank => text.extend(moves.map(|way| way.letter() as u8)),
            Notation::Tile => append_runs(moves, text),
            Notation::Numbers => self.append_tiles(*board, moves, text),
        }
    }

    /// Whether another tile beside the blank has the same number as the one that this move pushes.
    fn has_twin(self, board: &Board, way: Move) -> bool {
        let label = |way| board.pushed_tile(way).map(|tile| self.labels.of(tile));
        Move::ALL.into_iter().any(|other| other != way && label(other) == label(way))
    }

    fn append_tiles(
        self,
        mut board: Board,
        moves: impl ExactSizeIterator<Item = Move>,
        text: &mut Vec<u8>,
    ) {
        let size = board.size();
        let strides = Move::ALL.map(|way| size.stride(way));
        let push = |board: &mut Board, way: Move| {
            let cell = board.blank().wrapping_add_signed(strides[way.code()]) % MAX_CELLS;
            self.labels.of(board.pull(cell))
        };
        let start = text.len();
        let has_tens = (1..size.cells()).any(|tile| self.labels.of(tile as u8) >= 10);
        if has_tens || self.labels.has_repeats {
            let mut digits = itoa::Buffer::new();
            for way in moves {
                let is_ambiguous = self.labels.has_repeats && self.has_twin(&board, way);
                text.extend_from_slice(digits.format(push(&mut board, way)).as_bytes());
                text.extend(is_ambiguous.then(|| way.opposite().letter() as u8));
                text.push(b' ');
            }
        } else {
            // Each digit's place is known beforehand, which saves a third of the time.
            text.resize(start + 2 * moves.len(), b' ');
            for (place, way) in text[start..].chunks_exact_mut(2).zip(moves) {
                place[0] = b'0' + push(&mut board, way) as u8;
            }
        }
        if text.len() > start {
            text.pop();
        }
    }
}

/// Each move rewrites its run's count. A branch on whether the run goes on could not be predicted.
fn append_runs(moves: impl Iterator<Item = Move>, text: &mut Vec<u8>) {
    let mut last = None;
    let mut run_start = text.len();
    let mut run_length = 0u32;
    for way in moves {
        let goes_on = last.replace(way) == Some(way);
        run_start = select_unpredictable(goes_on, run_start, text.len());
        run_length = select_unpredictable(goes_on, run_length + 1, 1);
        text.truncate(run_start);
        text.push(way.opposite().letter().to_ascii_uppercase() as u8);
        // Through itoa, single digits would add a quarter to a stream's work in this notation.
        if run_length < 10 {
            text.push(b'0' + run_length as u8);
        } else {
            text.extend_from_slice(itoa::Buffer::new().format(run_length).as_bytes());
        }
        text.truncate(text.len() - usize::from(!goes_on));
    }
}
