//! Runs the manual's `console` blocks. A page's blocks share a folder that holds `data/3x3.sbt`, and a
//! line `...` stands for any lines.

#![cfg(unix)]

use std::{fs, path::Path};

use crate::support::*;

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected {
        [] => found.is_empty(),
        ["...", rest @ ..] => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        [line, rest @ ..] => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

#[test]
fn the_manuals_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["docs", "docs/recipes"].map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let pages = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root.join("README.md")])
    {
        let sandbox = Sandbox::new();
        let text = fs::read_to_string(&page).unwrap();
        sandbox.shell("mkdir data; gen -o data/3x3.sbt").ok();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.trim_end().lines().collect();
            let ran = sandbox.shell(&format!("exec 2>&1; {}", lines[0]));
            let found: Vec<&str> = ran.stdout.trim_end().lines().collect();
            assert!(
                matches(&lines[1..], &found),
                "{}: $ {}\n{}",
                page.display(),
                lines[0],
                ran.stdout
            );
            examples += 1;
        }
    }
    assert!(examples > 20);
}

#[test]
fn the_readmes_picture_is_fresh() {
    let committed =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/solution.svg"))
            .unwrap();
    assert!(
        run("query show 234150768 --svg -").ok() == committed,
        "run: query show 234150768 --svg docs/solution.svg"
    );
}
