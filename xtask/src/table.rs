//! The generated files in data/.

use std::{fmt::Write, fs};

use anyhow::{Context, Result, ensure};
use slidebase::{ExportFormat, Goal, Rank, Size, Table};

use crate::shell::root;

pub fn run(check: bool) -> Result<()> {
    let table = Table::build(&Goal::BlankLast.board(Size::EIGHT_PUZZLE)?)?;
    let mut file = Vec::new();
    table.export(ExportFormat::Table, &mut file)?;
    for (name, fresh) in
        [("data/3x3.sbt", file), ("data/vectors.tsv", vectors(&table)?.into_bytes())]
    {
        let path = root().join(name);
        if check {
            ensure!(
                fs::read(path).is_ok_and(|found| found == fresh),
                "{name} is stale; run: cargo xtask table"
            );
        } else {
            // By rename, since a running `query` may have the old file mapped.
            fs::write(path.with_extension("new"), fresh)?;
            fs::rename(path.with_extension("new"), path)?;
        }
    }
    Ok(())
}

/// The first and last board with each entry byte, so every distance, every move and both ends.
fn vectors(table: &Table) -> Result<String> {
    let entries = table.entries();
    let ends = |byte| {
        [
            entries.iter().position(|&entry| entry == byte),
            entries.iter().rposition(|&entry| entry == byte),
        ]
    };
    let mut ranks: Vec<usize> = (0..=u8::MAX).flat_map(ends).flatten().collect();
    ranks.dedup();
    let mut text = String::from("board\trank\tentry\tanswer\n");
    for rank in ranks {
        let board =
            Rank::new(rank as u64).board(Size::EIGHT_PUZZLE).context("a rank beyond the table")?;
        let answer =
            table.solver().solve(&board)?.map_or("unsolvable".into(), |moves| moves.to_string());
        writeln!(
            text,
            "{}\t{rank}\t{}\t{answer}",
            board.to_string().replace('/', " "),
            entries[rank]
        )?;
    }
    Ok(text)
}

#[test]
fn data_is_fresh() -> Result<()> {
    run(true)
}
