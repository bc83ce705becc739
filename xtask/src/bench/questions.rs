//! The rows for questions, spellings and sizes other than the judges'.

use std::{fs, path::PathBuf};

use anyhow::Result;
use slidebase::{Population, Size};

use super::{
    Bench,
    inputs::blank_last,
    race::{Goal::*, ONE_THREAD, race},
};

const COUNT: usize = 300_000;

pub fn run(bench: &Bench) -> Result<()> {
    let random = |size, count| {
        bench.random_boards(&blank_last(size)?, Population::Solvable, count as u64, false)
    };
    let write = |name, template, count| {
        bench.write_boards(name, template, '0', random(Size::EIGHT_PUZZLE, count)?)
    };
    let sized = |name, size: Size| bench.write_rows(name, size, random(size, COUNT)?);
    let saved = |name: &str, text: String| -> Result<PathBuf> {
        fs::write(bench.scratch.join(name), text)?;
        Ok(bench.scratch.join(name))
    };
    let lines = write("lines.txt", "# # # # # # # # #\n", COUNT)?;
    let rows: String = (1..)
        .zip(fs::read_to_string(&lines)?.lines())
        .map(|(id, board)| format!("{id},{board}\n"))
        .collect();
    saved("answers.txt", bench.ours("", "query").stdin(&lines).output()?)?;
    let records =
        saved("records.jsonl", bench.ours("", "query --format json").stdin(&lines).output()?)?;
    bench.ours("", "gen --size 3x4").run()?;

    let work = [
        ("`--moves tile`", "--moves tile", 15.0, lines.clone()),
        ("`--moves numbers`", "--moves numbers", 15.0, lines.clone()),
        ("`hint`", "hint", 15.0, lines.clone()),
        ("`hint --format json`", "hint --format json", 15.0, lines.clone()),
        ("`all --count`", "all --count", 15.0, lines.clone()),
        ("`check --answers`", "check --answers answers.txt", 15.0, lines),
        ("`check` on JSON lines", "check", 10.0, records),
        ("grids", "", 10.0, write("grids.txt", "# # #\n# # #\n# # #\n\n", COUNT)?),
        ("CSV", "", 10.0, saved("boards.csv", format!("id,board\n{rows}"))?),
        (
            "`--pairs`, a new goal each",
            "--pairs",
            10.0,
            write("pairs.txt", "# # # # # # # # #\n", 2 * COUNT)?,
        ),
        ("2x5", "", 8.0, sized("2x5.txt", Size::new(2, 5)?)?),
        ("3x4", "", 8.0, sized("3x4.txt", Size::new(3, 4)?)?),
    ];
    let mut runners = Vec::new();
    for (label, options, speed_up, input) in work {
        let words = format!("query {options}");
        let one = bench.ours(&format!("{label}{ONE_THREAD}"), &format!("{words} --threads 1"));
        let ours = [bench.ours(label, &words), one]
            .map(|runner| runner.goal(FasterThanBaselineBy(speed_up)));
        let baseline = bench.baseline(label, &words).map(|baseline| baseline.runs(3));
        runners.extend(
            baseline.into_iter().chain(ours).map(|runner| runner.stdin(&input).per_board(COUNT)),
        );
    }
    race("300,000 random boards: the time for each", 15, runners)
}
