//! The `query` command. `run` picks the subcommand, `feed` cuts the input into batches, and `driver`
//! gives each case to one of the `commands`, which prints its answer.

mod advice;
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
mod recorded;
mod run;

pub use run::{command, main};
