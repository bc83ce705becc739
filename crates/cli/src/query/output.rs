//! Stdout, the complaints that go beside it, and the status that they add up to.

use std::io::{self, Write};

use anyhow::Result;

use crate::{
    progress,
    report::{Status, counted, note},
};

const MOST_COMPLAINTS: u64 = 20;

/// What has been made for the user, on any thread, and waits for its turn.
#[derive(Default)]
pub struct Printed {
    pub text: Vec<u8>,
    pub status: Status,
    /// For stderr: each with the length of the text before it, and whether a board had no answer.
    notes: Vec<(usize, String, bool)>,
}

impl Printed {
    #[inline]
    pub fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.text.extend_from_slice(text.as_ref());
        self
    }

    /// -1 stands for `None`. Small numbers take no branch that depends on them.
    #[inline(always)]
    pub fn number(&mut self, number: Option<u64>) -> &mut Self {
        let small = number.unwrap_or(0);
        if small >= 100 {
            return self.put(small.to_string());
        }
        let (tens, units, start) =
            (b'0' + small as u8 / 10, b'0' + small as u8 % 10, self.text.len());
        let digits =
            std::hint::select_unpredictable(small < 10, ([units, 0], 1), ([tens, units], 2));
        let (digits, length) =
            std::hint::select_unpredictable(number.is_some(), digits, (*b"-1", 2));
        self.put(digits).text.truncate(start + length);
        self
    }

    pub fn line(&mut self, line: impl std::fmt::Display) {
        let _ = writeln!(self.text, "{line}");
    }

    pub fn note(&mut self, message: String) {
        self.notes.push((self.text.len(), message, false));
    }

    /// Notes why a board has no answer.
    pub fn complain(&mut self, message: String) {
        self.status = Status::Failed;
        self.notes.push((self.text.len(), message, true));
    }

    pub fn reject(&mut self) {
        self.status = self.status.max(Status::Rejected);
    }
}

#[derive(Default)]
pub struct Output {
    pub status: Status,
    complaints: u64,
}

impl Output {
    /// Prints it all at once, and leaves it empty. After twenty, complaints are only counted.
    pub fn print(&mut self, printed: &mut Printed) -> Result<()> {
        self.status = self.status.max(std::mem::take(&mut printed.status));
        let mut start = 0;
        for (end, message, is_complaint) in printed.notes.drain(..) {
            self.complaints += u64::from(is_complaint);
            if !is_complaint || self.complaints <= MOST_COMPLAINTS {
                self.write(&printed.text[std::mem::replace(&mut start, end)..end])?;
                note(message);
            }
        }
        self.write(&printed.text[start..])?;
        printed.text.clear();
        Ok(())
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        progress::erase();
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
        Ok(written.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write to stdout: {error}"))
        })?)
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

/// Whether stdout is a pipe that nobody reads any more, which a long search would not otherwise learn.
pub fn is_abandoned() -> bool {
    cfg_select! {
        unix => {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let stdout = io::stdout();
            let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
            poll(&mut watched, Some(&Timespec::default())).is_ok() && watched[0].revents().contains(PollFlags::ERR)
        }
        _ => false,
    }
}
