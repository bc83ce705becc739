//! Stdout, the complaints that go beside it, and the status that they add up to.

use std::{
    io::{self, Write},
    mem,
};

use anyhow::Result;

use crate::{
    progress,
    report::{Status, counted, is_abandoned, note},
};

const MOST_COMPLAINTS: u64 = 20;

/// What has been made for the user, on any thread, and waits for its turn.
#[derive(Default)]
pub struct Printed {
    pub text: Vec<u8>,
    pub status: Status,
    notes: Vec<Note>,
}

/// A line for stderr.
struct Note {
    /// The length of the text before it.
    place: usize,
    message: String,
    kind: NoteKind,
}

#[derive(Clone, Copy, PartialEq)]
enum NoteKind {
    Always,
    /// A board had no answer.
    Complaint,
}

#[inline]
pub fn append_number(text: &mut Vec<u8>, number: u64) {
    match number {
        // Most are tiles. With itoa for these too, hints took 1.18 times as long.
        0..10 => text.push(b'0' + number as u8),
        _ => text.extend(itoa::Buffer::new().format(number).as_bytes()),
    }
}

impl Printed {
    pub fn put(&mut self, text: impl AsRef<[u8]>) {
        self.text.extend_from_slice(text.as_ref());
    }

    #[inline]
    pub fn number(&mut self, number: impl Into<u64>) {
        append_number(&mut self.text, number.into());
    }

    pub fn end_line(&mut self) {
        self.text.push(b'\n');
    }

    /// A line with a solution's length, or -1 where there is none.
    pub fn length_line(&mut self, length: Option<u64>) {
        match length {
            Some(length) => self.number(length),
            None => self.put("-1"),
        }
        self.end_line();
    }

    pub fn line(&mut self, line: impl std::fmt::Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    fn push_note(&mut self, message: String, kind: NoteKind) {
        self.notes.push(Note { place: self.text.len(), message, kind });
    }

    pub fn note(&mut self, message: String) {
        self.push_note(message, NoteKind::Always);
    }

    /// Notes why a board has no answer.
    pub fn complain(&mut self, message: String) {
        self.status = Status::Failed;
        self.push_note(message, NoteKind::Complaint);
    }

    pub fn reject(&mut self) {
        self.status = self.status.max(Status::Rejected);
    }
}

#[derive(Default)]
pub struct Output {
    pub status: Status,
    complaints: u64,
    /// Where it is set, it takes the place of stdout.
    pub kept: Option<Vec<u8>>,
}

impl Output {
    /// Prints it all at once, and leaves it empty. After twenty, complaints are only counted.
    pub fn print(&mut self, printed: &mut Printed) -> Result<()> {
        self.status = self.status.max(mem::take(&mut printed.status));
        let mut start = 0;
        for Note { place, message, kind } in printed.notes.drain(..) {
            self.complaints += u64::from(kind == NoteKind::Complaint);
            if kind == NoteKind::Always || self.complaints <= MOST_COMPLAINTS {
                self.write(&printed.text[start..place])?;
                note(message);
                start = place;
            }
        }
        self.write(&printed.text[start..])?;
        printed.text.clear();
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if let Some(kept) = &mut self.kept {
            kept.extend(bytes);
            return Ok(());
        }
        progress::erase();
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
        Ok(written.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write to stdout: {error}"))
        })?)
    }

    /// Fails as a write would where nobody reads stdout, for long work that has nothing to print yet.
    pub fn check_reader(&self) -> Result<()> {
        if self.kept.is_none() && is_abandoned() {
            return Err(io::Error::from(io::ErrorKind::BrokenPipe).into());
        }
        Ok(())
    }

    pub fn finish(&self) {
        if let unlisted @ 1.. = self.complaints.saturating_sub(MOST_COMPLAINTS) {
            note(format_args!(
                "query: and {unlisted} more; {} in all had no answer",
                counted(self.complaints, "board")
            ));
        }
    }
}
