//! Reads a judge's input as `scanf` would: so many tokens a case, whatever the lines.

use std::collections::VecDeque;

use slidebase::{Board, LineDecoder, ParseError, Size};

use crate::{
    query::source::{Case, Item, Puzzle, Source},
    report::counted,
};

#[derive(Clone, Copy)]
pub enum Shape {
    /// To the end of input.
    Boards(Size),
    CountedBoards(Size),
    /// Each start is followed by its goal.
    CountedPairs(Size),
    /// Each board is its own goal.
    CountedGoals(Size),
}

impl Shape {
    pub fn size(self) -> Size {
        let (Self::Boards(size)
        | Self::CountedBoards(size)
        | Self::CountedPairs(size)
        | Self::CountedGoals(size)) = self;
        size
    }

    fn tokens_per_case(self) -> usize {
        self.size().cells() * if let Self::CountedPairs(_) = self { 2 } else { 1 }
    }
}

pub struct Tokens {
    decoder: LineDecoder,
    cases: Cases,
}

struct Cases {
    shape: Shape,
    goal: Board,
    /// The count's line and value, once it is read.
    count: Option<(u64, Option<u64>)>,
    found: u64,
    line: u64,
    tokens: Vec<String>,
    items: VecDeque<Item>,
}

impl Tokens {
    pub fn new(shape: Shape, goal: Board) -> Self {
        let count = matches!(shape, Shape::Boards(_)).then_some((0, None));
        let cases = Cases {
            shape,
            goal,
            count,
            found: 0,
            line: 0,
            tokens: Vec::new(),
            items: VecDeque::new(),
        };
        Self { decoder: LineDecoder::new(), cases }
    }
}

impl Cases {
    fn line(&mut self, number: u64, text: Result<&str, ParseError>) {
        let text = match text {
            Ok(text) => text,
            Err(error) => return self.emit(number, Err(error.to_string())),
        };
        for word in text
            .split(|c: char| c.is_whitespace() || ",;/|[](){}\"'".contains(c))
            .filter(|word| !word.is_empty())
        {
            if self.count.is_none() {
                let count = word.parse().ok().filter(|_| word.len() < self.shape.size().cells());
                self.count = Some((number, count));
                if count.is_none() {
                    self.emit(
                        number,
                        Err("this problem's input starts with the number of cases".into()),
                    );
                }
            } else if self.shape.size() == Size::EIGHT_PUZZLE && word != "-1" {
                word.chars().for_each(|tile| self.token(number, tile.into()));
            } else {
                self.token(number, word.into());
            }
        }
    }

    fn token(&mut self, number: u64, token: String) {
        if self.tokens.is_empty() {
            self.line = number;
        }
        self.tokens.push(token);
        if self.tokens.len() == self.shape.tokens_per_case() {
            let puzzle = self.puzzle().map_err(|error| error.to_string());
            self.emit(self.line, puzzle);
        }
    }

    fn puzzle(&self) -> Result<Puzzle, ParseError> {
        let size = self.shape.size();
        let (start, rest) = self.tokens.split_at(size.cells());
        let board = Board::parse(&start.join(" "), Some(size))?;
        let goal = match self.shape {
            Shape::CountedPairs(_) => Board::parse(&rest.join(" "), Some(size))?,
            Shape::CountedGoals(_) => board,
            _ => self.goal,
        };
        Ok(Puzzle { board, goal })
    }

    fn emit(&mut self, line: u64, puzzle: Result<Puzzle, String>) {
        self.tokens.clear();
        self.found += 1;
        self.items.push_back(Item::Case(Case { line, puzzle, fields: Vec::new() }));
    }

    fn finish(&mut self) {
        if !self.tokens.is_empty() {
            let (found, needed) =
                (counted(self.tokens.len() as u64, "tile"), self.shape.tokens_per_case());
            self.emit(
                self.line,
                Err(format!("the input ends after {found} of this case's {needed}")),
            );
        }
        if let Some((line, Some(count))) = self.count
            && count != self.found
        {
            self.items.push_back(Item::Warning(
                line,
                format!("the count is {count}, but the input has {}", counted(self.found, "case")),
            ));
        }
    }
}

impl Source for Tokens {
    fn feed(&mut self, bytes: &[u8]) {
        self.decoder.feed(bytes, |number, text| self.cases.line(number, text));
    }

    fn finish(&mut self) {
        self.decoder.finish(|number, text| self.cases.line(number, text));
        self.cases.finish();
    }

    fn next_item(&mut self) -> Option<Item> {
        self.cases.items.pop_front()
    }

    fn is_between_boards(&self) -> bool {
        self.decoder.is_at_line_start() && self.cases.tokens.is_empty()
    }

    fn skip_boards(&mut self, count: u64) {
        self.decoder.skip_lines(count);
    }
}
