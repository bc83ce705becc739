//! What goes to stderr, and the exit status.

use std::{
    fmt::Display,
    io::{self, Write},
};

use slidebase::{Goal, Rules};

/// The greater beats the lesser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done = 0,
    /// `check` found a bad answer, or `verify` bad entries.
    Rejected = 1,
    /// Bad usage, an invalid board, or a file that cannot be used.
    Failed = 2,
}

/// Escapes what a terminal would obey, since messages hold users' file names and arguments.
pub fn printable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { escaped.extend(c.escape_debug()) } else { escaped.push(c) }
    }
    escaped
}

/// One line on stderr. Unlike `eprintln!`, it does not panic where stderr is closed.
pub fn note(message: impl Display) {
    crate::progress::erase();
    let _ = io::stderr().write_all((printable(&message.to_string()) + "\n").as_bytes());
}

/// Reports how a program ended. A closed pipe means that the reader has had enough.
pub fn conclude(program: &str, status: Status, result: anyhow::Result<()>) -> u8 {
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            note(format_args!("{program}: {error:#}"));
            Status::Failed as u8
        }
        _ => status as u8,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io_error = match error.downcast_ref() {
        Some(slidebase::Error::Io(error)) => Some(error),
        // A signal stops work too, but then the program dies of it before it gets here.
        Some(slidebase::Error::Stopped { .. }) => return true,
        _ => error.downcast_ref::<io::Error>(),
    };
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Whether stdout is a pipe that nobody reads any more, which a long search would not otherwise learn.
pub fn is_abandoned() -> bool {
    cfg_select! {
        unix => {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let stdout = io::stdout();
            let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
            // Some shells and Node.js join programs by sockets, which hang up where a pipe has an error.
            let closed = PollFlags::ERR | PollFlags::HUP;
            poll(&mut watched, Some(&Timespec::default())).is_ok() && watched[0].revents().intersects(closed)
        }
        _ => false,
    }
}

/// As in 181,440.
pub fn with_commas(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// As in "1 move" and "2 moves".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

/// The goal's name, where it has one.
pub fn goal_text(rules: &Rules) -> String {
    if rules.has_plain_goal() { Goal::of(&rules.goal()).to_string() } else { rules.to_string() }
}
