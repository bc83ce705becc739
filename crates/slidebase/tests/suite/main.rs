//! The library's tests, as one program so that they link once and share their tables.

mod answers;
mod blocks;
mod damage;
mod fifteen_puzzle;
mod grade_options;
mod grading;
mod imports;
mod large_tables;
mod puzzles;
mod reading;
mod reading_properties;
mod records;
mod reference;
mod rules;
mod sampling;
mod searches;
mod support;
mod tables;
