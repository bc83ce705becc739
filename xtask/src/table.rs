//! The generated files in data/, and their copies.

use std::fmt::Write;

use anyhow::{Context, Result};
use slidebase::{BuildOptions, ExportFormat, Goal, Size, Table, raw::Rank};

use crate::shell::refresh;

pub fn run(check: bool) -> Result<()> {
    let build = |goal: Goal, compact| -> Result<(Table, Vec<u8>)> {
        let mut options = BuildOptions::default();
        let mut file = Vec::new();
        options.compact = compact;
        let table = Table::build_with(&goal.board(Size::EIGHT_PUZZLE)?, &options)?;
        table.export(ExportFormat::Table, &mut file)?;
        Ok((table, file))
    };
    let (table, file) = build(Goal::BlankLast, false)?;
    let files = [
        ("data/3x3.sbt", file.clone()),
        // A published crate cannot reach outside its own folder.
        ("crates/cli/data/3x3.sbt", file),
        ("data/vectors.tsv", vectors(&table)?.into_bytes()),
        ("data/3x3-compact.sbt", build(Goal::BlankLast, true)?.1),
        ("data/page/tables/blank-first.sbt", build(Goal::BlankFirst, true)?.1),
        ("data/page/tables/snail.sbt", build(Goal::Snail, true)?.1),
    ];
    files.iter().try_for_each(|(name, fresh)| refresh(name, fresh, check.then_some("table")))
}

/// The first and last board with each entry byte, so every distance, every move and both ends.
fn vectors(table: &Table) -> Result<String> {
    let entries = table.entries()?;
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
