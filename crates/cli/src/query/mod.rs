//! The `query` command. `run` picks the subcommand, `pipeline` feeds it blocks of boards, and each file
//! in `commands` turns a block into output.

mod advice;
mod arguments;
mod commands;
mod context;
mod feed;
mod input;
mod json;
mod options;
mod output;
mod pipeline;
mod recorded;
mod run;

pub use run::{command, main};
