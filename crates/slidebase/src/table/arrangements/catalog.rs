//! What a file of arrangement tables holds.

use crate::puzzle::{Classes, Rules, Symmetry};

/// So many arrangements are searched out in passing, and so many by `gen`.
pub(crate) const MOST_IN_MEMORY: u64 = 1 << 22;
pub(crate) const MOST_IN_FILE: u64 = 1 << 29;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Catalog {
    pub rules: Rules,
    /// The table of the rules' own goal, or those of coarser ones.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub goal: Classes,
    pub greatest_distance: u32,
}

impl Catalog {
    pub fn entry_count(&self) -> u64 {
        self.parts.iter().map(|part| part.goal.arrangements()).sum()
    }

    /// Whether it has the distances themselves, and not only lower bounds.
    pub fn is_exact(&self) -> bool {
        matches!(&self.parts[..], [part] if &part.goal == self.rules.classes())
    }

    /// The numbers on the tiles do not matter. Lower bounds also serve the goal's mirror images.
    pub fn serves(&self, rules: &Rules) -> bool {
        if !self.rules.moves_like(rules) {
            return false;
        }
        let own = self.rules.classes();
        let wanted = rules.classes();
        let is_image = |symmetry: Symmetry| {
            wanted.refines(own, symmetry) && own.refines(wanted, symmetry.inverse())
        };
        own == wanted || (!self.is_exact() && Symmetry::all().any(is_image))
    }
}
