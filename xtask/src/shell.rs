//! Paths, and running other programs.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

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
    let mut command = Command::new(words.next().unwrap_or_default());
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
