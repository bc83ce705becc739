//! The licences of the crates that are compiled into a package, as cargo-bundle-licenses gathers them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{self, command, executable, root, run as must};

const TOOL: &str = "cargo-bundle-licenses";

/// Writes the file into a folder, for one of the folders in `crates`. It covers every platform.
pub fn write(package: &str, options: &[&str], folder: &Path) -> Result<()> {
    let mut bundle = Command::new(tool()?);
    bundle.args(["--format", "yaml", "--prefer", "MIT"]).args(options);
    bundle.current_dir(root().join("crates").join(package)).env("RUST_LOG", "error");
    let text = shell::output(&mut bundle)? + &encodings_licence()?;
    Ok(fs::write(folder.join("LICENSE-THIRD-PARTY"), text)?)
}

/// encoding_rs has the licence of its data in a file whose name the tool does not look for.
fn encodings_licence() -> Result<String> {
    let metadata = shell::output(&mut command("cargo metadata --locked --format-version 1"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "encoding_rs");
    let manifest =
        package.and_then(|package| package["manifest_path"].as_str()).context("no encoding_rs")?;
    let text = fs::read_to_string(Path::new(manifest).with_file_name("LICENSE-WHATWG"))?;
    Ok(format!("\nencoding_rs_bsd_3_clause: |\n  {}\n", text.trim().replace('\n', "\n  ")))
}

/// The one on PATH, or else one that is installed under the target directory.
fn tool() -> Result<PathBuf> {
    let tools = shell::target_directory().join("tools");
    let tool = shell::find_on_path(TOOL).unwrap_or(executable(&tools.join("bin"), TOOL));
    if !tool.exists() {
        // It runs for only a moment, so it is not worth optimising.
        must(
            command(&format!("cargo install --quiet --debug --locked {TOOL}@5.0.0 --root"))
                .arg(tools),
        )?;
    }
    Ok(tool)
}
