//! A user's own way to find the answer in a reply.

use std::str::FromStr;

use regex_lite::Regex;

use crate::support::ParseError;

/// A regular expression. The first group of its last match in a reply is the answer.
#[derive(Clone, Debug)]
pub struct AnswerPattern(Regex);

impl FromStr for AnswerPattern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let compile =
            |text: &str| Regex::new(text).map_err(|error| ParseError::new(error.to_string()));
        if compile(text)?.captures_len() < 2 {
            return Err(ParseError::new(
                "it has no capture group; put the answer's part in round brackets",
            ));
        }
        // One search is linear, but a search for each match in turn can be quadratic. So a single
        // search takes them all. The line break ends any comment that the pattern ends in.
        compile(&format!("\\A(?:(?s:.*?)({text}(?x)\n))+")).map(Self)
    }
}

impl AnswerPattern {
    pub(super) fn find<'t>(&self, text: &'t str) -> Option<&'t str> {
        let groups = self.0.captures(text)?;
        let (last_match, answer) = (groups.get(1)?, groups.get(2)?);
        // A group that the last match left out still has its text from an earlier one.
        (answer.start() >= last_match.start()).then(|| answer.as_str())
    }
}
