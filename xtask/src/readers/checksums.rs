//! Holds each reader to the rule that no byte is used before its checksum has held.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use slidebase::{Board, BuildOptions, ExportFormat, Move, Table, raw::Rank};

use super::conformance::{Driver, Suite, TRAILER, all_boards, as_reply, lines};

/// The length of version 1's fields, which version 4 has too.
const FIELDS: usize = 48;
/// The length of a full or compact table's trailer in version 4.
const LONG_TRAILER: usize = TRAILER + 2;
const GOAL: &str = "1 2 3/4 5 0";

pub fn run(drivers: &[Driver], query: &Path, scratch: &Path) -> Result<()> {
    let others =
        Vec::from_iter(drivers.iter().filter(|driver| driver.reads_compact_tables()).cloned());
    for (drivers, is_compact) in [(drivers, false), (&others[..], true)] {
        let suite = Suite { drivers, query, scratch };
        let (mut options, mut file) = (BuildOptions::default(), Vec::new());
        options.compact = is_compact;
        Table::build_with(&GOAL.parse()?, &options)?.export(ExportFormat::Table, &mut file)?;
        sound_blocks(&suite, &file)?;
        damaged_blocks(&suite, &file)?;
        damaged_trailers(&suite, &file)?;
    }
    large_version_1(&Suite { drivers, query, scratch })
}

/// A version 1 file as version 4, with blocks of 2 to the power `shift` bytes.
pub fn in_blocks(file: &[u8], shift: u8) -> Vec<u8> {
    let (entries, trailer) = file.split_at(file.len() - TRAILER);
    let checksums =
        entries.chunks(1 << shift).flat_map(|block| crc32fast::hash(block).to_le_bytes());
    let fields = [&trailer[..FIELDS], &[1, shift]].concat();
    [entries, &Vec::from_iter(checksums), &sealed(&fields, 4)].concat()
}

/// The trailer that has these fields.
fn sealed(fields: &[u8], version: u8) -> Vec<u8> {
    let length = fields.len() as u8 + 16;
    let mut trailer = [fields, &[0; 4], &[length, 0, version, 0], b"SLIDETBL"].concat();
    let crc = crc32fast::hash(&trailer);
    trailer[fields.len()..][..4].copy_from_slice(&crc.to_le_bytes());
    trailer
}

fn sound_blocks(suite: &Suite, file: &[u8]) -> Result<()> {
    let boards = lines(all_boards(GOAL.parse::<Board>()?.size()));
    for shift in [0, 5, 30] {
        let path = suite.write(&in_blocks(file, shift))?;
        suite.answers(&path, &boards)?;
        suite.random_boards(&path, &[0, 9, 21])?;
    }
    Ok(())
}

/// Flips a bit in a byte that some board's walk reads, or in that byte's checksum. Exactly the boards
/// that read the same block must then fail.
fn damaged_blocks(suite: &Suite, file: &[u8]) -> Result<()> {
    const SHIFT: u8 = 2;
    let table = Table::from_bytes(file)?;
    let boards = || all_boards(table.goal().size());
    let input = lines(boards());
    let answers = suite.query(&suite.write(file)?, &input)?;
    let reads = boards().zip(answers.lines()).map(|(board, moves)| match moves {
        "unsolvable" => Ok(Vec::new()),
        _ => bytes_read(board, moves, table.is_compact()),
    });
    let reads: Vec<Vec<usize>> = reads.collect::<Result<_>>()?;
    let used = reads.concat();

    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..12 {
        // The last byte is in the last block, which may be short.
        let index = match round {
            0 => *used.iter().max().unwrap_or(&0),
            _ => used[random.usize(..used.len())],
        };
        let block = index >> SHIFT;
        let checksum = table.entry_count() + 4 * block + random.usize(..4);
        let mut damaged = in_blocks(file, SHIFT);
        damaged[if round % 3 == 2 { checksum } else { index }] ^= 1 << random.u8(..8);
        let replies = reads.iter().zip(answers.lines()).map(|(read, moves)| {
            let reads_the_block = read.iter().any(|index| index >> SHIFT == block);
            if reads_the_block { "damaged\n".into() } else { as_reply(moves) }
        });
        suite.expect(&suite.write(&damaged)?, &input, &replies.collect::<String>())?;
    }
    Ok(())
}

/// The bytes of the entries that a walk reads as it makes these moves.
fn bytes_read(mut board: Board, moves: &str, is_compact: bool) -> Result<Vec<usize>> {
    let mut visited = vec![board];
    for letter in moves.chars() {
        let made = Move::ALL.iter().position(|way| way.letter() == letter).context("no move")?;
        if is_compact {
            visited.extend(Move::ALL[..made].iter().filter_map(|&passed| board.step(passed)));
        }
        board = board.step(Move::ALL[made]).context("a move leaves the board")?;
        visited.push(board);
    }
    let byte_of = |board: &Board| match is_compact {
        true => compact_index(board) / 8,
        false => Rank::of(board).map_or(0, Rank::get) as usize,
    };
    Ok(visited.iter().map(byte_of).collect())
}

fn compact_index(board: &Board) -> usize {
    let tiles = Vec::from_iter(board.tiles().iter().filter(|&&tile| tile != 0));
    let mut index = board.blank();
    for (place, tile) in tiles.iter().enumerate() {
        let smaller_later = tiles[place..].iter().filter(|&later| later < tile).count();
        index = index * (tiles.len() - place) + smaller_later;
    }
    index / 2
}

fn damaged_trailers(suite: &Suite, file: &[u8]) -> Result<()> {
    // With one block, a power of 31 would leave the file's length right.
    let good = in_blocks(file, 30);
    let (body, trailer) = good.split_at(good.len() - LONG_TRAILER);
    let with_fields = |more: &[u8], version| {
        [body, &sealed(&[&trailer[..FIELDS], more].concat(), version)].concat()
    };
    let mut files = vec![
        good[1..].to_vec(),
        trailer.to_vec(),
        [body, &[0; 4], trailer].concat(),
        [&body[..body.len() - 4], trailer].concat(),
        with_fields(&[], 4),
    ];
    let more = [[0, 30], [2, 30], [3, 30], [4, 30], [1, 2], [1, 31], [1, 255]];
    files.extend(more.map(|more| with_fields(&more, 4)));
    files.extend([1, 3, 5].map(|version| with_fields(&[1, 30], version)));
    for index in body.len() + FIELDS..good.len() - 8 {
        let mut flipped = good.clone();
        flipped[index] ^= 1 << (index % 8);
        files.push(flipped);
    }
    for file in files {
        let path = suite.write(&file)?;
        ensure!(suite.query(&path, "1 2 3 4 0 5\n")?.is_empty(), "query opened a damaged file");
        suite.expect(&path, "1 2 3 4 0 5\n", "refused\n")?;
    }
    Ok(())
}

/// A large table as earlier releases wrote it has one checksum, which damage anywhere must fail.
fn large_version_1(suite: &Suite) -> Result<()> {
    let mut file = fs::read(suite.scratch.join("2x6.sbt"))?;
    let trailer = sealed(&file[file.len() - LONG_TRAILER..][..FIELDS], 1);
    file.truncate(Table::from_bytes(&file)?.entry_count());
    file.extend(trailer);
    let board = "1 2 3 4 5 6 7 8 9 0 10 11\n";
    suite.expect(&suite.write(&file)?, board, "2,r,rr\n")?;
    let middle = file.len() / 2;
    file[middle] ^= 1;
    let path = suite.write(&file)?;
    suite.expect(&path, board, "refused\n")?;
    Ok(fs::remove_file(path)?)
}
