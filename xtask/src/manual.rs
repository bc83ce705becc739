//! The manual's examples in C and JavaScript.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use crate::shell::root;

/// Writes a page's first example in this language to a file, and gives what its comments say it prints.
pub fn example(page: &str, language: &str, path: &Path) -> Result<String> {
    let text = fs::read_to_string(root().join("docs").join(page))?;
    let code =
        text.split_once(&format!("```{language}\n")).and_then(|(_, rest)| rest.split("```").next());
    let code = code.with_context(|| format!("{page} has no {language} example"))?;
    fs::write(path, code)?;
    Ok(code.lines().filter_map(|line| Some(format!("{}\n", line.split_once("; // ")?.1))).collect())
}
