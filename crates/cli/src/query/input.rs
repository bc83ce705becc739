//! Files and stdin, as bytes and as lines of answers.

use std::{
    fs::{File, Metadata},
    io::{self, Read},
    path::Path,
};

use anyhow::{Context as _, Result, ensure};
use slidebase::{
    ParseError,
    raw::{Encoding, LineDecoder},
};

/// No multiple of a page: on AMD processors, copies whose ends lie alike in their pages take twice as long.
const READ_SIZE: usize = 100_000;

/// Fails now, rather than after some output, where a file cannot be read.
pub fn check_readable(path: &Path) -> Result<()> {
    if !is_stdin(path) {
        let metadata =
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(!metadata.is_dir(), "cannot read {}: it is a directory", path.display());
    }
    Ok(())
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The length of a regular file, which is never waited for as a pipe or a terminal is.
pub fn regular_length(path: &Path) -> Option<u64> {
    let metadata = if is_stdin(path) { stdin_metadata() } else { path.metadata() };
    metadata.ok().filter(Metadata::is_file).map(|metadata| metadata.len())
}

fn stdin_metadata() -> io::Result<Metadata> {
    cfg_select! {
        unix => File::from(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?).metadata(),
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}

/// An input file, or stdin.
pub struct Input {
    pub name: String,
    source: Box<dyn Read + Send>,
    buffer: Vec<u8>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let buffer = vec![0; READ_SIZE];
        if is_stdin(path) {
            return Ok(Self { name: "stdin".into(), source: Box::new(io::stdin()), buffer });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, source: Box::new(file), buffer })
    }

    /// Whatever is there now; nothing at the end.
    pub fn read(&mut self) -> Result<&[u8]> {
        loop {
            match self.source.read(&mut self.buffer) {
                Ok(length) => return Ok(&self.buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error).context(format!("cannot read {}", self.name)),
            }
        }
    }
}

/// Lines in one buffer. A line that could not be read holds the cause.
#[derive(Default)]
pub struct Lines {
    text: String,
    /// Where each ends, and whether it could be read.
    ends: Vec<(usize, bool)>,
}

impl Lines {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> Option<Result<&str, &str>> {
        let &(end, is_text) = self.ends.get(index)?;
        let start = if index == 0 { 0 } else { self.ends[index - 1].0 };
        let line = &self.text[start..end];
        Some(if is_text { Ok(line) } else { Err(line) })
    }

    fn push(&mut self, line: Result<&str, &str>) {
        let (Ok(text) | Err(text)) = line;
        self.text += text;
        self.ends.push((self.text.len(), line.is_ok()));
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }
}

/// A file with an answer on each line.
pub struct AnswerFile {
    input: Input,
    pub is_regular: bool,
    /// `None` at the end of the file.
    decoder: Option<LineDecoder>,
    /// The lines that have been read, and how many of them have been taken.
    lines: Lines,
    taken: usize,
}

impl AnswerFile {
    pub fn open(path: &Path, encoding: Encoding) -> Result<Self> {
        Ok(Self {
            input: Input::open(path)?,
            is_regular: regular_length(path).is_some(),
            decoder: Some(LineDecoder::with_encoding(encoding)),
            lines: Lines::default(),
            taken: 0,
        })
    }

    pub fn name(&self) -> &str {
        &self.input.name
    }

    /// Waits for a line, and says how many are there: 0 only at the end.
    pub fn ready(&mut self) -> Result<usize> {
        while self.taken == self.lines.len() && self.decoder.is_some() {
            self.lines.clear();
            self.taken = 0;
            self.read()?;
        }
        Ok(self.lines.len() - self.taken)
    }

    /// Appends so many lines, or all that are left.
    pub fn take(&mut self, count: usize, lines: &mut Lines) -> Result<()> {
        for _ in 0..count {
            self.ready()?;
            let Some(line) = self.lines.get(self.taken) else { break };
            lines.push(line);
            self.taken += 1;
        }
        Ok(())
    }

    /// All of its lines, however long each is. `None` where it has more of them, or more bytes.
    pub fn read_all(mut self, most_lines: usize, most_bytes: usize) -> Result<Option<Lines>> {
        let mut bytes = Vec::new();
        while let part @ [_, ..] = self.input.read()? {
            bytes.extend_from_slice(part);
            if bytes.len() > most_bytes {
                return Ok(None);
            }
        }
        if let Some(decoder) = self.decoder {
            decoder.split_whole(&bytes, |line| {
                if self.lines.len() <= most_lines {
                    self.lines.push(Ok(line));
                }
            });
        }
        Ok((self.lines.len() <= most_lines).then_some(self.lines))
    }

    /// Appends the lines that one read completes.
    fn read(&mut self) -> Result<()> {
        let keep = |number, text: Result<&str, ParseError>| match text {
            Ok(text) => self.lines.push(Ok(text)),
            Err(error) => self.lines.push(Err(&format!("answer {number}: {error}"))),
        };
        let bytes = self.input.read()?;
        if let Some(mut decoder) = self.decoder.take_if(|_| bytes.is_empty()) {
            decoder.finish(keep);
        } else if let Some(decoder) = &mut self.decoder {
            decoder.feed(bytes, keep);
        }
        Ok(())
    }
}
