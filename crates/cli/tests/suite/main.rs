//! Runs the two commands as their users do.

mod advice;
mod arguments;
mod audit;
mod cases;
#[cfg(unix)]
mod changed_tables;
mod check;
mod compare;
mod docs;
mod generate;
mod hints;
mod json;
mod judges;
mod overwrite;
mod pipes;
mod random;
mod replies;
mod resume;
mod round_trip;
mod rules;
mod searches;
mod show;
mod streams;
mod support;
mod tables;
