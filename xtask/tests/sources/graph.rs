//! Which module of a crate depends on which. A name counts for the module that defines it, through
//! any number of re-exports. A method call names no module, so it is not seen.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use crate::{
    modules::{ModulePath, modules},
    names::Names,
};

/// One module's use of a name that another defines.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Dependency {
    pub user: ModulePath,
    pub definer: ModulePath,
    pub name: String,
}

/// What a path names.
enum Named {
    Module(ModulePath),
    /// An item of this module.
    Item(ModulePath, String),
}

/// A crate without its tests, which may import as they like.
pub struct Graph {
    pub files: BTreeMap<ModulePath, PathBuf>,
    names: BTreeMap<ModulePath, Names>,
}

impl Graph {
    pub fn of(root: &Path) -> Self {
        let mut graph = Self { files: BTreeMap::new(), names: BTreeMap::new() };
        for module in modules(root).into_iter().filter(|module| !module.is_test) {
            graph.names.insert(module.path.clone(), Names::of(&module));
            graph.files.insert(module.path, module.file);
        }
        graph
    }

    /// Those between different files.
    pub fn dependencies(&self) -> BTreeSet<Dependency> {
        let mut found = BTreeSet::new();
        for (user, names) in &self.names {
            for path in &names.mentions {
                if let Some(Named::Item(definer, name)) = self.resolve(user, path, &[])
                    && self.files[&definer] != self.files[user]
                {
                    found.insert(Dependency { user: user.clone(), definer, name });
                }
            }
        }
        found
    }

    /// `None` for a name from another crate, or a variable. `open` has the look-ups that are under way.
    fn resolve(
        &self,
        from: &ModulePath,
        path: &[String],
        open: &[(&ModulePath, &str)],
    ) -> Option<Named> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => module.clear(),
                "self" => {}
                "super" => drop(module.pop()),
                _ => {
                    let is_last = index + 1 == path.len();
                    match self.look_up(&module, name, is_last, open) {
                        Some(Named::Module(inner)) => module = inner,
                        // A macro may have defined it.
                        None if index > 0 => return Some(Named::Item(module, name.clone())),
                        found => return found,
                    }
                }
            }
        }
        Some(Named::Module(module))
    }

    fn look_up(
        &self,
        module: &ModulePath,
        name: &str,
        is_last: bool,
        open: &[(&ModulePath, &str)],
    ) -> Option<Named> {
        let child = [&module[..], &[name.into()]].concat();
        let child = self.names.contains_key(&child).then_some(Named::Module(child));
        // A function may share its name with a module, but it can only end a path.
        if child.is_some() && !is_last {
            return child;
        }
        // As in `use anyhow::anyhow`, an import does not explain itself.
        if open.contains(&(module, name)) {
            return child;
        }
        let open = [open, &[(module, name)]].concat();
        let names = &self.names[module];
        if names.defined.iter().any(|defined| defined == name) {
            return Some(Named::Item(module.clone(), name.into()));
        }
        if let Some(import) = names.imports.iter().find(|import| import.name == name) {
            return self.resolve(module, &import.path, &open);
        }
        let mut globs = names.imports.iter().filter(|import| import.name == "*");
        child.or_else(|| {
            globs.find_map(|glob| match self.resolve(module, &glob.path, &open)? {
                Named::Module(other) => self.look_up(&other, name, is_last, &open),
                Named::Item(..) => None,
            })
        })
    }
}
