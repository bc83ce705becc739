//! The `query` command. `run` picks one of the `commands`, which answers a `Case` at a time.
//!
//! `driver` reads one board from the `source`, and hands it to the `answerer`. Anything more is a
//! `stream`: `feed` cuts it into batches, whose cases go to the same answerer, or to the bulk path.

mod advice;
mod answerer;
mod case;
mod commands;
mod context;
mod driver;
mod feed;
mod idle;
mod input;
mod json;
mod options;
mod output;
mod overwrite;
mod passed;
mod recorded;
mod resume;
mod run;
mod source;
mod stream;

pub use run::{command, main};
