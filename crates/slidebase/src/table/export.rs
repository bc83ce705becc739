//! Writes a table as its own file, or for other tools.

use std::io::{self, BufWriter, Write};

use super::{
    file::Table,
    kind::{Exact, Kind},
    trailer::Layout,
};
use crate::{
    puzzle::{Board, GoalMap, Order, unrank},
    support::{Cancel, Limits},
    table::{Error, Result},
};

/// What [`Table::export`] writes. All but `Table` and `Raw` need a full or a compact table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExportFormat {
    /// The `.sbt` file: entries, then the trailer.
    #[default]
    Table,
    /// The entries alone.
    Raw,
    /// The entries as a NumPy array of `uint8`.
    Npy,
    /// `rank,board,size,goal,length,moves`, with a row for each solvable board.
    Csv,
    /// A C and C++ header with the entries as a `const` array.
    C,
}

/// Large writes let the page cache keep the file in large pages, which map faster.
const BLOCK: usize = 8 << 20;

impl<B: AsRef<[u8]>> Table<B> {
    /// Writes the table. It buffers, and needs no memory in proportion to its output.
    ///
    /// # Errors
    /// [`Error::Io`], [`Error::Unsupported`], or [`Error::Damaged`].
    pub fn export(&self, format: ExportFormat, out: impl Write) -> Result<()> {
        self.watch(|| self.write(format, out))
    }

    fn write(&self, format: ExportFormat, out: impl Write) -> Result<()> {
        let has_every_board = matches!(self.trailer.layout, Layout::Full | Layout::Compact);
        if !has_every_board && !matches!(format, ExportFormat::Table | ExportFormat::Raw) {
            return Err(needs_full_table());
        }
        let mut out = BufWriter::with_capacity(64 << 10, out);
        match format {
            ExportFormat::Table => {
                write_in_blocks(self.body()?, &mut out)?;
                out.write_all(&self.trailer.to_bytes())?;
            }
            ExportFormat::Raw => write_in_blocks(self.entries()?, &mut out)?,
            ExportFormat::Npy => {
                out.write_all(&npy_header(self.entry_count()))?;
                write_in_blocks(self.entries()?, &mut out)?;
            }
            ExportFormat::Csv => self.write_csv(&mut out)?,
            ExportFormat::C => self.write_c(&mut out)?,
        }
        Ok(out.flush()?)
    }

    fn write_csv(&self, out: &mut impl Write) -> Result<()> {
        let table = match self.kind_for(&self.rules()) {
            Some(Kind::Exact(Exact::Full(table, _))) => table,
            Some(Kind::Exact(Exact::Compact(table, _))) => {
                table.expand(&Cancel::start(Limits::default()))?
            }
            _ => return Err(needs_full_table()),
        };
        let size = self.goal().size();
        let goal = joined(&self.goal(), " ");
        writeln!(out, "rank,board,size,goal,length,moves")?;
        for rank in 0..table.entries.len() as u64 {
            let board = unrank(size, rank);
            let mut moves = String::new();
            let cursor = table.ranking.cursor(board.tiles(), &GoalMap::IDENTITY);
            if cursor.is_solvable {
                let length =
                    table.walk(cursor, Order::default(), |way| moves.push(way.letter()))?;
                writeln!(out, "{rank},{},{size},{goal},{length},{moves}", joined(&board, " "))?;
            }
        }
        Ok(())
    }

    fn write_c(&self, out: &mut impl Write) -> Result<()> {
        let goal = self.goal();
        let size = goal.size();
        let count = self.entry_count();
        let (name, meaning) = match self.is_compact() {
            true => (
                format!("slidebase_{size}_compact"),
                "It is compact: it holds bit 1 of each\n * solvable board's distance.",
            ),
            false => (
                format!("slidebase_{size}"),
                "Byte i belongs to the board of Cantor rank i.\n \
                 * 255: unsolvable. Else bits 0-1 are the blank's next move (up, down, left, right),\n \
                 * and bits 2-7 the moves left, modulo 63.",
            ),
        };
        let prefix = name.to_uppercase();
        write!(
            out,
            "/* The Slidebase table for the goal {goal}. {meaning} */\n\
             #ifndef {prefix}_H\n#define {prefix}_H\n\n\
             #define {prefix}_ROWS {}\n#define {prefix}_COLS {}\n#define {prefix}_GOAL {}\n\n\
             static const unsigned char {name}[{count}] = {{\n",
            size.rows(),
            size.cols(),
            joined(&goal, ", "),
        )?;
        let spellings: Vec<String> = (0..=u8::MAX).map(|entry| format!("{entry},")).collect();
        for line in self.entries()?.chunks(24) {
            line.iter()
                .try_for_each(|&entry| out.write_all(spellings[usize::from(entry)].as_bytes()))?;
            out.write_all(b"\n")?;
        }
        Ok(write!(out, "}};\n\n#endif\n")?)
    }
}

fn write_in_blocks(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    bytes.chunks(BLOCK).try_for_each(|block| out.write_all(block))
}

fn needs_full_table() -> Error {
    Error::unsupported(
        "this format needs a full table; for other kinds, use the format `table` or `raw`",
    )
}

fn joined(board: &Board, separator: &str) -> String {
    board.tiles().iter().map(u8::to_string).collect::<Vec<_>>().join(separator)
}

/// Version 1.0 of NumPy's format, padded so that the entries start at byte 128.
fn npy_header(count: usize) -> Vec<u8> {
    const TEXT_LENGTH: u16 = 118;
    let text = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({count},), }}");
    let padded = format!("{text:width$}\n", width = usize::from(TEXT_LENGTH) - 1);
    [b"\x93NUMPY\x01\x00".as_slice(), &TEXT_LENGTH.to_le_bytes(), padded.as_bytes()].concat()
}
