//! Imports run one way: between the files of every crate, and between the library's folders.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    path::Path,
};

use crate::{
    graph::Graph,
    workspace::{crate_roots, example, root},
};

/// Each of the library's modules may use only those before it.
const ORDER: [&str; 8] = ["support", "puzzle", "table", "search", "plan", "solver", "text", "raw"];

/// For each file, the files that it uses, each with a name that it takes from there.
type Uses<'g> = BTreeMap<&'g Path, BTreeMap<&'g Path, String>>;

/// The shortest way from a file back to itself, as the files on it.
fn circle_through<'g>(uses: &Uses<'g>, start: &'g Path) -> Option<Vec<&'g Path>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for &next in uses.get(way.last()?).into_iter().flat_map(BTreeMap::keys) {
            if next == start {
                return Some(way);
            }
            if seen.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

/// A line for each circle, such as `a.rs uses B of b.rs, which uses A of a.rs`.
fn circles(crate_root: &Path, shown_from: &Path) -> BTreeSet<String> {
    let graph = Graph::of(crate_root);
    let file = |module: &_| graph.files[module].strip_prefix(shown_from).unwrap();
    let mut uses = Uses::new();
    for found in graph.dependencies() {
        uses.entry(file(&found.user)).or_default().insert(file(&found.definer), found.name);
    }
    let describe = |mut circle: Vec<&Path>| {
        // A circle reads the same, whichever of its files it was found from.
        let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap();
        circle.rotate_left(first);
        circle.push(circle[0]);
        let step =
            |pair: &[&Path]| format!("uses {} of {}", uses[pair[0]][pair[1]], pair[1].display());
        let steps = Vec::from_iter(circle.windows(2).map(step));
        format!("{} {}", circle[0].display(), steps.join(", which "))
    };
    uses.keys().filter_map(|start| circle_through(&uses, start)).map(describe).collect()
}

/// A line for each use of a later module, and for each module that has no place in the order.
fn out_of_order(crate_root: &Path, order: &[&str]) -> BTreeSet<String> {
    let graph = Graph::of(crate_root);
    let place = |module: &[String]| {
        order.iter().position(|name| module.first().is_some_and(|top| top == name))
    };
    let mut faults = BTreeSet::new();
    for module in graph.files.keys().filter(|module| module.len() == 1 && place(module).is_none()) {
        faults.insert(format!("{} has no place in the order", module[0]));
    }
    for found in graph.dependencies() {
        if place(&found.definer) > place(&found.user) {
            let (user, definer) = (found.user.join("::"), found.definer.join("::"));
            faults.insert(format!("{user} uses {definer}::{}", found.name));
        }
    }
    faults
}

#[test]
fn no_crate_has_a_circle_of_files() {
    let found = Vec::from_iter(crate_roots().iter().flat_map(|first| circles(first, root())));
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_librarys_modules_use_only_those_before_them() {
    let found = out_of_order(&root().join("crates/slidebase/src/lib.rs"), &ORDER);
    assert!(found.is_empty(), "{found:#?}");
}

/// A crate where `low/a.rs` is used by `low/b.rs` and by `high.rs`, and has this text too.
fn with_text_in_a(text: &str) -> tempfile::TempDir {
    example(&[
        ("lib.rs", "mod high; mod low; pub use high::High;"),
        ("high.rs", "pub struct High(crate::low::A);"),
        ("low/mod.rs", "mod a; mod b; pub use a::*; pub(crate) use b::{B as Renamed, b};"),
        ("low/a.rs", &format!("pub struct A; {text}")),
        ("low/b.rs", "use super::A; pub struct B(A); pub fn b() {}"),
    ])
}

#[test]
fn a_circle_is_found_however_it_is_spelled() {
    for (text, name) in [
        ("use super::b::B;", "B"),
        ("use crate::{low::{Renamed as R}};", "B"),
        ("use super::b;", "b"),
        ("use super::*; fn f(_: Renamed) {}", "B"),
        ("use crate::low::{self}; fn f() { assert!(low::Renamed::g()); }", "B"),
        ("fn f() { use super::b::B; }", "B"),
        ("#[test] fn t() {} mod inner { type T = super::super::Renamed; }", "B"),
    ] {
        let folder = with_text_in_a(text);
        let expected = format!("low/a.rs uses {name} of low/b.rs, which uses A of low/a.rs");
        assert_eq!(circles(&folder.path().join("lib.rs"), folder.path()), [expected].into());
    }
}

#[test]
fn comments_tests_and_re_exports_make_no_circle() {
    let folder = with_text_in_a(
        "use anyhow::anyhow; /** [`super::Renamed`] */ fn f() { \"super::b()\"; }
        #[test] fn t() { super::b(); } #[cfg(test)] mod tests { use crate::High; }",
    );
    let crate_root = folder.path().join("lib.rs");
    assert_eq!(circles(&crate_root, folder.path()), [].into());
    assert_eq!(out_of_order(&crate_root, &["low", "high"]), [].into());
}

#[test]
fn a_use_of_a_later_module_is_found() {
    let folder = with_text_in_a("use crate::High;");
    let found = |order| Vec::from_iter(out_of_order(&folder.path().join("lib.rs"), order));
    assert_eq!(found(&["low", "high"]), ["low::a uses high::High"]);
    assert!(found(&["low"]).contains(&"high has no place in the order".into()));
}
