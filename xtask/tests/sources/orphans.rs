//! Every Rust file is a part of some crate. Any other would never be compiled, and nothing would say so.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use crate::{
    modules::modules,
    workspace::{crate_roots, example, root},
};

/// These hold what tools have built or installed.
const NOT_SOURCE: [&str; 3] = [".git", "node_modules", "target"];

fn rust_files(folder: &Path) -> BTreeSet<PathBuf> {
    let mut found = BTreeSet::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !NOT_SOURCE.iter().any(|name| path.ends_with(name)) {
            found.extend(rust_files(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            found.insert(path);
        }
    }
    found
}

fn orphans(folder: &Path, crate_roots: &[PathBuf]) -> Vec<PathBuf> {
    let included = crate_roots.iter().flat_map(|root| modules(root)).map(|module| module.file);
    rust_files(folder).difference(&included.collect()).cloned().collect()
}

#[test]
fn every_file_is_in_a_module() {
    let roots = crate_roots();
    let found = ["crates", "data", "docs", "xtask"].map(|name| orphans(&root().join(name), &roots));
    let found = found.concat();
    assert!(found.is_empty(), "no module includes {found:#?}");
}

#[test]
fn a_file_that_no_module_includes_is_found() {
    let folder = example(&[
        ("lib.rs", "pub mod a; mod inline { mod deep; } // mod commented;"),
        ("a/mod.rs", "#[cfg(test)] mod tests; const TEXT: &str = \"mod quoted;\";"),
        ("a/tests.rs", ""),
        ("a/quoted.rs", "mod below;"),
        ("a/quoted/below.rs", ""),
        ("commented.rs", ""),
        ("inline/deep.rs", ""),
    ]);
    let path = |name| folder.path().join(name);
    let expected = ["a/quoted/below.rs", "a/quoted.rs", "commented.rs"].map(path);
    assert_eq!(orphans(folder.path(), &[path("lib.rs")]), expected);
}
