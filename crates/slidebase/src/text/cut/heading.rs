//! A line of one or two numbers: a count of cases, a size, or a short row. The next line tells.

use crate::{
    puzzle::{Blank, Size, square},
    support::{ParseError, Setting},
    text::parse::{
        cells::Cells,
        label::{crossed, distinct_digits},
        written::{Body, Shape, Written},
    },
};

#[derive(Clone, Debug)]
pub struct Heading {
    pub line: u64,
    pub form: Form,
    pub shape: Shape,
    /// What it holds, should it prove to be a row or a bad board.
    pub cells: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `4`.
    Number { digits: usize },
    /// `4 4`.
    Pair,
    /// `4x4`. Some programs put the width first in `(3x2)`, so that one may be turned.
    Crossed { may_be_turned: bool },
}

/// A size that the input gives for the next board.
#[derive(Clone, Copy)]
pub struct Stated {
    pub line: u64,
    pub shape: Shape,
    pub may_be_turned: bool,
}

impl Stated {
    /// The size, which must agree with any that the options give.
    pub fn size(&self, given: Option<Size>) -> Result<Size, ParseError> {
        let stated = Size::new(self.shape.0, self.shape.1)?;
        let turned = stated.transposed();
        let cause = match given {
            Some(given) if given == stated => return Ok(given),
            Some(given) => format!("the input states the size {stated}, but the size is {given}"),
            None if self.may_be_turned => format!(
                "({stated}) could have the rows or the width first; state the size as {stated} or {turned}, rows first"
            ),
            None => return Ok(stated),
        };
        Err(ParseError::new(cause).settled_by(Setting::Size))
    }
}

impl Heading {
    /// `None` where the line is anything else, or looks like a packed board.
    pub fn read(line: u64, text: &str, cells: &Cells, size: Option<Size>) -> Option<Self> {
        let heading = |form, shape| Self { line, form, shape, cells: cells.clone() };
        let bare = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let has_two_columns = size.is_some_and(|size| size.cols() == 2);
        let has_empty_field = cells.all.maybe_blanks() == 1;
        let is_packed_board = cells.is_packed && cells.all.is_whole();
        // With spaces, `4 x 5` is a row of 3x3.
        let is_size =
            |&(rows, cols): &Shape| (rows == cols || !bare.contains(' ')) && rows.max(cols) < 1000;
        if let Some(shape) = crossed(bare).filter(is_size) {
            return (!is_packed_board || bare.len() <= 3)
                .then(|| heading(Form::Crossed { may_be_turned: false }, shape));
        }
        if let Some((rows, cols)) = two_sides(bare) {
            let is_row = has_two_columns || (rows != cols && has_empty_field) || is_packed_board;
            return (!is_row).then(|| heading(Form::Pair, (rows, cols)));
        }
        // In a grid of two columns, `1,` is a row with the blank.
        if has_two_columns && has_empty_field {
            return None;
        }
        let value = count(bare, cells, size)?;
        Some(heading(Form::Number { digits: bare.len() }, (value, value)))
    }

    pub fn is_crossed(&self) -> bool {
        matches!(self.form, Form::Crossed { .. })
    }

    /// What it says of the next board, where it proves to be a size.
    pub fn stated(&self) -> Stated {
        let may_be_turned = self.form == Form::Crossed { may_be_turned: true };
        Stated { line: self.line, shape: self.shape, may_be_turned }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.form, Form::Number { .. })
    }

    /// Whether, where it is no count, it can still be a size rather than a packed row.
    pub fn may_be_size(&self, size: Option<Size>) -> bool {
        let Form::Number { digits } = self.form else { return true };
        let may_be_packed = size.is_some_and(|size| size.cells() <= 10);
        self.shape.0 >= 2 && (digits == 1 || (digits == 2 && !may_be_packed))
    }

    /// Whether the next line is a row as wide as it states.
    pub fn fits_row(&self, next: &Cells, blank: &Blank) -> bool {
        let cols = self.shape.1;
        // `. 1 2` after a 2 is a row of three, after a count of two.
        let fits = if cols == 2 { next.all.width() == 2 } else { next.all.may_have_width(cols) };
        let is_count = || self.is_number() && cols > 8 && is_board_of(cols, next, blank);
        next.rows.is_empty() && cols >= 2 && fits && !is_count()
    }

    pub fn fits_board(&self, next: &Cells) -> bool {
        next.all.may_have_width(self.shape.0.saturating_mul(self.shape.1))
    }

    /// Whether it is the first row of the packed grid that `next` continues.
    pub fn is_row_before(&self, next: &Cells) -> bool {
        let own = &self.cells.all;
        let (is_row, width) = match self.form {
            Form::Number { digits } => (!self.shape.0.is_multiple_of(100), digits),
            _ => (self.cells.is_packed && own.tile_set().count() == own.certain(), own.certain()),
        };
        is_row && next.is_packed && next.rows.is_empty() && next.all.may_have_width(width)
    }
}

fn two_sides(text: &str) -> Option<Shape> {
    let mut words = text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    let mut side = || words.next()?.parse::<u8>().ok().filter(|&side| side >= 2);
    let shape = (side()?.into(), side()?.into());
    words.next().is_none().then_some(shape)
}

/// A number of up to six digits, unless it is more like a small packed board.
fn count(text: &str, cells: &Cells, size: Option<Size>) -> Option<usize> {
    let digits = text.len();
    if digits > 6 || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let is_board = match size.map(Size::cells) {
        Some(cells) => digits > 2 && digits + 1 >= cells && distinct_digits(text) + 2 >= cells,
        None => digits >= 4 && cells.all.tile_set().has_all_below(digits.max(5) - 1),
    };
    text.parse().ok().filter(|_| !is_board)
}

/// In `9` and then nine tiles with a blank, the tiles are a board, perhaps mistyped, and no row of 9x9.
fn is_board_of(width: usize, line: &Cells, blank: &Blank) -> bool {
    let has_blank = line.all.has_blank() || line.all.maybe_blanks() == 1;
    let has_its_tiles = || match square(width) {
        Some(_) => line.all.tiles().all(|tile| tile < width as u64),
        None => Written { body: Body::Line(line.clone()), size: None }.board(blank).is_ok(),
    };
    line.is_packed || (has_blank && has_its_tiles())
}
