//! Builds the C library, the wheel, the npm package and the page's engine.

use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::{
    licences,
    shell::{self, command, copy, root, run as must},
};

/// The page downloads the module before it can answer, so growth must be a choice.
const MOST_WASM_BYTES: u64 = 820_000;
const LINUX_TOOLS: &str = "auditwheel ziglang>=0.15,<0.16";

pub fn only_file(folder: &Path, ending: &str) -> Result<PathBuf> {
    let mut paths = fs::read_dir(folder)?.filter_map(|entry| Some(entry.ok()?.path()));
    paths
        .find(|path| path.extension().is_some_and(|found| found == ending))
        .with_context(|| format!("no .{ending} was built"))
}

/// A folder with `include` and `lib`.
pub fn c_library() -> Result<PathBuf> {
    must(&mut command("cargo build --quiet --locked --profile binding --package slidebase-ffi"))?;
    let built = shell::target_directory().join("binding");
    let folder = shell::scratch("packages/c")?;
    copy(&root().join("crates/ffi/include"), &folder.join("include"))?;
    let shared = format!("{}slidebase_ffi{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX);
    let archives: &[&str] = if cfg!(windows) {
        &["slidebase_ffi.lib", "slidebase_ffi.dll.lib"]
    } else {
        &["libslidebase_ffi.a"]
    };
    for name in archives.iter().chain([&shared.as_str()]) {
        copy(&built.join(name), &folder.join("lib").join(name))?;
    }
    licences::write("ffi", &[], &folder)?;
    let description = fs::read_to_string(root().join("crates/ffi/slidebase.pc.in"))?;
    fs::create_dir(folder.join("lib/pkgconfig"))?;
    fs::write(
        folder.join("lib/pkgconfig/slidebase.pc"),
        description.replace("@VERSION@", env!("CARGO_PKG_VERSION")),
    )?;
    Ok(folder)
}

/// The wheel and the source distribution.
///
/// On Linux, zig links the wheel against glibc 2.17, which old clusters have, whatever this machine has.
pub fn python() -> Result<[PathBuf; 2]> {
    let folder = shell::scratch("packages/python")?;
    let sources = root().join("crates/python");
    // The tools outlast one build, since cargo builds everything again for a linker that has changed.
    let venv = shell::target_directory().join("tools/venv");
    let programs = venv.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let path = path_with(programs.clone())?;
    let tool = |name: &str, words: &str| {
        let mut command = Command::new(programs.join(name));
        command.args(words.split_whitespace()).current_dir(&sources).env("PATH", &path);
        command
    };
    let is_linux = cfg!(target_os = "linux");
    let (tools, options) =
        if is_linux { (LINUX_TOOLS, "--zig --compatibility manylinux2014") } else { ("", "") };
    must(command("python3 -m venv").arg(&venv))?;
    must(&mut tool(
        "pip",
        &format!("install --quiet --disable-pip-version-check maturin>=1.12,<2 {tools}"),
    ))?;
    licences::write("python", &["--features", "extension"], &sources)?;
    shell::output(tool("maturin", "sdist --out").arg(&folder))?;
    shell::output(
        tool("maturin", &format!("build --quiet --locked {options} --out")).arg(&folder),
    )?;
    let wheel = only_file(&folder, "whl")?;
    if is_linux {
        let report = shell::output(tool("auditwheel", "show").arg(&wheel))?;
        let tag = report.split('"').nth(1).unwrap_or_default();
        let is_tagged = tag.starts_with("manylinux_2_17_") && wheel.to_string_lossy().contains(tag);
        ensure!(
            is_tagged,
            "auditwheel does not find {} fit for manylinux2014: {report}",
            wheel.display()
        );
    }
    Ok([wheel, only_file(&folder, "gz")?])
}

/// PATH, with this folder first.
fn path_with(first: PathBuf) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([first].into_iter().chain(env::split_paths(&path)))?)
}

/// Puts the WebAssembly module and its wrapper where the page looks for them, and gives that folder.
///
/// `$WASM_TOOLCHAIN` may name the `bin` of another toolchain, for a machine whose own lacks the target.
pub fn engine() -> Result<PathBuf> {
    let target = shell::target_directory().join("wasm");
    let mut build = command(
        "cargo rustc --quiet --locked --release --package slidebase-ffi --crate-type cdylib --target wasm32-unknown-unknown --target-dir",
    );
    if let Some(toolchain) = env::var_os("WASM_TOOLCHAIN") {
        build.env("PATH", path_with(toolchain.into())?);
    }
    // A page must download it, so it is built for size. Inlining the least functions wins back its speed.
    build.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z");
    must(build.arg(&target).args([
        "--",
        "-Clink-arg=--compress-relocations",
        "-Cllvm-args=-inline-threshold=20",
    ]))
    .context("to get the target, run: rustup target add wasm32-unknown-unknown")?;
    let module = target.join("wasm32-unknown-unknown/release/slidebase_ffi.wasm");
    let folder = root().join("data/page/engine");
    ensure!(
        module.metadata()?.len() < MOST_WASM_BYTES,
        "the module has {} bytes",
        module.metadata()?.len()
    );
    copy(&module, &folder.join("slidebase.wasm"))?;
    let source = fs::read_to_string(root().join("crates/ffi/js/slidebase.mjs"))?;
    let filled = format!(
        "WASM_IN_BASE64 = /** @type {{string}} */ (\"{}\")",
        BASE64_STANDARD.encode(fs::read(module)?)
    );
    fs::write(folder.join("slidebase.mjs"), source.replace("WASM_IN_BASE64 = \"\"", &filled))?;
    Ok(folder)
}

/// The npm package's tarball.
pub fn npm() -> Result<PathBuf> {
    let folder = shell::scratch("packages/npm")?;
    let tools = root().join("data");
    let engine = engine()?;
    licences::write("ffi", &[], &engine)?;
    copy(&engine, &folder)?;
    for (from, to) in [
        ("crates/ffi/js/package.json", "package.json"),
        ("docs/javascript.md", "README.md"),
        ("LICENSE-MIT", "LICENSE-MIT"),
        ("LICENSE-APACHE", "LICENSE-APACHE"),
    ] {
        copy(&root().join(from), &folder.join(to))?;
    }
    must(command("npm ci --silent --no-audit --no-fund").current_dir(&tools))?;
    let mut types = command(
        "npx tsc --allowJs --declaration --emitDeclarationOnly --strict --target es2022 --module nodenext",
    );
    must(types.arg(folder.join("slidebase.mjs")).current_dir(&tools))?;
    copy(&folder.join("slidebase.d.mts"), &folder.join("slidebase.d.cts"))?;
    let mut for_require = command("npx esbuild --format=cjs --platform=node --log-level=warning");
    let converted =
        shell::output(for_require.arg(folder.join("slidebase.mjs")).current_dir(&tools))?;
    fs::write(folder.join("slidebase.cjs"), converted)?;
    shell::output(command("npm pack --silent").current_dir(&folder))?;
    only_file(&folder, "tgz")
}

pub fn serve_page(port: u16) -> Result<()> {
    engine()?;
    println!("The page is at http://127.0.0.1:{port}/page/");
    must(&mut command(&format!("python3 -m http.server --bind 127.0.0.1 --directory data {port}")))
}

pub fn header(check: bool) -> Result<()> {
    let fresh = shell::output(&mut command(
        "cargo run --quiet --locked --package slidebase-ffi --features header --example header",
    ))?;
    shell::refresh(
        "crates/ffi/include/slidebase_ffi.h",
        fresh.as_bytes(),
        check.then_some("header"),
    )
}
