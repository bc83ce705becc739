//! Writes a file so that a reader sees the old one or the new one, never a part.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use anyhow::{Context, Result, ensure};
use signal_hook::{consts, flag, low_level};

use crate::report::with_commas;

pub struct Target {
    path: PathBuf,
    /// A device or a pipe, which must be written to and never replaced.
    is_special: bool,
}

impl Target {
    /// Fails now, rather than after long work, where the file cannot be written.
    pub fn new(path: &Path, least_bytes: u64) -> Result<Self> {
        let check = || {
            let metadata = path.metadata().ok();
            ensure!(
                !metadata.as_ref().is_some_and(|metadata| metadata.is_dir()),
                "it is a directory"
            );
            if metadata.is_some_and(|metadata| !metadata.is_file()) {
                return Ok(Self { path: path.into(), is_special: true });
            }
            // Through a symbolic link, replace the file and keep the link.
            let target = Self {
                path: fs::canonicalize(path).unwrap_or_else(|_| path.into()),
                is_special: false,
            };
            target.directory().metadata()?;
            tempfile::tempfile_in(target.directory())?;
            let free = fs4::available_space(target.directory()).unwrap_or(u64::MAX);
            ensure!(
                free >= least_bytes,
                "no space: it needs {} bytes, and the disk has {} free",
                with_commas(least_bytes),
                with_commas(free)
            );
            Ok(target)
        };
        check().with_context(|| format!("cannot write {}", path.display()))
    }

    fn directory(&self) -> &Path {
        self.path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let result = match self.is_special {
            true => {
                File::create(&self.path).map_err(Into::into).and_then(|mut file| fill(&mut file))
            }
            false => deferring_signals(|signal| self.replace(fill, signal)),
        };
        result.with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn replace(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
        signal: &AtomicUsize,
    ) -> Result<()> {
        // Opened as any new file is, so that it is as readable as the umask allows.
        let temporary = tempfile::Builder::new()
            .prefix(".slidebase-")
            .suffix(".tmp")
            .make_in(self.directory(), |path| File::create_new(path))?;
        let mut out = Interruptible { file: temporary.as_file(), signal };
        fill(&mut out)?;
        if let Ok(old) = self.path.metadata() {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        temporary.as_file().sync_all()?;
        out.flush()?;
        temporary.persist(&self.path).map_err(|failure| failure.error)?;
        Ok(())
    }
}

/// Holds back Ctrl-C and its kin until `work` has cleaned up, then dies of them as usual.
fn deferring_signals(work: impl FnOnce(&AtomicUsize) -> Result<()>) -> Result<()> {
    let (caught, is_over) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register_conditional_default(signal, is_over.clone())?;
        flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    // Once it is caught, passing the limit on a file's size is an ordinary error of the write.
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default())?;
    let result = work(&caught);
    is_over.store(true, SeqCst);
    if let signal @ 1.. = caught.load(SeqCst) {
        crate::progress::erase();
        low_level::emulate_default_handler(signal as i32)?;
    }
    result
}

struct Interruptible<'a> {
    file: &'a File,
    signal: &'a AtomicUsize,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        self.file.write(bytes)
    }

    /// There is no buffer, so this only looks for a signal.
    fn flush(&mut self) -> io::Result<()> {
        if self.signal.load(SeqCst) == 0 { Ok(()) } else { Err(io::Error::other("interrupted")) }
    }
}
