//! One JSON object a line, with its keys in the order given.

use std::{
    io::{self, Write},
    mem,
};

use serde_core::Serialize;
use serde_json::{Serializer, ser::Formatter, value::RawValue};
use slidebase::{
    Board, Metric, Move, Notation, Rules,
    raw::{Best, Field, Labelled, Labels},
};

use super::{output::append_number, passed::Passed};

const INFALLIBLE: &str = "keys are strings, and memory takes any write";

/// Appends a line with the object that `fill` makes, and after its keys a record's other `fields`.
pub fn line(text: &mut Vec<u8>, fields: &[Field], fill: impl FnOnce(&mut Object)) {
    write_object(text, Passed::new(fields), fill);
}

/// Appends the line for an invalid case, with all of its record's fields.
pub fn invalid_line(text: &mut Vec<u8>, fields: &[Field], line: u64, cause: &str) {
    write_object(text, Passed::unchanged(fields), |object| {
        object.with("line", line).with("error", cause);
    });
}

/// Appends a record as it was read.
pub fn same_line(text: &mut Vec<u8>, fields: &[Field]) {
    write_object(text, Passed::unchanged(fields), |_| {});
}

fn write_object(text: &mut Vec<u8>, passed: Passed, fill: impl FnOnce(&mut Object)) {
    let mut object = Object { text, separator: b'{', passed };
    fill(&mut object);
    let Object { text, passed, mut separator } = object;
    for (name, json) in passed.entries() {
        text.push(mem::replace(&mut separator, b','));
        write_value(text, &name);
        text.push(b':');
        Harmless.write_raw_fragment(text, json).expect(INFALLIBLE);
    }
    text.extend(b"}\n");
}

#[inline]
fn write_value(text: &mut Vec<u8>, value: &impl Serialize) {
    value.serialize(&mut Serializer::with_formatter(text, Harmless)).expect(INFALLIBLE);
}

/// An object that is being written, which will have at least one key.
///
/// serde_json writes its values. Its own keys need no escape and are copied as they are, because
/// serde_json alone made a long stream four times as slow.
pub struct Object<'a, 't> {
    text: &'t mut Vec<u8>,
    /// What comes before the next key.
    separator: u8,
    /// The record's fields that are to follow.
    passed: Passed<'a>,
}

impl Object<'_, '_> {
    /// Adds a key. A record's field of that name makes way for it.
    #[inline(always)] // As for `start`.
    pub fn with(&mut self, key: &'static str, value: impl Serialize) -> &mut Self {
        self.start(key, &value);
        write_value(self.text, &value);
        self
    }

    /// [`with`](Self::with), for a value that many objects share and that has been written once.
    #[inline(always)] // As for `start`.
    fn with_written(&mut self, key: &'static str, value: &RawValue) -> &mut Self {
        self.start(key, &value);
        self.text.extend(value.get().as_bytes());
        self
    }

    #[inline(always)] // The key's length is then known, and its copy needs no call.
    fn start(&mut self, key: &'static str, value: &impl Serialize) {
        if !self.passed.is_empty() {
            self.passed.make_way(key, value);
        }
        self.text.extend([mem::replace(&mut self.separator, b','), b'"']);
        self.text.extend(key.as_bytes());
        self.text.extend(b"\":");
    }

    pub fn with_list(
        &mut self,
        key: &'static str,
        items: impl Iterator<Item = impl Serialize> + Clone,
    ) -> &mut Self {
        self.with(key, List(items))
    }

    /// `size`, `goal`, and perhaps `metric`.
    pub fn with_rules(&mut self, rules: &RulesJson) -> &mut Self {
        self.with_written("size", &rules.size).with_written("goal", &rules.goal);
        if let Some(metric) = &rules.metric {
            self.with("metric", metric);
        }
        self
    }

    /// The keys that every answer starts with.
    pub fn with_board(&mut self, tiles: &[u8], rules: &RulesJson) -> &mut Self {
        self.start("board", &rules.numbers(tiles));
        // serde_json took four times as long over these, which are most of a line.
        let mut separator = b'[';
        for &tile in tiles {
            self.text.push(mem::replace(&mut separator, b','));
            append_number(self.text, rules.numbers[usize::from(tile)].into());
        }
        self.text.push(b']');
        self.with_rules(rules)
    }

    /// `moves`, for the bulk path's letters, which need no escape.
    pub fn with_letters(&mut self, letters: &[u8]) -> &mut Self {
        if !self.passed.is_empty() {
            return self.with("moves", String::from_utf8_lossy(letters));
        }
        self.start("moves", &());
        self.text.push(b'"');
        self.text.extend(letters);
        self.text.push(b'"');
        self
    }

    /// `length`, `moves`, and for another notation `written`.
    pub fn with_moves(
        &mut self,
        board: &Board,
        moves: Option<&[Move]>,
        notation: Labelled,
        metric: Metric,
    ) -> &mut Self {
        self.with("length", moves.map(|moves| metric.length(moves.iter().copied())));
        self.with("moves", moves.map(letters));
        if notation.notation != Notation::Blank {
            self.with("written", moves.and_then(|moves| notation.write(board, moves)));
        }
        self
    }

    /// For a search that ended early, for the reason that `word` names.
    pub fn with_unfinished(
        &mut self,
        is_solvable: bool,
        word: &str,
        lower_bound: Option<u32>,
        best: Option<&Best>,
    ) -> &mut Self {
        self.with("solvable", is_solvable).with("length", ());
        self.with("error", word).with("lower_bound", lower_bound);
        self.with("upper_bound", best.map(|best| best.upper_bound));
        self.with("best", best.map(|best| best.moves.to_string()))
    }
}

/// Rules as JSON gives them, worked out once for all the boards that share them.
pub struct RulesJson {
    size: Box<RawValue>,
    goal: Box<RawValue>,
    metric: Option<String>,
    /// Each tile's number, which is from 1, with 0 for the blank.
    numbers: Vec<u16>,
}

impl RulesJson {
    pub fn new(rules: &Rules, labels: &Labels, shows_metric: bool) -> Self {
        // A goal with distinct tiles has them numbered 1 to n, whatever the input called them.
        let labels = if rules.has_plain_goal() { Labels::PLAIN } else { labels };
        let names = (1..rules.size().cells()).map(|tile| labels.of(tile as u8));
        let shift = u16::from(names.clone().any(|name| name == 0));
        let numbers = Vec::from_iter([0].into_iter().chain(names.map(|name| name + shift)));
        let goal = rules.goal();
        let cells = rules.cells().zip(goal.tiles());
        let cells =
            Vec::from_iter(cells.map(|(cell, &tile)| cell.and(Some(numbers[tile as usize]))));
        Self {
            size: serde_json::value::to_raw_value(&rules.size().to_string()).expect(INFALLIBLE),
            goal: serde_json::value::to_raw_value(&cells).expect(INFALLIBLE),
            metric: shows_metric.then(|| rules.metric().to_string()),
            numbers,
        }
    }

    /// A board's tiles, as a list of numbers.
    pub fn numbers<'a>(&'a self, tiles: &'a [u8]) -> impl Serialize + 'a {
        List(tiles.iter().map(|&tile| self.numbers[usize::from(tile)]))
    }
}

/// Moves as JSON gives them: the blank's letters.
pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|way| way.letter()).collect()
}

struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: serde_core::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// JSON allows some control characters as they are. A terminal would obey them, and a line break
/// would split the record.
pub struct Harmless;

impl Formatter for Harmless {
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // It never stops early, so the compiler can look at many bytes at once.
        let is_printable = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
        if is_printable { out.write_all(text.as_bytes()) } else { write_escaped(out, text) }
    }

    #[inline]
    fn write_raw_fragment<W: ?Sized + Write>(&mut self, out: &mut W, json: &str) -> io::Result<()> {
        self.write_string_fragment(out, json)
    }
}

fn write_escaped<W: ?Sized + Write>(out: &mut W, json: &str) -> io::Result<()> {
    json.chars().try_for_each(|c| match c {
        // Within a string these are escaped already, so here they stand between values.
        '\t' | '\n' | '\r' => out.write_all(b" "),
        _ if c.is_control() => write!(out, "\\u{:04x}", u32::from(c)),
        _ => out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes()),
    })
}
