//! A crate's modules, found as the compiler finds them: by following `mod` from the crate's root.

use std::{
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The names of the modules from the crate's root down to this one. The root's is empty.
pub type ModulePath = Vec<String>;

pub struct Module {
    pub path: ModulePath,
    pub file: PathBuf,
    /// Its own items, without the modules inside it and without its tests.
    pub items: Vec<Vec<TokenTree>>,
    pub is_test: bool,
}

/// Every module of the crate, whatever `cfg` it is under.
pub fn modules(root: &Path) -> Vec<Module> {
    let top = Module { path: Vec::new(), file: root.into(), items: Vec::new(), is_test: false };
    with_children(top, read(root), root.parent().unwrap())
}

fn read(file: &Path) -> TokenStream {
    let text = fs::read_to_string(file).unwrap_or_else(|e| panic!("{}: {e}", file.display()));
    text.parse().unwrap_or_else(|e| panic!("{}: {e}", file.display()))
}

/// `folder` is where the files of the module's children are.
fn with_children(mut module: Module, tokens: TokenStream, folder: &Path) -> Vec<Module> {
    let mut found = Vec::new();
    for item in items(tokens) {
        let is_test = is_for_tests(&item);
        let (name, end) = match &item[..] {
            [.., keyword, name, end] if is_word(keyword, "mod") => (name, end),
            _ => {
                module.items.extend((!is_test).then_some(item));
                continue;
            }
        };
        let inner = folder.join(name.to_string());
        let (file, tokens) = match end {
            TokenTree::Group(body) => (module.file.clone(), body.stream()),
            _ => {
                let flat = inner.with_extension("rs");
                let file = if flat.exists() { flat } else { inner.join("mod.rs") };
                (file.clone(), read(&file))
            }
        };
        let path = [&module.path[..], &[name.to_string()]].concat();
        let child = Module { path, file, items: Vec::new(), is_test: is_test || module.is_test };
        found.extend(with_children(child, tokens, &inner));
    }
    found.push(module);
    found
}

/// Cuts tokens into items. Each ends at a semicolon, or at braces that no semicolon follows.
fn items(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let mut items = Vec::new();
    let mut item = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let is_body =
            matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        let goes_on = tokens.peek().is_some_and(|next| is_mark(next, ';'));
        let is_end = is_mark(&token, ';') || (is_body && !goes_on);
        item.push(token);
        if is_end || tokens.peek().is_none() {
            items.push(std::mem::take(&mut item));
        }
    }
    items
}

fn is_for_tests(item: &[TokenTree]) -> bool {
    item.windows(2).any(|pair| {
        let attribute = || pair[1].to_string().replace(' ', "");
        is_mark(&pair[0], '#') && ["[test]", "[cfg(test)]"].contains(&attribute().as_str())
    })
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(found) if found == word)
}

pub fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}
