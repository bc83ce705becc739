//! Runs the two commands as their users do.

mod advice;
mod docs;
mod generate;
mod judges;
mod queries;
mod streams;
mod subcommands;
mod support;
mod tables;
