//! All that a release offers for the machine that builds it: the archive, the packages and the page.

use std::{fmt::Write, fs, path::Path, process::Command};

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::{
    licences, packages,
    shell::{self, command, copy, executable, files, root, run as must},
};

/// Files and folders, which keep their paths so that the manual's links and examples hold.
const SHIPPED: [&str; 15] = [
    "README.md",
    "CHANGELOG.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "docs",
    "crates/slidebase/README.md",
    "crates/ffi/include",
    "crates/ffi/examples/solve.c",
    "data/3x3.sbt",
    "data/3x3-compact.sbt",
    "data/vectors.tsv",
    "data/readers/c",
    "data/readers/js",
    "data/readers/python",
    "data/page",
];
const SHELLS: [(&str, &str); 4] =
    [("bash", "{}.bash"), ("zsh", "_{}"), ("fish", "{}.fish"), ("powershell", "{}.ps1")];

pub fn run() -> Result<()> {
    let target = shell::output(&mut command("rustc --print host-tuple"))?.trim().to_owned();
    let mut build = command(&format!(
        "cargo build --quiet --release --locked --package slidebase-cli --target {target}"
    ));
    if target.contains("linux") {
        // With no loader and no relocations to wait for, a query starts faster than /bin/true.
        build.env("RUSTFLAGS", "-C target-feature=+crt-static -C relocation-model=static");
    }
    must(&mut build)?;
    let built = shell::target_directory().join(&target).join("release");

    let version = env!("CARGO_PKG_VERSION");
    let name = format!("slidebase-{version}-{target}");
    let dist = shell::scratch("dist")?;
    let folder = dist.join(&name);
    copy(&packages::c_library()?, &folder)?;
    // The commands have every crate that the C library has, so their list serves for both.
    licences::write("cli", &[], &folder)?;
    let mut offered = Vec::new();
    // Building the npm package also builds the page's engine.
    for package in packages::python()?.into_iter().chain([packages::npm()?]) {
        let file = package.file_name().unwrap_or_default().display().to_string();
        copy(&package, &folder.join("packages").join(&file))?;
        copy(&package, &dist.join(&file))?;
        offered.push(file);
    }
    for path in SHIPPED {
        copy(&root().join(path), &folder.join(path))?;
    }
    fs::remove_dir_all(folder.join("data/page/tests"))?;
    fs::create_dir(folder.join("completions"))?;
    for (program, option) in [("gen", "--completions"), ("query", "completions")] {
        let binary = executable(&built, program);
        copy(&binary, &executable(&folder.join("bin"), program))?;
        for (shell, file) in SHELLS {
            let script = shell::output(Command::new(&binary).args([option, shell]))?;
            fs::write(folder.join("completions").join(file.replace("{}", program)), script)?;
        }
    }
    // With no `--package`, the features are the workspace's, so the tests' build serves.
    must(command("cargo run --quiet --locked --example man").arg(folder.join("man/man1")))?;
    write_sums(&folder, &files(&folder, "")?)?;

    let archive = format!("{name}.tar.gz");
    must(command("tar -czf").arg(&archive).arg(&name).current_dir(&dist))?;
    let page = format!("slidebase-{version}-page.tar.gz");
    must(
        command("tar -czf")
            .args([&page, "-C", &name, "data", "LICENSE-APACHE", "LICENSE-MIT"])
            .current_dir(&dist),
    )?;
    println!("{}", dist.join(&archive).display());
    offered.extend([archive, page]);
    write_sums(&dist, &offered)
}

/// As `sha256sum --check` reads them.
fn write_sums(folder: &Path, names: &[String]) -> Result<()> {
    let mut sums = String::new();
    for name in names {
        Sha256::digest(fs::read(folder.join(name))?)
            .iter()
            .try_for_each(|byte| write!(sums, "{byte:02x}"))?;
        writeln!(sums, "  {name}")?;
    }
    Ok(fs::write(folder.join("SHA256SUMS"), sums)?)
}
