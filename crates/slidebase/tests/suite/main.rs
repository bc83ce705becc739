//! The library's tests, as one program so that they link once and share their tables.

mod answers;
mod damage;
mod fifteen;
mod grading;
mod large;
mod reading;
mod reading_properties;
mod reference;
mod sampling;
mod support;
mod tables;
