//! Runs the two commands as their users do.

mod advice;
mod docs;
mod generate;
mod judges;
mod queries;
mod replies;
mod rules;
mod searches;
mod streams;
mod subcommands;
mod support;
mod tables;
