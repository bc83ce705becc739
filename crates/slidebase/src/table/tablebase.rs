//! Finds or builds the table for any goal.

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
    arrangements::{Guide, MOST_IN_MEMORY, goals_for_memory},
    patterns::Builder,
};
use crate::{
    puzzle::{Board, Rules, Size},
    support::{Cancel, Limits, thread_count},
    table::{BuildOptions, Error, Result, Table},
};

const MOST_CELLS_BUILT_IN_MEMORY: usize = 10;
/// Beyond this, further rules are searched without a table.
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

    /// Looks in this directory for the files that [`Table::file_names`] gives, and then for compact ones.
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
        self.table_for(&Rules::new(goal))
    }

    /// [`table`](Self::table), for any rules.
    ///
    /// # Errors
    /// As for `table`.
    pub fn table_for(&self, rules: &Rules) -> Result<Option<&HeldTable>> {
        match self.find(rules, Patience::Some, &Cancel::start(Limits::default()))? {
            None if rules.is_looked_up() => Err(Error::missing_table(rules)),
            found => Ok(found),
        }
    }

    /// [`table`](Self::table), but `None` in place of a missing file or of pattern tables built in
    /// memory. What it gives does not depend on what was asked before.
    ///
    /// # Errors
    /// [`Error::InFile`] or [`Error::OutOfMemory`].
    pub fn table_at_hand(&self, goal: &Board) -> Result<Option<&HeldTable>> {
        self.find(&Rules::new(goal), Patience::Little, &Cancel::start(Limits::default()))
    }

    /// Whether boards are answered at once under these rules: from a table with every distance, which
    /// is a file or is built in a moment.
    pub fn looks_up(&self, rules: &Rules) -> bool {
        Patience::Little.builds(rules) || (rules.is_looked_up() && !self.lacks_file(rules))
    }

    /// Whether these rules could have a file that would make answers quicker, and there is none.
    pub fn lacks_file(&self, rules: &Rules) -> bool {
        let find = || self.find(rules, Patience::Little, &Cancel::start(Limits::default()));
        !Patience::Little.builds(rules)
            && Table::file_length_for(rules).is_ok()
            && matches!(find(), Ok(None))
    }

    /// The lower bounds for a search that has proved long.
    pub(crate) fn guides(&self, rules: &Rules, cancel: &Cancel) -> Result<Vec<Guide<'_>>> {
        let held = self.find(rules, Patience::Much, cancel)?;
        Ok(held.map_or_else(Vec::new, |held| held.table.kind().guides(rules)))
    }

    pub(crate) fn held(&self, rules: &Rules, patience: Patience) -> Option<&HeldTable> {
        let takes_built = patience > Patience::Little || patience.builds(rules);
        self.all()
            .find(|held| held.table.serves(rules) && (takes_built || held.origin != Origin::Memory))
    }

    fn all(&self) -> impl Iterator<Item = &HeldTable> {
        (0..self.held.count()).filter_map(|index| self.held.get(index))
    }

    pub(crate) fn find(
        &self,
        rules: &Rules,
        patience: Patience,
        cancel: &Cancel,
    ) -> Result<Option<&HeldTable>> {
        if let found @ Some(_) = self.held(rules, patience) {
            return Ok(found);
        }
        if let found @ Some(_) = self.open_for(rules, patience)? {
            return Ok(found);
        }
        if !patience.builds(rules) {
            return Ok(None);
        }
        // A small table is done within a deadline's tolerance, and then no board needs a search.
        let is_small = rules.is_plain() && Patience::Little.builds(rules);
        let untimed = Cancel::start(Limits { timeout: None, ..cancel.limits });
        let cancel = if is_small { &untimed } else { cancel };
        let mut unfinished = self.turn_to_build(cancel)?;
        if let found @ Some(_) = self.held(rules, patience) {
            return Ok(found);
        }
        if !rules.is_plain() && self.bytes_built() > MOST_BYTES_BUILT {
            return Ok(None);
        }
        Ok(Some(self.hold(self.build(rules, &mut unfinished, cancel)?, Origin::Memory)))
    }

    /// From the directory, or else the built-in table.
    fn open_for(&self, rules: &Rules, patience: Patience) -> Result<Option<&HeldTable>> {
        let _turn = self.opening.lock().unwrap_or_else(PoisonError::into_inner);
        if let found @ Some(_) = self.held(rules, patience) {
            return Ok(found);
        }
        #[cfg(feature = "mmap")]
        if let Some(directory) = &self.directory
            && Table::file_length_for(rules).is_ok()
        {
            let paths = Table::file_names_for(rules).into_iter().map(|name| directory.join(name));
            for path in paths.filter(|path| path.exists()) {
                let table = open(&path)?;
                if table.serves(rules) {
                    return Ok(Some(self.hold(table, Origin::File(path))));
                }
            }
        }
        if let Some(file) = self.built_in.filter(|_| rules.size() == Size::EIGHT_PUZZLE)
            && let table = Table::from_trusted_bytes(file)?
            && table.serves(rules)
        {
            return Ok(Some(self.hold(table, Origin::BuiltIn)));
        }
        Ok(None)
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

    /// Plain rules need only a few tables, but others have no end.
    fn bytes_built(&self) -> usize {
        let built = self
            .all()
            .filter(|held| held.origin == Origin::Memory && !held.table.rules().is_plain());
        built.map(|held| held.table.entries().len()).sum()
    }

    fn build(
        &self,
        rules: &Rules,
        unfinished: &mut Vec<Builder>,
        cancel: &Cancel,
    ) -> Result<Table> {
        let stop = || cancel.check().is_err();
        let threads = cancel.limits.threads.or(self.threads);
        let options = BuildOptions { threads, stop: Some(&stop), ..BuildOptions::default() };
        let built = match (rules.is_plain(), Patience::Little.builds(rules)) {
            (true, true) => Table::build_with(&rules.goal, &options),
            (true, false) => Table::resume_small(&rules.goal, unfinished, &options),
            (false, true) => Table::build_for(rules, &options),
            (false, false) => Table::of_arrangements(rules, &goals_for_memory(rules), &options),
        };
        // The question's own limits tell a timeout from a stop.
        built.map_err(|error| cancel.check().err().map_or(error, Error::from))
    }
}

/// How long a question will wait for a table that has to be built.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Patience {
    /// Only for a small table with every distance.
    Little,
    /// For 4x4's small pattern tables too.
    Some,
    /// For the tables of coarser goals too.
    Much,
}

impl Patience {
    fn builds(self, rules: &Rules) -> bool {
        let size = rules.size();
        if rules.is_plain() {
            size.cells() <= MOST_CELLS_BUILT_IN_MEMORY
                || (self > Self::Little && size == Size::FIFTEEN_PUZZLE)
        } else {
            rules.arrangements() <= MOST_IN_MEMORY || self == Self::Much
        }
    }
}

impl Error {
    pub(crate) fn missing_table(rules: &Rules) -> Self {
        Self::MissingTable { goal: rules.goal, bytes: Table::file_length_for(rules).unwrap_or(0) }
    }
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
