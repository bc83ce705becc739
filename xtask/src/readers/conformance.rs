//! Holds each reader to `query`.
//!
//! A driver takes a table's path, and prints `refused` if it does not open. Otherwise it answers each
//! line of stdin: tiles with `DISTANCE,NEXT,MOVES` or `unsolvable`, `random D` with tiles, and either
//! with `invalid` or `damaged`.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use slidebase::{
    Board, BuildOptions, ExportFormat, Population, SampleOptions, Sampler, Size, Table, raw::Rank,
};

use crate::shell::{self, root};

pub const TRAILER: usize = 64;
const INVALID_BOARDS: &str = "\n1 2 3\n1 1 1 1 1 1 1 1 0\n0 2 3 4 5 6 7 8 9\n1 2 3 4 5 6 7 -1 0\n0 1 2 3 4 5 6 7 8 9 10 11 12\n";

#[derive(Clone)]
pub struct Driver {
    pub language: &'static str,
    pub words: Vec<PathBuf>,
}

impl Driver {
    pub fn reads_compact_tables(&self) -> bool {
        self.language != "Python"
    }
}

pub struct Suite<'a> {
    pub drivers: &'a [Driver],
    pub query: &'a Path,
    pub scratch: &'a Path,
}

pub fn run(drivers: &[Driver], query: &Path, scratch: &Path) -> Result<()> {
    let suite = Suite { drivers, query, scratch };
    let eight = root().join("data/3x3.sbt");
    suite.answers(&eight, &(lines(all_boards(Size::EIGHT_PUZZLE)) + INVALID_BOARDS))?;
    suite.random_boards(&eight, &[0, 1, 12, 24, 31])?;
    for goal in ["1 0/3 2", "1 2 3/4 0 5", "7 6/5 4/0 3/2 1"] {
        let goal: Board = goal.parse()?;
        suite.answers(&suite.write(&file_for(&goal)?)?, &lines(all_boards(goal.size())))?;
    }

    let wrapping = scratch.join("2x6.sbt");
    let mut options = SampleOptions::default();
    options.population = Population::AtEachDistance(60..=66);
    options.count = 50;
    let boards: Vec<Board> =
        Sampler::new(&Table::open(&wrapping)?.solver(), &options)?.collect::<Result<_, _>>()?;
    suite.answers(&wrapping, &lines(boards.into_iter()))?;
    suite.random_boards(&wrapping, &[17, 63, 80])?;

    suite.damaged_files()?;
    let others =
        Vec::from_iter(drivers.iter().filter(|driver| driver.reads_compact_tables()).cloned());
    Suite { drivers: &others, ..suite }.compact_tables()
}

pub fn all_boards(size: Size) -> impl Iterator<Item = Board> {
    (0..).map_while(move |rank| Rank::new(rank).board(size))
}

pub fn lines(boards: impl Iterator<Item = Board>) -> String {
    boards.map(|board| board.to_string().replace('/', " ") + "\n").collect()
}

fn file_for(goal: &Board) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    Table::build(goal)?.export(ExportFormat::Table, &mut file)?;
    Ok(file)
}

/// The file with one byte changed, under checksums that match again.
fn resealed(file: &[u8], index: usize, byte: u8) -> Vec<u8> {
    let mut file = file.to_vec();
    file[index] = byte;
    let start = file.len() - TRAILER;
    for (field, covered) in [(start + 4, 0..start), (start + 48, start..file.len())] {
        file[field..][..4].fill(0);
        let crc = crc32fast::hash(&file[covered]);
        file[field..][..4].copy_from_slice(&crc.to_le_bytes());
    }
    file
}

/// A line of `query`'s as a driver would print it.
pub fn as_reply(moves: &str) -> String {
    match moves {
        "unsolvable" | "invalid" => format!("{moves}\n"),
        _ => format!("{},{},{moves}\n", moves.len(), &moves[..moves.len().min(1)]),
    }
}

impl Suite<'_> {
    pub fn write(&self, file: &[u8]) -> Result<PathBuf> {
        let path = self.scratch.join("table.sbt");
        fs::write(&path, file)?;
        Ok(path)
    }

    fn stdin(&self, input: &str) -> Result<File> {
        fs::write(self.scratch.join("input.txt"), input)?;
        Ok(File::open(self.scratch.join("input.txt"))?)
    }

    pub fn query(&self, table: &Path, input: &str) -> Result<String> {
        let output = Command::new(self.query)
            .arg("--strict")
            .arg("--table")
            .arg(table)
            .stdin(self.stdin(input)?)
            .output()?;
        Ok(String::from_utf8(output.stdout)?)
    }

    fn ask(&self, driver: &Driver, table: &Path, input: &str) -> Result<String> {
        shell::output(
            Command::new(&driver.words[0])
                .args(&driver.words[1..])
                .arg(table)
                .stdin(self.stdin(input)?),
        )
    }

    pub fn expect(&self, table: &Path, input: &str, expected: &str) -> Result<()> {
        for driver in self.drivers {
            let found = self.ask(driver, table, input)?;
            let difference =
                input.lines().zip(found.lines().zip(expected.lines())).find(|(_, (a, b))| a != b);
            ensure!(
                found == expected,
                "the {} reader differs on {}: {difference:?}",
                driver.language,
                table.display()
            );
        }
        Ok(())
    }

    pub fn answers(&self, table: &Path, input: &str) -> Result<()> {
        let answers = self.query(table, input)?;
        ensure!(
            answers.lines().count() == input.lines().count(),
            "query did not answer every line"
        );
        self.expect(table, input, &answers.lines().map(as_reply).collect::<String>())
    }

    pub fn random_boards(&self, table: &Path, depths: &[usize]) -> Result<()> {
        let input: String = depths.iter().map(|depth| format!("random {depth}\n")).collect();
        for driver in self.drivers {
            let solutions = self.query(table, &self.ask(driver, table, &input)?)?;
            ensure!(
                solutions.lines().map(str::len).eq(depths.iter().copied()),
                "the {} reader's random boards",
                driver.language
            );
        }
        self.expect(table, "random 81\nrandom -1\n", "invalid\ninvalid\n")
    }

    fn compact_tables(&self) -> Result<()> {
        let eight = root().join("data/3x3-compact.sbt");
        self.answers(&eight, &(lines(all_boards(Size::EIGHT_PUZZLE).step_by(7)) + INVALID_BOARDS))?;
        self.random_boards(&eight, &[0, 12, 31])?;
        let (goal, mut options, mut good): (Board, _, _) =
            ("1 2 3/4 0 5".parse()?, BuildOptions::default(), Vec::new());
        options.compact = true;
        Table::build_with(&goal, &options)?.export(ExportFormat::Table, &mut good)?;
        self.answers(&self.write(&good)?, &lines(all_boards(goal.size())))?;
        let start = good.len() - TRAILER;
        self.expect(&self.write(&resealed(&good, start, 1))?, "1 2 3 4 0 5\n", "refused\n")?;
        let changes = (0..start).step_by(5).map(|index| (index, good[index] ^ 0x24));
        changes
            .chain([(start + 3, 9)])
            .try_for_each(|(index, byte)| self.unseen_damage(&resealed(&good, index, byte)))
    }

    /// Wrong entries under checksums that match. `query` stops at its first damaged walk, so the
    /// library that it calls gives the expected lines.
    fn unseen_damage(&self, file: &[u8]) -> Result<()> {
        let table = Table::from_bytes(file)?;
        let reply = |board| match table.solver().solve(&board) {
            Ok(moves) => as_reply(&moves.map_or("unsolvable".into(), |moves| moves.to_string())),
            Err(_) => "damaged\n".into(),
        };
        let boards = || all_boards(table.goal().size());
        self.expect(&self.write(file)?, &lines(boards()), &boards().map(reply).collect::<String>())
    }

    fn damaged_files(&self) -> Result<()> {
        let goal: Board = "1 2 3/4 5 0".parse()?;
        let good = file_for(&goal)?;
        let start = good.len() - TRAILER;
        let mut files = vec![
            b"%PDF-1.7".repeat(99),
            good[1..].to_vec(),
            good[start + 52..].to_vec(),
            good.repeat(2),
        ];
        files.extend([0, 1, 400, start, good.len() - 1].map(|length| good[..length].to_vec()));
        for index in (start..good.len()).chain([0, 351, start - 1]) {
            let mut flipped = good.clone();
            flipped[index] ^= 1 << (index % 8);
            files.push(flipped);
        }
        let fields = [
            (0, 2),
            (0, 3),
            (1, 0),
            (1, 3),
            (2, 255),
            (8, 1),
            (15, 1),
            (16, 2),
            (22, 1),
            (33, 1),
            (52, 65),
            (54, 0),
            (54, 2),
        ];
        files.extend(fields.map(|(offset, byte)| resealed(&good, start + offset, byte)));
        for file in files {
            let path = self.write(&file)?;
            ensure!(self.query(&path, "1 2 3 4 0 5\n")?.is_empty(), "query opened a damaged file");
            self.expect(&path, "1 2 3 4 0 5\n", "refused\n")?;
        }

        let near = Rank::of(&"1 2 3/0 4 5".parse()?).map_or(0, Rank::get) as usize;
        let changes = [0xFF, 0x00, 0x08, 0x09, 0x0A, 0x0F, 0x13, 0xFC].map(|byte| (near, byte));
        let mut changes = changes.into_iter().chain([(start + 3, 10), (start + 3, 255)]);
        changes.try_for_each(|(index, byte)| self.unseen_damage(&resealed(&good, index, byte)))
    }
}
