//! Stdout, the complaints that go beside it, and the status that they add up to.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use anyhow::Result;

use crate::report::{Status, counted, note};

const MOST_COMPLAINTS: u64 = 20;

pub struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    stderr: fn(String),
    pub status: Status,
    complaints: u64,
}

impl Output {
    pub fn stdout() -> Self {
        Self::new(Box::new(io::stdout()), note)
    }

    pub fn new(writer: Box<dyn Write + Send>, stderr: fn(String)) -> Self {
        Self {
            writer: BufWriter::with_capacity(32 << 10, writer),
            stderr,
            status: Status::Done,
            complaints: 0,
        }
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// A line on stderr, after the answers that came before it.
    pub fn note(&mut self, message: impl Display) -> io::Result<()> {
        self.flush()?;
        (self.stderr)(message.to_string());
        Ok(())
    }

    /// Notes why a board has no answer. After twenty, they are only counted.
    pub fn complain(&mut self, message: impl Display) -> io::Result<()> {
        self.raise(Status::Failed);
        self.complaints += 1;
        if self.complaints <= MOST_COMPLAINTS { self.note(message) } else { Ok(()) }
    }

    pub fn finish(&mut self) -> Result<()> {
        self.flush()?;
        if self.complaints > MOST_COMPLAINTS {
            let (all, unlisted) =
                (counted(self.complaints, "board"), self.complaints - MOST_COMPLAINTS);
            self.note(format_args!("query: and {unlisted} more; {all} in all had no answer"))?;
        }
        Ok(())
    }
}

fn on_stdout(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to stdout: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes).map_err(on_stdout)
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.writer.buffer().is_empty() {
            crate::progress::erase();
        }
        self.writer.flush().map_err(on_stdout)
    }
}
