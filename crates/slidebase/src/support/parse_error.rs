//! Text that cannot be read, and why.

use std::fmt;

/// Text or numbers that make no board, size, goal or moves.
///
/// The message is for people, and is safe to print: it holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
    setting: Option<Setting>,
    argument: Option<Argument>,
}

/// The part of a [`Puzzle`](crate::Puzzle) that is at fault. It prints as `board` or `goal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Argument {
    /// The board's cells.
    Board,
    /// The goal.
    Goal,
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Board => "board",
            Self::Goal => "goal",
        })
    }
}

/// A choice of the caller's under which refused text might be read. Messages name no flags, so that
/// each program can say how its own users make the choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// The boards' size.
    Size,
    /// The notation of moves.
    Notation,
    /// The name of a record's board.
    BoardField,
    /// The name of a record's goal.
    GoalField,
    /// What stands for the blank.
    Blank,
    /// Whether the first line is a header. If it is a board, strict reading says so.
    Header,
    /// The encoding of the input's bytes.
    Encoding,
    /// Whether to take all the boards that exist, where they are fewer than were asked for.
    UpTo,
}

impl ParseError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), setting: None, argument: None }
    }

    pub(crate) fn settled_by(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    pub(crate) fn within(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Blames this argument, unless another has been blamed already.
    pub(crate) fn about(self, argument: Argument) -> Self {
        Self { argument: self.argument.or(Some(argument)), ..self }
    }

    /// The argument at fault, where a puzzle or a goal was being made.
    pub fn argument(&self) -> Option<Argument> {
        self.argument
    }

    /// The setting that the message advises, if it advises one.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }
}

/// A short, escaped excerpt of the user's text, for a message.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 24;
    let excerpt: String = text.chars().take(LONGEST).collect();
    let ellipsis = if excerpt.len() < text.len() { "..." } else { "" };
    format!("`{}{ellipsis}`", excerpt.escape_debug())
}
