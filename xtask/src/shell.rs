//! Paths, and running other programs.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

pub const C_FLAGS: &str = "-O2 -g -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror \
    -fsanitize=address,undefined -fno-sanitize-recover=all";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

pub fn target_directory() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// An empty folder under the target directory.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let path = target_directory().join(name);
    if path.exists() {
        fs::remove_dir_all(&path)?;
    }
    fs::create_dir_all(&path)?;
    Ok(path)
}

/// A command from words that hold no spaces.
pub fn command(words: &str) -> Command {
    let mut words = words.split_whitespace();
    let mut command = match words.next().unwrap_or_default() {
        // On Windows these are scripts, and `Command` looks only for an `.exe` by itself.
        name @ ("npm" | "npx") if cfg!(windows) => Command::new(format!("{name}.cmd")),
        "python3" if cfg!(windows) => Command::new("python"),
        name => Command::new(name),
    };
    command.args(words);
    command
}

pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// The stdout of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

pub fn executable(directory: &Path, name: &str) -> PathBuf {
    directory.join(name).with_extension(env::consts::EXE_EXTENSION)
}

/// Builds the binaries as `cargo install` would, and gives their folder.
pub fn build_release() -> Result<PathBuf> {
    run(&mut command("cargo build --quiet --release --locked --package slidebase-cli"))?;
    Ok(target_directory().join("release"))
}

pub fn find_on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|directory| executable(&directory, name))
        .find(|path| path.is_file())
}

/// The files under a folder, sorted, each after `prefix`.
pub fn files(folder: &Path, prefix: &str) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        match entry.file_type()?.is_dir() {
            true if entry.file_name() == "__pycache__" => {}
            true => found.extend(files(&entry.path(), &format!("{name}/"))?),
            false => found.push(name),
        }
    }
    found.sort();
    Ok(found)
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        return files(from, "")?.iter().try_for_each(|name| copy(&from.join(name), &to.join(name)));
    }
    fs::create_dir_all(to.parent().context("no parent folder")?)?;
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}

/// Rewrites a generated file; or, given the task that would, fails where it is stale.
pub fn refresh(name: &str, fresh: &[u8], only_check: Option<&str>) -> Result<()> {
    let path = root().join(name);
    if let Some(task) = only_check {
        ensure!(
            fs::read(path).is_ok_and(|found| found == fresh),
            "{name} is stale; run: cargo xtask {task}"
        );
        return Ok(());
    }
    // By rename, since a running `query` may have the old file mapped.
    fs::write(path.with_extension("new"), fresh)?;
    Ok(fs::rename(path.with_extension("new"), path)?)
}
