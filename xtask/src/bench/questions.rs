//! The rows for questions, spellings and sizes other than the judges'.

use std::{fs, path::PathBuf};

use anyhow::Result;
use slidebase::{Population, Size};

use super::{
    inputs::blank_last,
    race::race,
    row::{Measure::SpeedOf, Row, target},
    setup::Bench,
};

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
    let answers = save("answers.txt", bench.ours("query").stdin(&lines).output()?)?;
    let records = bench.ours("query --format json").stdin(&lines).output()?;
    let records = save("records.jsonl", records)?;
    let grids = write("grids.txt", "# # #\n# # #\n# # #\n\n", COUNT)?;
    let csv = save("boards.csv", csv)?;
    let pairs = write("pairs.txt", LINE, 2 * COUNT)?;
    let ten_cells = sized("2x5.txt", Size::new(2, 5)?)?;
    let twelve_cells = sized("3x4.txt", Size::new(3, 4)?)?;

    let mut rows = Vec::new();
    // Each kind of work has a row for all cores, and one for one thread.
    let mut add = |label: &str, options: &str, set_up: &dyn Fn(Row) -> Row| {
        let alone = format!("{label}, one thread").leak();
        let all = bench.labelled(label, &format!("query {options}")).measure(SpeedOf(alone));
        let one = bench.labelled(alone, &format!("query {options} --threads 1"));
        rows.extend([all, one].map(|row| set_up(row).per_board(COUNT)));
    };
    for options in ["--moves tile", "--moves numbers", "hint", "all --count"] {
        add(&format!("`{options}`"), options, &|row| row.stdin(&lines));
    }
    add("`hint --format json`", "hint --format json", &|row| {
        row.stdin(&lines).at_most(target::JSON_OUTPUT)
    });
    add("`check --answers`", "check", &|row| row.stdin(&lines).file("--answers", &answers));
    add("`check` on JSON lines", "check", &|row| {
        row.stdin(&records).at_most(target::CHECK_JSON_LINES)
    });
    add("grids", "", &|row| row.stdin(&grids));
    add("CSV", "", &|row| row.stdin(&csv));
    add("`--pairs`, a new goal each", "--pairs", &|row| row.stdin(&pairs));
    add("2x5", "", &|row| row.stdin(&ten_cells));
    add("3x4", "", &|row| row.stdin(&twelve_cells).after(bench.generate("--size 3x4")));
    race(bench, "500,000 random boards: the time for each", 11, rows)
}
