//! Plain functions of whole text. None keeps state, and none can ask for more input.
//!
//! A board as people write it goes from `words` to `cells` to a `written` board. `plain` is a quick
//! twin of those three, for boards as programs write them.

pub mod cells;
pub mod csv;
pub mod json;
pub mod label;
pub mod plain;
pub mod record;
pub mod words;
pub mod written;
