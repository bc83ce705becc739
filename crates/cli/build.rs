//! Trims what a process loads.

use std::{env, path::Path, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    link_unwinder_statically();
}

/// Loading `libgcc_s.so` takes longer than answering a board. Where the linker has the same code as
/// an archive, use that.
fn link_unwinder_statically() {
    let target = env::var("TARGET").unwrap_or_default();
    let is_native =
        env::var("HOST").is_ok_and(|host| host == target) && env::var_os("RUSTC_LINKER").is_none();
    let has_archive = || {
        let found = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
        found.is_ok_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_file())
    };
    if is_native && target.ends_with("-linux-gnu") && has_archive() {
        println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
    }
}
