//! Reads the moves that a phrase starts with, however a program, a person or a model wrote them.

use super::{
    english::{CHOICES, REASONS, REPEATS, SEQUELS, has, is_negation, retracts},
    kinds::Notation,
    words::{ARROWS, Word},
};
use crate::{
    puzzle::{Move, Size},
    support::{ParseError, Setting, quote},
};

/// Counts saturate: 255 moves one way are illegal on every board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Direction(Move, u8),
    /// A tile, and perhaps the way that it goes. A claimed length is read as a tile too.
    Tile(u64, Option<Move>),
}

impl Step {
    pub fn moves(self) -> u64 {
        if let Self::Direction(_, count) = self { count.into() } else { 1 }
    }
}

pub(super) const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];
pub(super) const MOVES: &[&str] = &["move", "moves", "step", "steps"];
/// Words that stand around moves without changing them.
const FILLERS: &[&str] = &["and", "then", "finally", "the", "to", "go", "slide", "push", "[]"];
const BLANKS: &[&str] = &["blank", "empty", "gap", "hole", "space"];
const TILES: &[&str] = &["tile", "tiles", "cell", "square"];
/// After moves these start a remark, as in "in 4 moves".
const REMARKS: &[&str] = &["in", "for", "solve", "solves", "reach", "reaches", "swap", "swapping"];

/// After the move of a list's item, these start a remark on where it goes.
const PLACES: &[&str] = &["from", "to", "into", "towards", "toward", "again"];

/// What the moves of a reply are written in.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    /// `None` where the answer is a length.
    pub notation: Option<Notation>,
    pub size: Size,
    /// Otherwise digits that touch are a tile each.
    pub has_tens: bool,
    pub has_tile_zero: bool,
}

/// What a phrase has of moves.
#[derive(Default)]
pub(super) struct Reading<'a> {
    pub steps: Vec<Step>,
    /// The number of moves that it states before them.
    pub count: Option<u64>,
    /// The first word that is no move, unless it starts a remark.
    pub stray: Option<Word<'a>>,
    /// Whether the steps may be less than the answer, or more.
    pub is_doubtful: bool,
}

impl Spelling {
    pub fn is_numbers(self) -> bool {
        matches!(self.notation, Some(Notation::Numbers) | None)
    }

    pub fn is_move(self, word: &Word) -> bool {
        self.read_word(word, false, &mut Vec::new()).is_some()
    }

    pub fn is_filler(word: &Word) -> bool {
        [MOVES, FILLERS, BLANKS, TILES].iter().any(|list| word.is(list))
    }

    pub fn read<'a>(self, mut words: &[Word<'a>], is_item: bool) -> Reading<'a> {
        let mut reading = Reading::default();
        if let [first, rest @ ..] = words
            && self.notation.is_some()
            && first.number().is_some()
            && (!self.is_numbers() || rest.first().is_some_and(|next| next.is(MOVES)))
            && !first.after.contains(',')
        {
            reading.count = first.number();
            words = rest;
        }
        // Between other moves an arrow only separates, as in `U → L`.
        let is_spelled = |word: &Word| !word.is(&ARROWS) && self.is_move(word);
        let has_letters = self.is_numbers() || words.iter().any(is_spelled);
        let is_swap = self.is_numbers() && has(words, &["swap"]);
        let names_blank = self.notation == Some(Notation::Blank) && has(words, BLANKS);
        let is_packed = !self.has_tens && !words.iter().any(|w| w.text.len() == 1);
        reading.is_doubtful = self.is_uneven(words);
        for (at, word) in words.iter().enumerate() {
            if let (Some(times), Some(Step::Direction(_, count @ 1))) =
                (repeats(&words[..=at]), reading.steps.last_mut())
            {
                *count = times;
                continue;
            }
            // Only directions of the blank may name it, and those name no other tile.
            let is_filler = word.is(MOVES)
                || word.is(FILLERS)
                || (word.text == "×"
                    && words.get(at + 1).is_some_and(|next| next.number().is_some()))
                || (word.is(&ARROWS) && has_letters)
                || (word.is(BLANKS) && (names_blank || is_swap))
                || (word.is(TILES) && (names_blank || self.notation != Some(Notation::Blank)))
                || (is_swap && word.is(&["swap", "with", "_"]));
            let has_steps = !reading.steps.is_empty();
            // In "move it left", it may be the blank or a tile.
            if word.text == "it" && at > 0 && !has_steps && Self::is_filler(&words[at - 1]) {
                reading.is_doubtful = true;
                continue;
            }
            let is_apart = has_steps && (word.before.contains(" - ") || word.before.contains('|'));
            let is_count = has_steps && words.get(at + 1).is_some_and(|next| next.is(&["moves"]));
            let is_aside = (is_apart && is_item) || (is_count && word.number().is_some());
            if !is_aside
                && (is_filler || self.read_word(word, is_packed, &mut reading.steps).is_some())
            {
                continue;
            }
            let rest = &words[at..];
            let is_worded = is_apart && rest.len() > 1;
            let starts_remark = is_aside || is_worded || word.is(REASONS) || word.is(REMARKS);
            let has_more = has(rest, &DIRECTIONS);
            let is_remark = starts_remark && self.is_remark(rest) && (is_item || !has_more);
            // "Down to the corner" may be several moves, and "but" may change them.
            let is_place = is_item && has(&words[at.saturating_sub(2)..=at], PLACES);
            let said = &rest[usize::from(word.text == "again")..];
            let is_loose = (is_place || word.is(&["but", "though", "although"]))
                && !rest.iter().any(|word| self.is_move(word))
                && (said.is_empty() || self.is_remark(said));
            reading.is_doubtful |= has_more || (is_loose && !is_remark);
            reading.stray = Some(*word).filter(|_| !(has_steps && (is_remark || is_loose)));
            break;
        }
        reading
    }

    /// Whether the moves change their spelling or fall into groups, as they do where a second answer
    /// or a gloss follows: `LD / DL`, `LD - left, down`.
    fn is_uneven(self, words: &[Word]) -> bool {
        let (mut steps, mut has_words, mut has_letters) = (Vec::new(), false, false);
        for word in words.iter().filter(|word| !word.is(&ARROWS)) {
            if word.before.contains(['/', ';', '[', '|']) || word.before.contains(" - ") {
                if steps.len() > 1 && self.is_move(word) {
                    return true;
                }
                steps.clear();
            }
            if self.read_word(word, false, &mut steps).is_some() {
                has_words |= word.is(&DIRECTIONS);
                has_letters |= !word.is(&DIRECTIONS);
            } else if !Self::is_filler(word) {
                break;
            }
        }
        has_words && has_letters && !self.is_numbers()
    }

    /// Whether the words in round brackets after the `last` are a remark, and not the moves themselves.
    pub fn is_bracketed_remark(self, last: &Word, inside: &[Word]) -> bool {
        // On a line of its own, only the same moves in other words are a remark.
        let is_beside = !last.after.contains('\n') || (self.is_move(last) && inside.len() > 2);
        let leads_up =
            last.after.contains([',', ':', '=', '>', '[', ')']) || last.is(&["is", "are", "→"]);
        let adds = matches!(inside, [and, way] if and.is(SEQUELS) && self.is_move(way));
        is_beside && !leads_up && !adds && self.is_remark(inside)
    }

    /// Whether these words leave the moves before them as they are.
    fn is_remark(self, words: &[Word]) -> bool {
        let is_denial = is_negation(&words[0]) && words.len() <= 2;
        let is_choice = words[0].is(CHOICES) || has(words, &["or"]);
        let is_changed = is_denial || is_choice || has(words, REPEATS);
        !is_changed && !retracts(words, |word| self.is_move(word))
    }

    /// Adds a word's steps, or none of them.
    fn read_word(self, word: &Word, is_packed: bool, steps: &mut Vec<Step>) -> Option<()> {
        if !self.is_numbers() {
            steps.extend(directions(word.text)?);
            return Some(());
        }
        let (digits, way) = split_digits(word.text.split('.').next()?);
        let goes = match directions(way)?[..] {
            [] => None,
            [Step::Direction(way, 1)] if self.notation.is_some() => Some(way),
            _ => return None,
        };
        let is_packed = is_packed && !(digits.len() == 2 && digits.starts_with('0'));
        let numbers = digits.split_inclusive(|_| is_packed && !word.text.contains('.'));
        let tiles = numbers.map(|tile| Step::Tile(tile.parse().unwrap_or(u64::MAX), None));
        if !self.has_tile_zero && tiles.clone().any(|tile| tile == Step::Tile(0, None)) {
            return None;
        }
        steps.extend(tiles);
        match steps.last_mut() {
            Some(Step::Tile(_, stated @ None)) => *stated = goes,
            _ => return None,
        }
        Some(())
    }

    /// Why a word among the moves makes them unreadable.
    pub fn no_move(self, word: &Word) -> ParseError {
        if word.is(CHOICES) {
            return two_answers();
        }
        let wanted = if self.notation.is_some() { "a move" } else { "a length" };
        let error = ParseError::new(format!("{} is not {wanted}", quote(word.text)));
        let is_other = word.number().is_some() != self.is_numbers()
            && (word.number().is_some() || directions(word.text).is_some());
        if is_other && self.notation.is_some() {
            error.settled_by(Setting::Notation)
        } else {
            error
        }
    }
}

pub(super) fn two_answers() -> ParseError {
    ParseError::new("there are two answers")
}

/// The count that these words end in, as in "up twice", `U x2` and `U × 2`.
fn repeats(words: &[Word]) -> Option<u8> {
    let (way, mut count) = match words {
        [.., way, sign, count] if sign.text == "×" => (way, count.text),
        [.., way, count] if count.text == "once" => (way, "1"),
        [.., way, count] if count.text == "twice" => (way, "2"),
        [.., way, count] => (way, count.text.strip_prefix('x').filter(|it| !it.is_empty())?),
        _ => return None,
    };
    // After a bracket, the count may be that of a group.
    let is_single = directions(way.text)?.len() == 1 && way.after.trim().is_empty();
    take_count(&mut count).filter(|_| is_single && count.is_empty())
}

/// One word of directions and counts: `ull`, `ul2`, `2lu`, `upleft`, `←`.
fn directions(mut word: &str) -> Option<Vec<Step>> {
    let counts_lead = word.starts_with(|c: char| c.is_ascii_digit());
    // Either all are words or all are letters, so that "dup" and "rightful" are no moves.
    let names = match word {
        _ if word.bytes().all(|c| b"udlr0123456789".contains(&c)) => ["u", "d", "l", "r"],
        _ if word.is_ascii() => DIRECTIONS,
        _ => ARROWS,
    };
    let mut steps = Vec::new();
    while !word.is_empty() {
        let leading = if counts_lead { take_count(&mut word)? } else { 1 };
        let mut ways = Move::ALL.into_iter().zip(names);
        let (way, rest) = ways.find_map(|(way, name)| Some((way, word.strip_prefix(name)?)))?;
        word = rest;
        let count = if counts_lead { leading } else { take_count(&mut word)? };
        steps.push(Step::Direction(way, count));
    }
    Some(steps)
}

fn split_digits(word: &str) -> (&str, &str) {
    word.split_at(word.bytes().take_while(u8::is_ascii_digit).count())
}

/// 1 where there are no digits, and `None` for a count of 0.
fn take_count(word: &mut &str) -> Option<u8> {
    let digits;
    (digits, *word) = split_digits(word);
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u8::MAX) };
    (count > 0).then_some(count)
}
