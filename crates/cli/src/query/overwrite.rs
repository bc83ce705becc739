//! No command writes to a file that it reads, under whatever name.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use same_file::Handle;
use slidebase::Tablebase;

/// Refuses an output that is the same file as this input. `-` is stdout, or stdin.
pub fn refuse(output: &Path, input: &Path) -> Result<()> {
    let Some(written) = regular_file(output, Handle::stdout) else { return Ok(()) };
    ensure!(
        regular_file(input, Handle::stdin) != Some(written),
        "cannot write to {}: it is the same file as {}, which is read; write to another file",
        name(output, "stdout"),
        name(input, "stdin")
    );
    Ok(())
}

/// Refuses an input that the shell has made stdout too.
pub fn refuse_stdout(input: &Path) -> Result<()> {
    refuse(Path::new("-"), input)
}

/// The files that a solver may open: `--table`, and the tables in the table directory.
pub fn tables(given: Option<&Path>) -> Vec<PathBuf> {
    let entries = Tablebase::usual_directory().and_then(|directory| directory.read_dir().ok());
    let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
    let tables = paths.filter(|path| path.extension().is_some_and(|ending| ending == "sbt"));
    tables.chain(given.map(PathBuf::from)).collect()
}

/// A terminal may well be both read and written, and to open a named pipe would wait for its other end.
fn regular_file(path: &Path, standard: fn() -> std::io::Result<Handle>) -> Option<Handle> {
    if path.as_os_str() == "-" {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        return standard().ok().filter(is_file);
    }
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn name(path: &Path, standard: &str) -> String {
    if path.as_os_str() == "-" { standard.into() } else { path.display().to_string() }
}
