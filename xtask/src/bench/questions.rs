//! The rows for questions, spellings and sizes other than the judges'.

use std::{fs, path::PathBuf};

use anyhow::Result;
use slidebase::{Population, Size};

use super::{Bench, inputs::blank_last, race::race, row::Measure::SpeedOf};

const COUNT: usize = 500_000;
const LINE: &str = "# # # # # # # # #\n";

pub fn run(bench: &Bench) -> Result<()> {
    let random = |size, count: usize| {
        bench.random_boards(&blank_last(size)?, Population::Solvable, count as u64, false)
    };
    let write = |name, template, count| {
        bench.write_boards(name, template, '0', random(Size::EIGHT_PUZZLE, count)?)
    };
    let sized = |name, size: Size| bench.write_rows(name, size, random(size, COUNT)?);
    let save = |name: &str, text: String| -> Result<PathBuf> {
        let path = bench.scratch.join(name);
        fs::write(&path, text)?;
        Ok(path)
    };
    let lines = write("lines.txt", LINE, COUNT)?;
    let mut csv = String::from("id,board\n");
    for (id, board) in fs::read_to_string(&lines)?.lines().enumerate() {
        csv += &format!("{id},{board}\n");
    }
    save("answers.txt", bench.ours("query").stdin(&lines).output()?)?;
    let records = bench.ours("query --format json").stdin(&lines).output()?;
    bench.ours("gen --size 3x4").prepare()?;

    let work = [
        ("`--moves tile`", "--moves tile", None, lines.clone()),
        ("`--moves numbers`", "--moves numbers", None, lines.clone()),
        ("`hint`", "hint", None, lines.clone()),
        ("`hint --format json`", "hint --format json", None, lines.clone()),
        ("`all --count`", "all --count", None, lines.clone()),
        ("`check --answers`", "check --answers answers.txt", None, lines),
        ("`check` on JSON lines", "check", Some(2.5), save("records.jsonl", records)?),
        ("grids", "", Some(1.5), write("grids.txt", "# # #\n# # #\n# # #\n\n", COUNT)?),
        ("CSV", "", Some(1.5), save("boards.csv", csv)?),
        ("`--pairs`, a new goal each", "--pairs", None, write("pairs.txt", LINE, 2 * COUNT)?),
        ("2x5", "", None, sized("2x5.txt", Size::new(2, 5)?)?),
        ("3x4", "", None, sized("3x4.txt", Size::new(3, 4)?)?),
    ];
    let mut rows = Vec::new();
    for (label, options, speed_up, input) in work {
        let alone = format!("{label}, one thread").leak();
        let one = bench.labelled(alone, &format!("query {options} --threads 1"));
        let mut all = bench.labelled(label, &format!("query {options}"));
        all.least_speed_up = speed_up.unwrap_or(all.least_speed_up);
        let all = all.measure(SpeedOf(alone, Some(1.0)));
        rows.extend([all, one].map(|row| row.stdin(&input).per_board(COUNT)));
    }
    race("500,000 random boards: the time for each", 11, rows)
}
