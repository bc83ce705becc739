//! Writes a file so that a reader sees the old one or the new one, never a part.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use crate::{report::with_commas, signals};

pub struct Target {
    path: PathBuf,
    way: Way,
}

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
fn resolve(path: &Path) -> Result<Target> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let directory = fs::canonicalize(directory_of(&path))?;
        if directory.ends_with("fd")
            && (directory.starts_with("/proc") || directory.starts_with("/dev"))
        {
            let is_stdout = path.ends_with("1")
                && fs::canonicalize("/dev/fd").is_ok_and(|own| own == directory);
            return Ok(Target { path, way: if is_stdout { Way::Stdout } else { Way::Append } });
        }
        match (fs::read_link(&path), path.metadata()) {
            (Ok(next), _) => path = directory.join(next),
            (_, Ok(metadata)) if metadata.is_dir() => bail!("it is a directory"),
            (_, Ok(metadata)) if !metadata.is_file() => {
                return Ok(Target { path, way: Way::Append });
            }
            _ => return Ok(Target { path, way: Way::Replace }),
        }
    }
    bail!("its symbolic links go in a circle")
}

impl Target {
    /// Fails now, rather than after long work, where the file cannot be written.
    pub fn new(path: &Path, least_bytes: u64) -> Result<Self> {
        let check = |target: Self| {
            if let Way::Replace = target.way {
                tempfile::tempfile_in(directory_of(&target.path))?;
                let free = fs4::available_space(directory_of(&target.path)).unwrap_or(u64::MAX);
                ensure!(
                    free >= least_bytes,
                    "no space: it needs {} bytes, and the disk has {} free",
                    with_commas(least_bytes),
                    with_commas(free)
                );
            }
            Ok(target)
        };
        resolve(path).and_then(check).with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let result = match self.way {
            Way::Replace => signals::deferring(signals::ENDING, || self.replace(fill)),
            Way::Append => File::options()
                .append(true)
                .open(&self.path)
                .map_err(Into::into)
                .and_then(|mut file| fill(&mut file)),
            Way::Stdout => fill(&mut io::stdout().lock()),
        };
        result.with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn replace(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        signals::survive_size_limit()?;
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
        let mut out = Interruptible(&file);
        fill(&mut out)?;
        old.map(|old| file.set_permissions(old)).transpose()?;
        file.sync_all()?;
        out.flush()?;
        // Unlike tempfile's own, this rename replaces a file that is open on Windows.
        fs::rename(&temporary, &self.path)?;
        temporary.disable_cleanup(true);
        // The new name is on the disk once its directory is. Some systems cannot sync one.
        let _ = File::open(directory).and_then(|directory| directory.sync_all());
        Ok(())
    }
}

/// A file whose writes fail once a signal has come.
struct Interruptible<'a>(&'a File);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        self.0.write(bytes)
    }

    /// There is no buffer, so this only looks for a signal.
    fn flush(&mut self) -> io::Result<()> {
        if signals::is_interrupted() { Err(io::Error::other("interrupted")) } else { Ok(()) }
    }
}
