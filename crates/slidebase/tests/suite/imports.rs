//! Each folder of the library uses only those before it.

use std::{
    fs,
    path::{Path, PathBuf},
};

const FOLDERS: [&str; 6] = ["support", "puzzle", "table", "search", "solver", "text"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(sources(&path));
        } else if !path.ends_with("tests.rs") {
            found.push(path);
        }
    }
    found
}

/// The first name of each path that starts with `crate::`, outside comments and tests.
fn imported(source: &str) -> Vec<String> {
    let code = source.split("#[test]").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut depth = 0;
        let mut name = String::new();
        let mut is_first = true;
        for c in path.chars().filter(|c| !c.is_whitespace()) {
            if is_first && (c.is_alphanumeric() || c == '_') {
                name.push(c);
                continue;
            }
            names.extend((!name.is_empty()).then(|| std::mem::take(&mut name)));
            depth += i32::from(c == '{') - i32::from(c == '}');
            is_first = depth == 1 && "{,".contains(c);
            if depth == 0 {
                break;
            }
        }
    }
    names
}

#[test]
fn imports_run_one_way() {
    assert_eq!(imported("use crate::{a::{B, C}, d::E}; crate::F::g();"), ["a", "d", "F"]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (index, folder) in FOLDERS.iter().enumerate() {
        for path in sources(&root.join(folder)) {
            for name in imported(&fs::read_to_string(&path).unwrap()) {
                assert!(FOLDERS[..=index].contains(&&*name), "{} uses {name}", path.display());
            }
        }
    }
}
