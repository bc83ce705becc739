//! What stands around boards: titles, labels, counts and stated sizes.

use super::{
    grid::Shape,
    line::{Cells, from_line, square},
    words::is_letter_or_digit,
};
use crate::puzzle::Size;

/// Whether a line before the first board is a title or a header.
pub(super) fn is_title(text: &str, line: &Cells) -> bool {
    let is_letter = |c: char| is_letter_or_digit(c) && !c.is_ascii_digit() && !c.is_control();
    let pieces = || {
        text.split(|c: char| !is_letter(c) && !c.is_ascii_digit()).filter(|piece| !piece.is_empty())
    };
    let is_word = |piece: &&str| piece.chars().any(is_letter) && !matches!(*piece, "x" | "X");
    let words = pieces().filter(is_word).count();
    if line.fault.is_none() || words == 0 {
        return false;
    }
    let is_year =
        |piece: &str| piece.len() == 4 && (piece.starts_with("19") || piece.starts_with("20"));
    let is_tiles = |piece: &&str| {
        let is_packed_row =
            piece.len() >= 3 && distinct_digits(piece) == piece.len() && !is_year(piece);
        !is_word(piece)
            && (piece.parse().is_ok_and(|tile: u8| tile <= 16) || is_packed_row || piece.len() == 1)
    };
    let tiles = pieces().filter(is_tiles).count();
    let is_dated = pieces().any(is_year);
    let has_one_stray_letter =
        text.chars().filter(|&c| is_letter(c)).count() == 1 && distinct_digits(text) >= 2;
    let has_packed_board = pieces().any(|piece| distinct_digits(piece) >= 7 && piece.len() <= 20);
    !(tiles >= 7 || has_packed_board || (!is_dated && (tiles > words || has_one_stray_letter)))
}

fn distinct_digits(text: &str) -> usize {
    text.chars()
        .filter_map(|c| c.to_digit(10))
        .fold(0u16, |set, digit| set | 1 << digit)
        .count_ones() as usize
}

/// The half of a pair that a label names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl Role {
    /// The role that a label's name speaks of, as in `goal_state` or `startBoard`.
    pub(super) fn named_in(name: &str) -> Option<Self> {
        let starts = |word: &str, stems: &[&str]| {
            stems.iter().any(|stem| {
                word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
            })
        };
        words(name).find_map(|word| match word {
            _ if starts(word, &["start", "initial"]) => Some(Self::Start),
            _ => starts(word, &["goal", "end", "target", "final"]).then_some(Self::Goal),
        })
    }

    /// The role of a line that says nothing else, as in `Initial state`.
    pub(super) fn of_line(text: &str) -> Option<Self> {
        let is_aside = |word: &str| {
            ["state", "board", "the"].iter().any(|aside| word.eq_ignore_ascii_case(aside))
        };
        let mut rest = words(text).filter(|word| !is_aside(word));
        Self::named_in(rest.next().filter(|word| word.chars().all(char::is_alphabetic))?)
            .filter(|_| rest.next().is_none())
    }
}

/// The name and the rest of a line that starts with `name =` or `name:`.
pub(super) fn split_label(text: &str) -> Option<(&str, &str)> {
    const LONGEST_NAME: usize = 60;
    let (name, rest) = text.split_at(text.find([':', '=']).filter(|&at| at <= LONGEST_NAME)?);
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_numeric());
    let is_name = name.chars().all(|c| c.is_alphanumeric() || " \t_-.*'\"".contains(c))
        && words(name).next().is_some_and(|first| !is_number(&first))
        && words(name).filter(is_number).map(str::len).sum::<usize>() <= 6
        && words(name).filter(is_number).count() <= 1;
    // In `x:1:2`, the colons part tiles.
    (is_name && !(name.trim().eq_ignore_ascii_case("x") && rest.matches(':').count() > 1))
        .then(|| (name, &rest[1..]))
}

fn crossed(text: &str) -> Option<Shape> {
    let (rows, cols) = text.split_once(['x', 'X', '×'])?;
    let side =
        |text: &str| text.trim().parse::<u16>().ok().filter(|&side| side >= 2).map(usize::from);
    side(rows).zip(side(cols))
}

/// The size and the rest of a line that starts as in `(4x4)`.
pub(super) fn split_size(text: &str) -> Option<(Shape, &str)> {
    let (size, rest) = text.trim_start().strip_prefix('(')?.split_once(')')?;
    // In `(4x5)(123)(678)` it is a row.
    let is_row = size.len() == 3
        && rest.matches('(').count() == 2
        && rest.bytes().filter(u8::is_ascii_digit).count() == 6;
    Some((crossed(size).filter(|_| !is_row)?, rest))
}

/// A line of one or two numbers: a count of cases, a size, or a short row. The next line tells.
#[derive(Clone, Debug)]
pub(super) struct Heading {
    pub line: u64,
    pub form: Form,
    pub shape: Shape,
    pub cells: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `4`.
    Number { digits: usize },
    /// `4 4`.
    Pair,
    /// `4x4`.
    Crossed,
}

impl Heading {
    /// `None` where the line is anything else, or looks like a packed board.
    pub fn read(line: u64, text: &str, cells: &Cells, size: Option<Size>) -> Option<Self> {
        let heading = |form, shape| Some(Self { line, form, shape, cells: cells.clone() });
        let bare = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let has_two_columns = size.is_some_and(|size| size.cols() == 2);
        // With spaces, `4 x 5` is a row of 3x3.
        if let Some(shape) = crossed(bare)
            .filter(|(rows, cols)| (rows == cols || !bare.contains(' ')) && rows.max(cols) < &1000)
        {
            let is_packed_board = cells.is_packed && bare.len() > 3 && cells.all.is_whole();
            return if is_packed_board { None } else { heading(Form::Crossed, shape) };
        }
        let sides = bare
            .split([' ', '\t', ',', ';', '"'])
            .filter(|side| !side.is_empty())
            .map(|side| side.parse::<u8>().ok());
        if let [Some(rows @ 2..), Some(cols @ 2..)] = sides.take(3).collect::<Vec<_>>()[..] {
            let is_row = has_two_columns
                || (rows != cols && cells.all.maybe_blanks() == 1)
                || (cells.is_packed && cells.all.is_whole());
            return if is_row { None } else { heading(Form::Pair, (rows.into(), cols.into())) };
        }
        // In a grid of two columns, `1,` is a row with the blank.
        let digits = bare.len();
        if (has_two_columns && cells.all.maybe_blanks() == 1)
            || digits > 6
            || !bare.bytes().all(|byte| byte.is_ascii_digit())
        {
            return None;
        }
        let is_board = match size {
            Some(size) => {
                digits + 1 >= size.cells()
                    && distinct_digits(bare) + 2 >= size.cells()
                    && digits > 2
            }
            None => digits >= 4 && cells.all.tile_set().is_all_below(digits.max(5) - 1),
        };
        let value = bare.parse().ok().filter(|_| !is_board)?;
        heading(Form::Number { digits }, (value, value))
    }

    /// Whether, where it is no count, it can still be a size rather than a packed row.
    pub fn may_be_size(&self, size: Option<Size>) -> bool {
        match self.form {
            Form::Number { digits } => {
                self.shape.0 >= 2
                    && (digits == 1 || (digits == 2 && size.is_none_or(|size| size.cells() > 10)))
            }
            _ => true,
        }
    }

    pub fn fits_row(&self, next: &Cells) -> bool {
        let cols = self.shape.1;
        // `. 1 2` after a 2 is a row of three, after a count of two.
        let fits = if cols == 2 { next.all.width() == 2 } else { next.all.may_have_width(cols) };
        // In `9` and then nine tiles with a blank, the tiles are a board and not a row of 9x9.
        let has_own_blank = next.all.tile_set().is_all_below(1) || next.all.maybe_blanks() == 1;
        let is_mistyped_board =
            square(cols).is_some() && next.all.tiles().all(|tile| tile < cols as u64);
        let is_board = cols > 8
            && (next.is_packed
                || (has_own_blank
                    && (is_mistyped_board
                        || (square(cols).is_none() && from_line(next, None).is_ok()))));
        next.rows.is_empty()
            && cols >= 2
            && fits
            && !(is_board && matches!(self.form, Form::Number { .. }))
    }

    pub fn fits_board(&self, next: &Cells) -> bool {
        next.all.may_have_width(self.shape.0.saturating_mul(self.shape.1))
    }

    /// Whether it is the first row of the packed grid that `next` continues.
    pub fn is_row_before(&self, next: &Cells) -> bool {
        let is_row = match self.form {
            Form::Number { .. } => !self.shape.0.is_multiple_of(100),
            _ => {
                self.cells.is_packed
                    && self.cells.all.tile_set().count() == self.cells.all.certain()
            }
        };
        let width =
            if let Form::Number { digits } = self.form { digits } else { self.cells.all.certain() };
        is_row && next.is_packed && next.rows.is_empty() && next.all.may_have_width(width)
    }
}
