//! The names that a module defines, imports and mentions.

use proc_macro2::{Delimiter, TokenTree};

use crate::modules::{Module, is_mark, is_word};

const DEFINING_WORDS: [&str; 8] =
    ["const", "enum", "fn", "static", "struct", "trait", "type", "union"];

/// One name that a `use` brings in.
pub struct Import {
    /// The name that it has here, or `*`.
    pub name: String,
    pub path: Vec<String>,
}

#[derive(Default)]
pub struct Names {
    pub defined: Vec<String>,
    pub imports: Vec<Import>,
    /// The paths that the module depends on. To export a name again is not to depend on it.
    pub mentions: Vec<Vec<String>>,
}

impl Names {
    pub fn of(module: &Module) -> Self {
        let mut names = Self::default();
        for item in &module.items {
            let definitions = item
                .windows(2)
                .filter(|pair| DEFINING_WORDS.iter().any(|word| is_word(&pair[0], word)));
            names.defined.extend(definitions.map(|pair| pair[1].to_string()));
            names.read(item);
        }
        names
    }

    fn read(&mut self, tokens: &[TokenTree]) {
        let mut is_public = false;
        let mut rest = tokens;
        while let [token, after @ ..] = rest {
            rest = after;
            match token {
                TokenTree::Group(group) => self.read(&Vec::from_iter(group.stream())),
                // A field or a method is no name of a module's.
                TokenTree::Punct(_) if is_mark(token, '.') => match after {
                    [TokenTree::Ident(_), later @ ..] => rest = later,
                    [next, later @ ..] if is_mark(next, '.') => rest = later,
                    _ => {}
                },
                TokenTree::Ident(word) if word == "pub" => is_public = true,
                // `use<…>` in a return type imports nothing.
                TokenTree::Ident(word) if word == "use" && !is_mark(&after[0], '<') => {
                    let end = after.iter().position(|token| is_mark(token, ';')).unwrap();
                    let imports = imports(&after[..end], Vec::new());
                    if !is_public {
                        self.mentions.extend(imports.iter().map(|import| import.path.clone()));
                    }
                    self.imports.extend(imports);
                    rest = &after[end..];
                }
                TokenTree::Ident(first) => {
                    let mut path = vec![first.to_string()];
                    while let [colon, second, TokenTree::Ident(next), later @ ..] = rest
                        && is_mark(colon, ':')
                        && is_mark(second, ':')
                    {
                        path.push(next.to_string());
                        rest = later;
                    }
                    self.mentions.push(path);
                }
                _ => {}
            }
        }
    }
}

/// Flattens a tree such as `a::{self, b as c, d::*}`, below `path`.
fn imports(tree: &[TokenTree], mut path: Vec<String>) -> Vec<Import> {
    let mut tokens = tree.iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let inside = Vec::from_iter(group.stream());
                let branches = inside.split(|token| is_mark(token, ','));
                let branches = branches.filter(|branch| !branch.is_empty());
                return branches.flat_map(|branch| imports(branch, path.clone())).collect();
            }
            _ if is_mark(token, '*') => return vec![Import { name: "*".into(), path }],
            _ if is_word(token, "as") => {
                return vec![Import { name: tokens.next().unwrap().to_string(), path }];
            }
            TokenTree::Ident(word) if word != "self" => path.push(word.to_string()),
            _ => {}
        }
    }
    vec![Import { name: path.last().unwrap().clone(), path }]
}
