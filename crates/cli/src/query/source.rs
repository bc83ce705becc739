//! What turns bytes into boards: the library's reader, or a judge's.

use slidebase::{Board, Event, Field, Reader};

/// One line of output's worth of input.
pub struct Case {
    pub line: u64,
    pub puzzle: Result<Puzzle, String>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy)]
pub struct Puzzle {
    pub board: Board,
    pub goal: Board,
}

pub enum Item {
    Case(Case),
    Warning(u64, String),
}

pub trait Source: Send {
    fn feed(&mut self, bytes: &[u8]);
    fn finish(&mut self);
    fn next_item(&mut self) -> Option<Item>;
    /// Whether a next line that is a whole board would be read as just that.
    fn is_between_boards(&self) -> bool;
    /// Counts such lines, which the tuned path has answered.
    fn skip_boards(&mut self, count: u64);
}

impl Source for Reader {
    fn feed(&mut self, bytes: &[u8]) {
        self.feed(bytes);
    }

    fn finish(&mut self) {
        self.finish();
    }

    fn next_item(&mut self) -> Option<Item> {
        std::iter::from_fn(|| self.next_event()).find_map(|event| match event {
            Event::Puzzle(slidebase::Puzzle { line, board, goal, fields, .. }) => {
                Some(Item::Case(Case { line, puzzle: Ok(Puzzle { board, goal }), fields }))
            }
            Event::Invalid(slidebase::Invalid { line, error, fields, .. }) => {
                Some(Item::Case(Case { line, puzzle: Err(error.to_string()), fields }))
            }
            Event::Warning(warning) => Some(Item::Warning(warning.line, warning.message)),
            _ => None,
        })
    }

    fn is_between_boards(&self) -> bool {
        self.is_between_boards()
    }

    fn skip_boards(&mut self, count: u64) {
        self.skip_boards(count);
    }
}
