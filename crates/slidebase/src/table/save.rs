//! Writes a file so that a reader sees the old one or the new one, never a part.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use super::{Error, ExportFormat, Result, Table};

impl<B: AsRef<[u8]>> Table<B> {
    /// Writes the table beside its destination, syncs it, and renames it. After an error, the old file
    /// is whole and nothing else is left. It gives the number of bytes written.
    ///
    /// `progress` is told of the bytes so far. `stop` is asked before each write, and before the rename.
    ///
    /// ```
    /// use slidebase::{ExportFormat, Goal, Size, Table, raw::Destination};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("3x3.sbt");
    /// let destination = Destination::new(&path, 0)?;
    /// let table = Table::build(&Goal::BlankLast.board(Size::EIGHT_PUZZLE)?)?;
    /// assert_eq!(table.save(&destination, ExportFormat::Table, &|| false, &|_| {})?, 362_944);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`export`](Self::export), and [`Error::Stopped`].
    pub fn save(
        &self,
        destination: &Destination,
        format: ExportFormat,
        stop: &dyn Fn() -> bool,
        progress: &dyn Fn(u64),
    ) -> Result<u64> {
        let mut written = 0;
        destination.write(stop, |out| {
            let exported =
                self.export(format, Counted { out, written: &mut written, stop, progress });
            exported.map_err(|error| if stop() { Error::stopped() } else { error })
        })?;
        Ok(written)
    }
}

/// A place that [`Table::save`] can write to.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    way: Way,
}

#[derive(Debug, PartialEq)]
enum Way {
    Replace,
    /// A device, a pipe or a file that the caller holds open, which must be written to and never replaced.
    Append,
    Stdout,
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows symbolic links, dangling ones too, so that the file is written and the links are kept.
fn resolve(path: &Path) -> io::Result<Destination> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let directory = fs::canonicalize(directory_of(&path))?;
        if directory.ends_with("fd")
            && (directory.starts_with("/proc") || directory.starts_with("/dev"))
        {
            let is_stdout = path.ends_with("1")
                && fs::canonicalize("/dev/fd").is_ok_and(|own| own == directory);
            return Ok(Destination {
                path,
                way: if is_stdout { Way::Stdout } else { Way::Append },
            });
        }
        match (fs::read_link(&path), path.metadata()) {
            (Ok(next), _) => path = directory.join(next),
            (_, Ok(metadata)) if metadata.is_dir() => {
                return Err(io::Error::new(ErrorKind::IsADirectory, "it is a directory"));
            }
            (_, Ok(metadata)) if !metadata.is_file() => {
                return Ok(Destination { path, way: Way::Append });
            }
            _ => return Ok(Destination { path, way: Way::Replace }),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn check_room(directory: &Path, least_bytes: u64) -> io::Result<()> {
    tempfile::tempfile_in(directory)?;
    let free = fs4::available_space(directory).unwrap_or(u64::MAX);
    if free < least_bytes {
        let cause = format!("no space: it needs {least_bytes} bytes, and the disk has {free} free");
        return Err(io::Error::new(ErrorKind::StorageFull, cause));
    }
    Ok(())
}

fn cannot_write(path: &Path, error: io::Error) -> Error {
    io::Error::new(error.kind(), format!("cannot write to {}: {error}", path.display())).into()
}

impl Destination {
    /// A symbolic link is followed, and what is not a plain file is written into.
    ///
    /// # Errors
    /// [`Error::Io`], now rather than after long work, where so many bytes cannot be written there.
    pub fn new(path: &Path, least_bytes: u64) -> Result<Self> {
        let check = |destination: Self| {
            if destination.is_replaced() {
                check_room(directory_of(&destination.path), least_bytes)?;
            }
            Ok(destination)
        };
        resolve(path).and_then(check).map_err(|error| cannot_write(path, error))
    }

    /// The program's standard output.
    pub fn stdout() -> Self {
        Self { path: "stdout".into(), way: Way::Stdout }
    }

    /// Whether it is the program's standard output, by any name.
    pub fn is_stdout(&self) -> bool {
        self.way == Way::Stdout
    }

    /// Whether it is written by way of a temporary file, which stays if the program dies meanwhile.
    pub fn is_replaced(&self) -> bool {
        self.way == Way::Replace
    }

    /// Saves what `fill` writes. The old file stays if `stop` then gives true.
    ///
    /// # Errors
    /// [`Error::Io`], [`Error::Stopped`], and those of `fill`.
    pub fn write(
        &self,
        stop: &dyn Fn() -> bool,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let result = match self.way {
            Way::Replace => self.replace(stop, fill),
            Way::Append => File::options()
                .append(true)
                .open(&self.path)
                .map_err(Into::into)
                .and_then(|mut file| fill(&mut file)),
            Way::Stdout => fill(&mut io::stdout().lock()),
        };
        result.map_err(|error| match error {
            Error::Io(error) => cannot_write(&self.path, error),
            error => error,
        })
    }

    fn replace(
        &self,
        stop: &dyn Fn() -> bool,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let old = self.path.metadata().ok().map(|old| old.permissions());
        let directory = directory_of(&self.path);
        // From its first moment it is no more readable than the old file, or than the umask allows.
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            old.as_ref().map_or(0o666, std::os::unix::fs::PermissionsExt::mode),
        );
        let create = |path: &Path| options.write(true).create_new(true).open(path);
        let (file, mut temporary) = tempfile::Builder::new()
            .prefix(".slidebase-")
            .suffix(".tmp")
            .make_in(directory, create)?
            .into_parts();
        fill(&mut &file)?;
        old.map(|old| file.set_permissions(old)).transpose()?;
        file.sync_all()?;
        if stop() {
            return Err(Error::stopped());
        }
        // Unlike tempfile's own, this rename replaces a file that is open on Windows.
        fs::rename(&temporary, &self.path)?;
        temporary.disable_cleanup(true);
        // The new name is on the disk once its directory is. Some systems cannot sync one.
        let _ = File::open(directory).and_then(|directory| directory.sync_all());
        Ok(())
    }
}

/// Counts what is written, and fails once it is told to stop.
struct Counted<'a> {
    out: &'a mut dyn Write,
    written: &'a mut u64,
    stop: &'a dyn Fn() -> bool,
    progress: &'a dyn Fn(u64),
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.stop)() {
            return Err(io::Error::other("stopped"));
        }
        let count = self.out.write(bytes)?;
        *self.written += count as u64;
        (self.progress)(*self.written);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
