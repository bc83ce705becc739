//! The licences of the crates that are compiled into a package, as cargo-about lists them.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::shell::{self, command, executable, run as must};

const FILE: &str = "LICENSE-THIRD-PARTY";
const VERSION: &str = "0.9.3";

/// Writes the file into a folder, for one of the folders in `crates` as it is built for this target.
pub fn write(package: &str, target: &str, folder: &Path) -> Result<()> {
    // It then reads the crates' own files, and asks no other host.
    must(&mut command("cargo fetch --quiet --locked"))?;
    let mut about = Command::new(tool()?);
    about.args([
        "--log-level",
        "error",
        "generate",
        "--frozen",
        "--fail",
        "--all-features",
        "--target",
        target,
    ]);
    about.args(["--manifest-path", &format!("crates/{package}/Cargo.toml")]);
    about.args(["--config", "xtask/licences/about.toml", "xtask/licences/about.hbs"]);
    must(about.arg("--output-file").arg(folder.join(FILE)))
}

/// The one on PATH, or else one that is installed under the target directory.
fn tool() -> Result<PathBuf> {
    let tools = shell::target_directory().join("tools");
    let tool =
        shell::find_on_path("cargo-about").unwrap_or(executable(&tools.join("bin"), "cargo-about"));
    if !tool.exists() {
        // It runs for only a moment, so it is not worth optimising.
        let words = format!(
            "cargo install --quiet --debug --locked --features cli cargo-about@{VERSION} --root"
        );
        must(command(&words).arg(tools).env("CARGO_PROFILE_DEV_DEBUG", "false"))?;
    }
    Ok(tool)
}
