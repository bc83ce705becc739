//! What stands beside tiles: titles, names, and sizes.

use super::{cells::Cells, words::is_letter_or_digit, written::Shape};

/// Whether a line before the first board is a title or a header, and not a mistyped board.
pub fn is_title(text: &str, line: &Cells) -> bool {
    let is_letter = |c: char| is_letter_or_digit(c) && !c.is_ascii_digit() && !c.is_control();
    let parts = text.split(|c: char| !is_letter(c) && !c.is_ascii_digit());
    let parts = parts.filter(|part| !part.is_empty());
    let is_word = |part: &&str| part.chars().any(is_letter) && !matches!(*part, "x" | "X");
    let words = parts.clone().filter(is_word).count();
    if line.fault.is_none() || words == 0 {
        return false;
    }
    let tiles = parts.clone().filter(|part| !is_word(part) && looks_like_tiles(part)).count();
    let is_packed_board = |part: &str| distinct_digits(part) >= 7 && part.len() <= 20;
    if tiles >= 7 || parts.clone().any(is_packed_board) {
        return false;
    }
    let letters = text.chars().filter(|&c| is_letter(c)).count();
    let has_one_stray_letter = letters == 1 && distinct_digits(text) >= 2;
    parts.clone().any(is_year) || (tiles <= words && !has_one_stray_letter)
}

fn is_year(part: &str) -> bool {
    part.len() == 4 && (part.starts_with("19") || part.starts_with("20"))
}

fn looks_like_tiles(part: &str) -> bool {
    let is_packed_row = part.len() >= 3 && distinct_digits(part) == part.len() && !is_year(part);
    is_packed_row || part.len() == 1 || part.parse().is_ok_and(|tile: u8| tile <= 16)
}

pub fn distinct_digits(text: &str) -> usize {
    ('0'..='9').filter(|&digit| text.contains(digit)).count()
}

/// The half of a pair that a label names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Goal,
}

impl Role {
    /// The role that a label's name speaks of, as in `goal_state` or `startBoard`.
    pub fn named_in(name: &str) -> Option<Self> {
        const STEMS: [(&str, Role); 6] = [
            ("start", Role::Start),
            ("initial", Role::Start),
            ("goal", Role::Goal),
            ("end", Role::Goal),
            ("target", Role::Goal),
            ("final", Role::Goal),
        ];
        words(&name.to_ascii_lowercase()).find_map(|word| {
            let (_, role) = STEMS.into_iter().find(|(stem, _)| word.starts_with(stem))?;
            Some(role)
        })
    }

    /// The role of a line that says nothing else, as in `Initial state`.
    pub fn of_line(text: &str) -> Option<Self> {
        let lower = text.to_ascii_lowercase();
        let mut words = words(&lower).filter(|word| !["state", "board", "the"].contains(word));
        match (words.next(), words.next()) {
            (Some(word), None) if word.chars().all(char::is_alphabetic) => Self::named_in(word),
            _ => None,
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The name and the rest of a line that starts with `name =` or `name:`.
pub fn split_label(text: &str) -> Option<(&str, &str)> {
    const LONGEST_NAME: usize = 60;
    let (name, rest) = text.split_once([':', '='])?;
    let is_number = |word: &&str| word.starts_with(char::is_numeric);
    let numbers: Vec<&str> = words(name).filter(is_number).collect();
    let is_name = name.len() <= LONGEST_NAME
        && name.chars().all(|c| c.is_alphanumeric() || " \t_-.*'\"".contains(c))
        && words(name).next().is_some_and(|first| !is_number(&first))
        && numbers.len() <= 1
        && numbers.concat().len() <= 6;
    // In `x:1:2`, the colons part tiles.
    let is_blank = name.trim().eq_ignore_ascii_case("x") && text.matches(':').count() > 1;
    (is_name && !is_blank).then_some((name, rest))
}

/// The two numbers of `3x4`.
pub fn crossed(text: &str) -> Option<Shape> {
    let (first, second) = text.split_once(['x', 'X', '×'])?;
    let side = |text: &str| text.trim().parse::<u16>().ok().filter(|&side| side >= 2);
    Some((side(first)?.into(), side(second)?.into()))
}

/// A size on the same line as its tiles.
#[derive(Clone, Copy)]
pub struct Prefix {
    pub shape: Shape,
    /// Whether some programs mean it the other way round.
    pub may_be_turned: bool,
}

/// The size and the rest of a line that starts as in `(4x4)`, or as a game id such as `4x4:` does.
pub fn split_size(text: &str) -> Option<(Prefix, &str)> {
    let Some(inside) = text.trim_start().strip_prefix('(') else {
        let (id, rest) = text.split_once(':')?;
        let (width, height) = crossed(id)?;
        // In `4x5:123:678` it is a row.
        let prefix = Prefix { shape: (height, width), may_be_turned: false };
        return (!rest.contains(':')).then_some((prefix, rest));
    };
    let (size, rest) = inside.split_once(')')?;
    let shape = crossed(size)?;
    // In `(4x5)(123)(678)` it is a row.
    let digits = rest.bytes().filter(u8::is_ascii_digit).count();
    let is_row = size.len() == 3 && rest.matches('(').count() == 2 && digits == 6;
    (!is_row).then_some((Prefix { shape, may_be_turned: shape.0 != shape.1 }, rest))
}
