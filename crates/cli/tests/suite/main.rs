//! Runs the two commands as their users do.

mod docs;
mod generate;
mod judges;
mod queries;
mod subcommands;
mod support;
mod tables;
