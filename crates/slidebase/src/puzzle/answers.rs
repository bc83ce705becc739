//! The solutions of a block of boards.

use std::fmt;

use crate::puzzle::Move;

pub(crate) const UNSOLVABLE: &[u8] = b"unsolvable";

/// What [`Solver::answers`](crate::Solver::answers) fills: a solution for each board, or none where it
/// is unsolvable. Keep one for many blocks, and nothing is allocated.
#[derive(Clone, Default)]
pub struct Answers {
    /// The lines, then room for more.
    text: Vec<u8>,
    ends: Vec<usize>,
}

/// One solution among [`Answers`]. It prints as letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer<'a>(&'a [u8]);

impl Answers {
    /// The number of boards that were answered.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether none was.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Each board's solution in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<Answer<'_>>> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let line = &self.text[std::mem::replace(&mut start, end)..end - 1];
            // No move is an `n`.
            (line.get(1) != UNSOLVABLE.get(1)).then_some(Answer(line))
        })
    }

    /// A line of ASCII for each board: the blank's letters, or `unsolvable`.
    pub fn lines(&self) -> &[u8] {
        &self.text[..self.end()]
    }

    fn end(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub(crate) fn clear(&mut self) {
        self.ends.clear();
    }

    fn make_room(&mut self, bytes: usize) -> usize {
        let start = self.end();
        if self.text.len() < start + bytes {
            self.text.resize(start + bytes, 0);
        }
        start
    }

    pub(crate) fn push(&mut self, moves: Option<&[Move]>) {
        let length = moves.map_or(UNSOLVABLE.len(), <[Move]>::len);
        let start = self.make_room(length + 1);
        let line = &mut self.text[start..][..length];
        match moves {
            Some(moves) => {
                for (byte, way) in line.iter_mut().zip(moves) {
                    *byte = way.letter() as u8;
                }
            }
            None => line.copy_from_slice(UNSOLVABLE),
        }
        self.text[start + length] = b'\n';
        self.ends.push(start + length + 1);
    }

    /// Lets `print` add so many lines in `room` bytes. It is given the text, where to start in it, and
    /// the place for each line's end.
    pub(crate) fn push_lines(
        &mut self,
        lines: usize,
        room: usize,
        print: impl FnOnce(&mut [u8], usize, &mut [usize]),
    ) {
        let start = self.make_room(room);
        let first = self.ends.len();
        self.ends.resize(first + lines, 0);
        print(&mut self.text, start, &mut self.ends[first..]);
    }

    pub(crate) fn append(&mut self, more: &Self) {
        let start = self.make_room(more.end());
        self.text[start..][..more.end()].copy_from_slice(more.lines());
        self.ends.extend(more.ends.iter().map(|end| start + end));
    }
}

impl<'a> Answer<'a> {
    /// The blank's letters, in ASCII.
    pub fn letters(self) -> &'a [u8] {
        self.0
    }

    /// The moves.
    pub fn moves(self) -> impl ExactSizeIterator<Item = Move> + Clone + 'a {
        self.0.iter().map(|&letter| Move::of_letter(letter))
    }
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self.0))
    }
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(String::from_utf8_lossy(self.lines()).lines()).finish()
    }
}
