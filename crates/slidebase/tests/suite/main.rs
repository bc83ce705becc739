//! The library's tests, as one program so that they link once and share their tables.

mod answers;
mod batches;
mod blocks;
mod damage;
mod episodes;
mod fifteen_puzzle;
mod following;
mod grades;
mod large_tables;
mod puzzles;
mod reading;
mod records;
mod reference;
mod replies;
mod resume;
mod rules;
mod sampling;
mod searches;
mod shuffles;
mod spellings;
mod splits;
mod support;
mod tables;
