use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use sha2::{Digest, Sha256};
use slidebase::{
    Board, BuildOptions, ExportFormat, Goal, Patterns, Population, SampleOptions, Sampler, Size,
    Solver, Table, raw::Rank,
};

pub static EIGHT: LazyLock<Table> = LazyLock::new(|| build("3x3"));
pub static FIFTEEN: LazyLock<Table> = LazyLock::new(|| small_patterns(&blank_last("4x4")));

pub const SMALL_SIZES: [&str; 8] = ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3", "2x5", "5x2"];
pub const TRAILER: usize = 64;

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn blank_last(size: &str) -> Board {
    Goal::BlankLast.board(size.parse().unwrap()).unwrap()
}

pub fn build(size: &str) -> Table {
    Table::build(&blank_last(size)).unwrap()
}

pub fn small_patterns(goal: &Board) -> Table {
    let mut options = BuildOptions::default();
    options.patterns = Patterns::SixSixThree;
    Table::build_with(goal, &options).unwrap()
}

pub fn all_boards(size: Size) -> impl Iterator<Item = Board> {
    (0..).map_while(move |rank| Rank::new(rank).board(size))
}

/// Tiles in falling order, with the blank in the given cell.
pub fn goal_with_blank(size: Size, cell: usize) -> Board {
    let mut tiles: Vec<u8> = (1..size.cells() as u8).rev().collect();
    tiles.insert(cell, 0);
    Board::new(size, &tiles).unwrap()
}

pub fn sample_options(population: Population, count: u64, distinct: bool) -> SampleOptions {
    let mut options = SampleOptions::default();
    options.population = population;
    options.count = count;
    options.distinct = distinct;
    options.seed = 7;
    options
}

pub fn sample(solver: &Solver, population: Population, count: u64) -> Vec<Board> {
    Sampler::new(solver, &sample_options(population, count, false))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

pub fn export(table: &Table, format: ExportFormat) -> Vec<u8> {
    let mut file = Vec::new();
    table.export(format, &mut file).unwrap();
    file
}

pub fn file_of(table: &Table) -> Vec<u8> {
    export(table, ExportFormat::Table)
}

/// The file that releases before format version 4 wrote for a table of plain rules, by docs/format.md.
pub fn earlier_file_of(table: &Table) -> Vec<u8> {
    let file = file_of(table);
    let &[version, _, _, _, _, _, low, high, 4, 0, ..] = &file[file.len() - 18..] else {
        return file;
    };
    let length = u16::from_le_bytes([low, high]);
    let mut trailer = file[file.len() - usize::from(length)..file.len() - 18].to_vec();
    let crc_place = trailer.len();
    trailer.extend([&[0; 4][..], &(length - 2).to_le_bytes(), &[version, 0], b"SLIDETBL"].concat());
    let crc = crc32fast::hash(&trailer);
    trailer[crc_place..][..4].copy_from_slice(&crc.to_le_bytes());
    [table.entries().unwrap(), &trailer].concat()
}

/// Makes both checksums match again, by the offsets in docs/format.md.
pub fn reseal(file: &mut [u8]) {
    let (entries, trailer) = file.split_at_mut(file.len() - TRAILER);
    trailer[4..8].copy_from_slice(&crc32fast::hash(entries).to_le_bytes());
    trailer[48..52].fill(0);
    let crc = crc32fast::hash(trailer);
    trailer[48..52].copy_from_slice(&crc.to_le_bytes());
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The last field of the line that starts with `key`.
fn known(file: &'static str, key: &str) -> &'static str {
    file.lines().find(|line| line.starts_with(key)).unwrap().rsplit('\t').next().unwrap()
}

pub fn known_hash(size: &str) -> &'static str {
    known(include_str!("../data/entries.sha256"), size)
}

pub fn known_histogram(key: &str) -> Vec<u64> {
    known(include_str!("../data/histograms.tsv"), key)
        .split(',')
        .map(|count| count.parse().unwrap())
        .collect()
}

/// Seeded, unless PROPTEST_CASES asks for a longer hunt.
pub fn seeded(cases: u32) -> Config {
    let config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_some() {
        config
    } else {
        Config { cases, rng_seed: RngSeed::Fixed(1), ..config }
    }
}

/// As editors save it: with a mark and CRLF in UTF-8 or either UTF-16, with CR, or as it is.
pub fn encode(text: &str, encoding: u8) -> Vec<u8> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    match encoding {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        3 => text.replace('\n', "\r").into_bytes(),
        _ => text.into(),
    }
}
