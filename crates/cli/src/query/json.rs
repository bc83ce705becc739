//! One JSON object a line, with its keys in the order given.

use serde_core::Serialize;
use slidebase::{
    Board, Metric, Move, Notation, Rules,
    raw::{Best, Field, Labelled, Labels, append_number},
};

/// Fields that are read rather than passed through. `written` would go stale without `moves`.
const CONSUMED: [&str; 5] = ["board", "goal", "size", "moves", "written"];

/// An object that is being appended to a text.
pub struct Object<'a> {
    text: &'a mut Vec<u8>,
    /// Where it starts in the text.
    start: usize,
}

/// How JSON numbers the tiles: from 1, with 0 for the blank.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    /// `None` where the goal is plain, and the tiles' own numbers serve.
    labels: Option<&'a Labels>,
    /// 1 where the user's tiles count from 0.
    shift: u16,
}

impl<'a> Numbers<'a> {
    #[inline]
    pub fn new(rules: &Rules, labels: &'a Labels) -> Self {
        if rules.has_plain_goal() {
            return Self { labels: None, shift: 0 };
        }
        let has_zero = (1..rules.size().cells()).any(|tile| labels.of(tile as u8) == 0);
        Self { labels: Some(labels), shift: has_zero.into() }
    }

    pub fn of(self, tile: u8) -> u16 {
        match self.labels {
            Some(labels) if tile != 0 => labels.of(tile) + self.shift,
            _ => tile.into(),
        }
    }

    pub fn of_board(self, board: &Board) -> Vec<u16> {
        board.tiles().iter().map(|&tile| self.of(tile)).collect()
    }
}

/// The `size`, `goal` and `metric` that a run of answers share, written once.
pub fn describe_goal(rules: &Rules, labels: &Labels, shows_metric: bool, text: &mut Vec<u8>) {
    text.clear();
    Object::new(text).with_rules(rules, labels, shows_metric);
    text[0] = b',';
}

impl<'a> Object<'a> {
    #[inline]
    pub fn new(text: &'a mut Vec<u8>) -> Self {
        Self { start: text.len(), text }
    }

    /// The keys that every answer starts with. `goal` is from [`describe_goal`].
    #[inline(always)] // As for `key`.
    pub fn about(text: &'a mut Vec<u8>, tiles: &[u8], numbers: Numbers, goal: &[u8]) -> Self {
        let mut object = Self::new(text);
        match numbers.labels {
            None => object.with_tiles("board", tiles),
            Some(_) => object.with_numbers("board", tiles.iter().map(|&tile| numbers.of(tile))),
        };
        object.text.extend_from_slice(goal);
        object
    }

    #[inline(always)] // Each key is then a constant, which makes JSON half as fast again.
    fn key(&mut self, key: &'static str) -> &mut Vec<u8> {
        let opening = if self.text.len() == self.start { b'{' } else { b',' };
        self.text.extend_from_slice(&[opening, b'"']);
        self.text.extend_from_slice(key.as_bytes());
        self.text.extend_from_slice(b"\":");
        self.text
    }

    /// For values that hold none of the user's text.
    #[inline(always)] // As for `key`.
    pub fn with(&mut self, key: &'static str, value: impl Serialize) -> &mut Self {
        // Writing to memory cannot fail.
        let _ = serde_json::to_writer(self.key(key), &value);
        self
    }

    #[inline(always)] // As for `key`.
    pub fn with_number(&mut self, key: &'static str, number: u64) -> &mut Self {
        append_number(number, self.key(key));
        self
    }

    pub fn with_text(&mut self, key: &'static str, text: &str) -> &mut Self {
        push_harmless(self.key(key), &serde_json::Value::from(text).to_string());
        self
    }

    #[inline(always)] // As for `key`.
    pub fn with_tiles(&mut self, key: &'static str, tiles: &[u8]) -> &mut Self {
        // The 8-puzzle's board is most of its line, and takes a tenth of the time this way.
        let Ok(digits) = <[u8; 9]>::try_from(tiles) else {
            return self.with_numbers(key, tiles.iter().copied());
        };
        let start = self.key(key).len();
        self.text.extend_from_slice(b"[0,0,0,0,0,0,0,0,0]");
        let list = &mut self.text[start..][..2 * digits.len()];
        for (place, digit) in digits.iter().enumerate() {
            list[1 + 2 * place] = b'0' + digit;
        }
        self
    }

    #[inline(always)] // As for `key`.
    pub fn with_numbers(
        &mut self,
        key: &'static str,
        numbers: impl Iterator<Item = impl Into<u64>>,
    ) -> &mut Self {
        self.key(key).push(b'[');
        for (index, number) in numbers.enumerate() {
            if index > 0 {
                self.text.push(b',');
            }
            append_number(number.into(), self.text);
        }
        self.text.push(b']');
        self
    }

    pub fn with_rules(&mut self, rules: &Rules, labels: &Labels, shows_metric: bool) -> &mut Self {
        let goal = rules.goal();
        self.with("size", format_args!("{}", rules.size()));
        if rules.has_plain_goal() {
            self.with_tiles("goal", goal.tiles());
        } else {
            let numbers = Numbers::new(rules, labels);
            let cells = rules.cells().zip(goal.tiles());
            self.with(
                "goal",
                Vec::from_iter(cells.map(|(cell, &tile)| cell.map(|_| numbers.of(tile)))),
            );
        }
        if shows_metric {
            self.with("metric", format_args!("{}", rules.metric()));
        }
        self
    }

    /// The blank's letters, which need no escapes, or null.
    #[inline(always)] // As for `key`.
    pub fn with_letters(&mut self, key: &'static str, letters: Option<&[u8]>) -> &mut Self {
        let Some(letters) = letters else { return self.with(key, ()) };
        self.key(key).push(b'"');
        self.text.extend_from_slice(letters);
        self.text.push(b'"');
        self
    }

    /// A string of moves, or null.
    pub fn with_written(
        &mut self,
        key: &'static str,
        board: &Board,
        moves: Option<impl ExactSizeIterator<Item = Move>>,
        notation: Labelled,
    ) -> &mut Self {
        let Some(moves) = moves else { return self.with(key, ()) };
        self.key(key).push(b'"');
        notation.append(board, moves, self.text);
        self.text.push(b'"');
        self
    }

    /// A list of such strings.
    #[inline(always)] // As for `key`.
    pub fn with_list<M: ExactSizeIterator<Item = Move>>(
        &mut self,
        key: &'static str,
        board: &Board,
        notation: Labelled,
        items: impl Iterator<Item = M>,
    ) -> &mut Self {
        self.key(key).push(b'[');
        for (index, moves) in items.enumerate() {
            self.text.extend_from_slice(&b",\""[usize::from(index == 0)..]);
            notation.append(board, moves, self.text);
            self.text.push(b'"');
        }
        self.text.push(b']');
        self
    }

    /// `length`, `moves`, and for another notation `written`.
    pub fn with_moves(
        &mut self,
        board: &Board,
        moves: Option<impl ExactSizeIterator<Item = Move> + Clone>,
        notation: Labelled,
        metric: Metric,
    ) -> &mut Self {
        self.with("length", moves.clone().map(|moves| metric.length(moves)));
        self.with_written("moves", board, moves.clone(), Notation::Blank.into());
        if notation.notation != Notation::Blank {
            self.with_written("written", board, moves, notation);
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

    /// Ends the line, with a record's other fields after ours.
    #[inline]
    pub fn end(&mut self, fields: &[Field]) {
        if !fields.is_empty() {
            self.pass_through(fields);
        }
        self.text.extend_from_slice(b"}\n");
    }

    fn pass_through(&mut self, fields: &[Field]) {
        let value = |name: &str| fields.iter().find(|field| field.name() == name).map(Field::json);
        // What an earlier run said of its own search is not true of this one.
        let stale: &[&str] = match value("lower_bound") {
            Some(_) if matches!(value("error"), Some("\"timeout\"" | "\"interrupted\"")) => {
                &["lower_bound", "upper_bound", "best", "error"]
            }
            Some(_) if value("shortest").is_some() => &["lower_bound", "shortest"],
            _ => &[],
        };
        let has_stale_metric =
            || value("metric") == Some("\"multi\"") && value("solvable").is_some();
        let ours = self.start..self.text.len();
        for field in fields {
            let name = field.name();
            let is_stale = stale.contains(&name) || (name == "metric" && has_stale_metric());
            if is_stale || CONSUMED.iter().any(|name| field.is_named(name)) {
                continue;
            }
            let before = self.text.len();
            self.text.push(b',');
            if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
                self.text.push(b'"');
                self.text.extend_from_slice(name.as_bytes());
                self.text.push(b'"');
            } else {
                push_harmless(self.text, &serde_json::Value::from(name).to_string());
            }
            self.text.push(b':');
            // Within a string every quote is escaped, so only one of our keys can look like this one.
            let key = &self.text[before + 1..];
            let has_clash = memchr::memchr_iter(b':', &self.text[ours.clone()]).any(|colon| {
                let head = self.text[..=ours.start + colon].strip_suffix(key);
                head.is_some_and(|head| matches!(head.last(), Some(b',' | b'{')))
            });
            if has_clash {
                self.text.truncate(before);
            } else {
                push_harmless(self.text, field.json());
            }
        }
    }
}

/// JSON allows some control characters as they are, which a terminal would obey.
fn push_harmless(text: &mut Vec<u8>, json: &str) {
    if json.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.extend(json.as_bytes());
    }
    for c in json.chars() {
        match c {
            '\t' | '\n' | '\r' => text.push(b' '),
            _ if c.is_control() => text.extend(format!("\\u{:04x}", u32::from(c)).bytes()),
            _ => text.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}
