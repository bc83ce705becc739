//! One JSON object a line, with its keys in the order given.

use std::io::{self, Write};

use serde::Serialize;
use slidebase::{Board, Field, Move, Notation};

/// Fields that are read rather than passed through. `written` would go stale without `moves`.
const CONSUMED: [&str; 5] = ["board", "goal", "size", "moves", "written"];

#[derive(Default)]
pub struct Object {
    text: Vec<u8>,
    keys: Vec<&'static str>,
}

impl Object {
    /// The keys that every answer starts with.
    pub fn about(board: &Board, goal: &Board) -> Self {
        Self::default().with("board", board.tiles()).with_goal(goal)
    }

    pub fn with_goal(self, goal: &Board) -> Self {
        self.with("size", goal.size().to_string()).with("goal", goal.tiles())
    }

    pub fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        self.keys.push(key);
        self.push(key, &serde_json::to_string(&value).unwrap_or_else(|_| "null".into()));
        self
    }

    /// `length`, `moves`, and for another notation `written`.
    pub fn with_moves(self, board: &Board, moves: Option<&[Move]>, notation: Notation) -> Self {
        let written = |notation: Notation| notation.write(board, moves?);
        let object =
            self.with("length", moves.map(<[Move]>::len)).with("moves", written(Notation::Blank));
        if notation == Notation::Blank { object } else { object.with("written", written(notation)) }
    }

    fn push(&mut self, key: &str, json: &str) {
        self.text.push(if self.text.is_empty() { b'{' } else { b',' });
        self.push_harmless(&serde_json::Value::from(key).to_string());
        self.text.push(b':');
        self.push_harmless(json);
    }

    /// JSON allows some control characters as they are, which a terminal would obey.
    fn push_harmless(&mut self, json: &str) {
        if json.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return self.text.extend(json.as_bytes());
        }
        for c in json.chars() {
            match c {
                '\t' | '\n' | '\r' => self.text.push(b' '),
                _ if c.is_control() => self.text.extend(format!("\\u{:04x}", u32::from(c)).bytes()),
                _ => self.text.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
    }

    /// Prints the object, with a record's other fields after ours.
    pub fn print(mut self, fields: &[Field], out: &mut impl Write) -> io::Result<()> {
        for field in fields {
            if !CONSUMED.iter().any(|name| field.is_named(name))
                && !self.keys.contains(&field.name())
            {
                self.push(field.name(), field.json());
            }
        }
        self.text.extend(b"}\n");
        out.write_all(&self.text)
    }
}
