//! Keeps the tables that were added, opened or built. The plan says which to look for.

#[cfg(feature = "mmap")]
use std::path::Path;
use std::{
    fmt,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError, TryLockError},
    thread,
    time::Duration,
};

use super::{
    Result, file::Table, kind::Kind, patterns::Builder, recipe::Recipe, trailer::Layout,
    watched::Watched,
};
use crate::{
    puzzle::{Rules, Size},
    support::{Cancel, thread_count},
};

/// Goals with alike tiles have no end. Once their tables take this much, further ones are searched without.
const MOST_BYTES_BUILT: usize = 1 << 30;

/// The tables for every size and goal, each found or built when a question first needs it.
///
/// It takes the first that serves the goal of: a table that was added; a file in its directory; the
/// built-in table; a table built in memory, up to 10 cells, for 4x4, and for rules with up to 2^22
/// arrangements. Where there is none, its solvers search. Share one among threads.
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
    /// One thread at a time opens a table, and one builds, so that a long build holds up no other question.
    opening: Mutex<()>,
    /// It keeps the builds that were stopped.
    building: Mutex<Vec<Builder>>,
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

    /// Looks in this directory for the files that `gen` writes there.
    #[cfg(feature = "mmap")]
    #[must_use]
    pub fn with_directory(self, directory: impl Into<PathBuf>) -> Self {
        Self { directory: Some(directory.into()), ..self }
    }

    /// The directory where `gen` keeps tables: `$SLIDEBASE_DIR`, else `slidebase` in the platform's data
    /// directory. This is the library's only look at the environment.
    #[cfg(feature = "directory")]
    pub fn usual_directory() -> Option<PathBuf> {
        use etcetera::BaseStrategy;
        match std::env::var_os("SLIDEBASE_DIR") {
            Some(directory) if !directory.is_empty() => Some(directory.into()),
            _ => Some(
                etcetera::base_strategy::choose_native_strategy()
                    .ok()?
                    .data_dir()
                    .join("slidebase"),
            ),
        }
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

    /// Whether it holds a table with the same goal, kind and checksum, so that adding this one would
    /// only take memory.
    pub fn holds(&self, table: &Table<impl AsRef<[u8]>>) -> bool {
        self.all().any(|held| held.origin != Origin::Memory && held.table.trailer == table.trailer)
    }

    /// Maps a table file, and adds it.
    ///
    /// # Errors
    /// Those of [`Table::open`].
    #[cfg(feature = "mmap")]
    pub fn open(&self, path: impl AsRef<Path>) -> Result<&HeldTable> {
        Ok(self.hold(Table::open(&path)?, Origin::File(path.as_ref().into())))
    }

    fn hold(
        &self,
        table: Table<impl AsRef<[u8]> + Send + Sync + 'static>,
        origin: Origin,
    ) -> &HeldTable {
        let table = table.map_bytes(|bytes| HeldBytes(Box::new(bytes)));
        &self.held[self.held.push(HeldTable { table, origin })]
    }

    fn all(&self) -> impl Iterator<Item = &HeldTable> {
        (0..self.held.count()).filter_map(|index| self.held.get(index))
    }

    /// The path of a table file that has been written into since it was opened. It takes no lock and
    /// allocates nothing, so a handler of `SIGBUS` may call it.
    pub fn changed_file(&self) -> Option<&std::path::Path> {
        let mut files = self.all().filter_map(|held| held.table.file.as_deref());
        files.find(|file| file.has_changed()).map(|file| file.path.as_path())
    }

    /// Fails where a file that boards of this size may be answered from has changed since it was opened.
    pub(crate) fn check_files(&self, size: Size) -> Result<()> {
        let tables = self.all().map(|held| &held.table);
        let of_size = tables.filter(|table| table.trailer.goal.size().cells() == size.cells());
        of_size.filter_map(|table| table.file.as_deref()).try_for_each(Watched::check)
    }

    /// The oldest table that it holds for these rules, ready to be asked. Those that it built itself
    /// count only where the caller `takes_built`.
    pub(crate) fn serving(
        &self,
        rules: &Rules,
        takes_built: bool,
    ) -> Option<(&HeldTable, Kind<'_>)> {
        let mut taken = self.all().filter(|held| takes_built || held.origin != Origin::Memory);
        taken.find_map(|held| Some((held, held.table.kind_for(rules)?)))
    }

    /// The first table for these rules that it did not build itself: one that it holds, a file of
    /// one of these recipes, or the built-in table.
    pub(crate) fn find(&self, rules: &Rules, files: &[Recipe]) -> Result<Option<&HeldTable>> {
        let _turn = self.opening.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((held, _)) = self.serving(rules, false) {
            return Ok(Some(held));
        }
        let names = files.iter().flat_map(|recipe| recipe.file_names(rules));
        if let found @ Some(_) = self.open_strongest(rules, names)? {
            return Ok(found);
        }
        if let Some(file) = self.built_in.filter(|_| rules.size() == Size::EIGHT_PUZZLE)
            && let table = Table::from_trusted_bytes(file)?
            && table.serves(rules)
        {
            return Ok(Some(self.hold(table, Origin::BuiltIn)));
        }
        Ok(None)
    }

    #[cfg(feature = "mmap")]
    fn open_strongest(
        &self,
        rules: &Rules,
        names: impl Iterator<Item = String>,
    ) -> Result<Option<&HeldTable>> {
        let Some(directory) = &self.directory else { return Ok(None) };
        // Earlier releases gave weaker pattern tables the strongest one's name, so the look goes on
        // past such a file.
        let mut found = Vec::new();
        for path in names.map(|name| directory.join(name)).filter(|path| path.exists()) {
            let table = Table::open(&path)?;
            if table.serves(rules) {
                let weaker = table.patterns().and_then(|patterns| patterns.if_weaker(&rules.goal));
                found.push((table, path));
                if weaker.is_none() {
                    break;
                }
            }
        }
        // Of two pattern tables, the longer is the stronger.
        let strongest = found.into_iter().max_by_key(|(table, _)| table.entry_count());
        Ok(strongest.map(|(table, path)| self.hold(table, Origin::File(path))))
    }

    #[cfg(not(feature = "mmap"))]
    fn open_strongest(
        &self,
        _: &Rules,
        _: impl Iterator<Item = String>,
    ) -> Result<Option<&HeldTable>> {
        Ok(None)
    }

    /// Builds a table in memory, unless another question has meanwhile. `None` where there is no room.
    pub(crate) fn build(
        &self,
        rules: &Rules,
        recipe: Recipe,
        cancel: &Cancel,
    ) -> Result<Option<&HeldTable>> {
        let mut unfinished = self.turn_to_build(cancel)?;
        if let Some((held, _)) = self.serving(rules, true) {
            return Ok(Some(held));
        }
        let is_one_of_few = matches!(recipe, Recipe::Full | Recipe::Patterns(_));
        if !is_one_of_few && self.arrangements_built() > MOST_BYTES_BUILT {
            return Ok(None);
        }
        let table = recipe.build(rules, &mut unfinished, cancel)?;
        Ok(Some(self.hold(table, Origin::Memory)))
    }

    /// Waits for another question's build, as long as this one's limits allow.
    fn turn_to_build(&self, cancel: &Cancel) -> Result<MutexGuard<'_, Vec<Builder>>> {
        loop {
            match self.building.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
                Err(TryLockError::WouldBlock) => cancel.check()?,
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// The bytes of the arrangement tables that it has built.
    fn arrangements_built(&self) -> usize {
        let built = self.all().filter(|held| held.origin == Origin::Memory).map(|held| &held.table);
        let counted = built.filter(|table| matches!(table.trailer.layout, Layout::Arrangements(_)));
        counted.map(|table| table.entry_count()).sum()
    }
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
