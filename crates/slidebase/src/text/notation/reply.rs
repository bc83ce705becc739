//! A reply, and how its answer is to be found.

use std::fmt;

use super::{
    find::Finder,
    unwrap::{plain_text, without_chat},
};
use crate::{puzzle::Labels, support::ParseError};

/// Finds the answer in a reply's text, or gives `None`.
pub type Picker<'a> = &'a dyn Fn(&str) -> Option<&str>;

/// What [`Solver::grade_reply`](crate::Solver::grade_reply) grades.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Reply<'a> {
    /// What was said. A chat message, or a list of them, stands for the last assistant's content.
    pub text: &'a str,
    /// What the board's tiles are called.
    pub labels: &'a Labels,
    /// Finds the answer, in place of all the usual marks.
    pub picker: Option<Picker<'a>>,
}

impl<'a> Reply<'a> {
    /// A reply with the usual marks, which calls the tiles by their own numbers.
    pub fn new(text: &'a str) -> Self {
        Self { text, labels: Labels::PLAIN, picker: None }
    }

    pub(super) fn answer(&self, finder: &Finder) -> Result<String, ParseError> {
        let text = without_chat(self.text)?;
        match self.picker {
            Some(pick) => plain_text(
                pick(&text).ok_or_else(|| ParseError::new("nothing matches the pattern"))?,
            ),
            None => finder.find(&text),
        }
    }
}

impl fmt::Debug for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply").field("text", &self.text).finish_non_exhaustive()
    }
}
