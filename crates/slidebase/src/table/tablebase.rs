//! Finds or builds the table for any goal.

#[cfg(feature = "mmap")]
use std::path::Path;
use std::{
    fmt,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use crate::{
    puzzle::{Board, Size, Symmetry},
    support::thread_count,
    table::{BuildOptions, Error, Patterns, Result, Table},
};

const MOST_CELLS_BUILT_IN_MEMORY: usize = 10;

/// The tables for every size and goal, each found or built when a question first needs it.
///
/// It takes the first that serves the goal of: a table that was added; a file in its directory; the
/// built-in table; a table built in memory, up to 10 cells and for 4x4. Where there is none, its solvers
/// search. Share one among threads.
///
/// ```
/// use slidebase::{Board, Goal, Tablebase};
///
/// let tables = Tablebase::new();
/// let board: Board = "2 8 3/1 0 4/7 6 5".parse()?;
/// let solver = tables.solver(&Goal::Snail.board(board.size())?);
/// assert_eq!(solver.distance(&board)?, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Tablebase {
    held: boxcar::Vec<HeldTable>,
    /// So that two threads do not build the same table.
    loading: Mutex<()>,
    #[cfg(feature = "mmap")]
    directory: Option<PathBuf>,
    built_in: Option<&'static [u8]>,
    pub(crate) threads: Option<NonZeroUsize>,
}

/// One of a [`Tablebase`]'s tables.
#[derive(Debug)]
#[non_exhaustive]
pub struct HeldTable {
    /// The table.
    pub table: Table<HeldBytes>,
    /// Where it came from.
    pub origin: Origin,
}

/// The bytes of a [`HeldTable`], whatever keeps them.
pub struct HeldBytes(Box<dyn AsRef<[u8]> + Send + Sync>);

impl AsRef<[u8]> for HeldBytes {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

/// Where a [`HeldTable`] came from. It prints as the file's name, or in a few words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// A mapped file.
    File(PathBuf),
    /// [`Tablebase::add`].
    Added,
    /// [`Tablebase::with_built_in`].
    BuiltIn,
    /// A search of the tablebase's own.
    Memory,
}

impl Tablebase {
    /// A tablebase with no tables and no directory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks in this directory for the files that [`Table::file_names`] gives, and then for compact ones.
    #[cfg(feature = "mmap")]
    #[must_use]
    pub fn with_directory(self, directory: impl Into<PathBuf>) -> Self {
        Self { directory: Some(directory.into()), ..self }
    }

    /// Takes the file of a 3x3 table that is compiled into the program, as
    /// [`Table::from_trusted_bytes`] does.
    #[must_use]
    pub fn with_built_in(self, file: &'static [u8]) -> Self {
        Self { built_in: Some(file), ..self }
    }

    /// The most threads for its builds and its solvers; by default, one a core.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The most threads that it and its solvers use, which is never above 64.
    pub fn threads(&self) -> usize {
        thread_count(self.threads)
    }

    /// Adds a table. Of those that serve a goal, the first to be added or found is used.
    pub fn add(&self, table: Table<impl AsRef<[u8]> + Send + Sync + 'static>) -> &HeldTable {
        self.hold(table, Origin::Added)
    }

    /// Maps a table file, and adds it.
    ///
    /// # Errors
    /// [`Error::InFile`], around those of [`Table::open`].
    #[cfg(feature = "mmap")]
    pub fn open(&self, path: impl AsRef<Path>) -> Result<&HeldTable> {
        Ok(self.hold(open(path.as_ref())?, Origin::File(path.as_ref().into())))
    }

    fn hold(
        &self,
        table: Table<impl AsRef<[u8]> + Send + Sync + 'static>,
        origin: Origin,
    ) -> &HeldTable {
        let table = table.map_bytes(|bytes| HeldBytes(Box::new(bytes)));
        &self.held[self.held.push(HeldTable { table, origin })]
    }

    /// The table that answers for this goal. `None` where its size is searched without one.
    ///
    /// # Errors
    /// [`Error::InFile`], [`Error::MissingTable`] or [`Error::OutOfMemory`].
    pub fn table(&self, goal: &Board) -> Result<Option<&HeldTable>> {
        let size = goal.size();
        match self.find(
            goal,
            size.cells() <= MOST_CELLS_BUILT_IN_MEMORY || size == Size::FIFTEEN_PUZZLE,
        )? {
            None if size.has_full_table() => Err(Error::missing_table(goal)),
            found => Ok(found),
        }
    }

    /// [`table`](Self::table), but `None` in place of a missing file or of pattern tables built in
    /// memory. What it gives does not depend on what was asked before.
    ///
    /// # Errors
    /// [`Error::InFile`] or [`Error::OutOfMemory`].
    pub fn table_at_hand(&self, goal: &Board) -> Result<Option<&HeldTable>> {
        self.find(goal, goal.size().cells() <= MOST_CELLS_BUILT_IN_MEMORY)
    }

    pub(crate) fn held(&self, goal: &Board, takes_built: bool) -> Option<&HeldTable> {
        let mut all = (0..self.held.count()).filter_map(|index| self.held.get(index));
        all.find(|held| serves(&held.table, goal) && (takes_built || held.origin != Origin::Memory))
    }

    fn find(&self, goal: &Board, may_build: bool) -> Result<Option<&HeldTable>> {
        if let found @ Some(_) = self.held(goal, may_build) {
            return Ok(found);
        }
        let _loading = self.loading.lock().unwrap_or_else(PoisonError::into_inner);
        if let found @ Some(_) = self.held(goal, may_build) {
            return Ok(found);
        }
        #[cfg(feature = "mmap")]
        if let Some(directory) = self.directory.as_ref().filter(|_| goal.size().has_table()) {
            let names = [Table::file_names(goal), Table::compact_file_names(goal)].concat();
            for path in names.iter().map(|name| directory.join(name)).filter(|path| path.exists()) {
                let table = open(&path)?;
                if serves(&table, goal) {
                    return Ok(Some(self.hold(table, Origin::File(path))));
                }
            }
        }
        if let Some(file) = self.built_in.filter(|_| goal.size() == Size::EIGHT_PUZZLE)
            && let table = Table::from_trusted_bytes(file)?
            && serves(&table, goal)
        {
            return Ok(Some(self.hold(table, Origin::BuiltIn)));
        }
        let options = BuildOptions {
            patterns: Patterns::SixSixThree,
            threads: self.threads,
            ..BuildOptions::default()
        };
        may_build
            .then(|| Ok(self.hold(Table::build_with(goal, &options)?, Origin::Memory)))
            .transpose()
    }
}

impl Error {
    pub(crate) fn missing_table(goal: &Board) -> Self {
        Self::MissingTable {
            goal: *goal,
            bytes: Table::file_length(goal.size(), Patterns::default()),
        }
    }
}

fn serves<B: AsRef<[u8]>>(table: &Table<B>, goal: &Board) -> bool {
    Symmetry::between(goal, &table.trailer.goal).is_some()
}

#[cfg(feature = "mmap")]
fn open(path: &Path) -> Result<Table<super::Mapped>> {
    Table::open(path).map_err(|error| Error::InFile { path: path.into(), error: Box::new(error) })
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Added => f.write_str("added"),
            Self::BuiltIn => f.write_str("built in"),
            Self::Memory => f.write_str("built in memory"),
        }
    }
}

impl fmt::Debug for HeldBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeldBytes").finish_non_exhaustive()
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase").field("held", &self.held).finish_non_exhaustive()
    }
}
