//! `query audit`.

use serde_json::json;

use crate::support::*;

#[test]
fn audit_finds_the_classic_mistakes() {
    let sandbox = Sandbox::new();
    let boards =
        sandbox.run("query random --depth 0-31 --distinct --count 181440 --spelling packed").ok();
    sandbox.write("boards.txt", &boards);
    /// A tile's cell, and its home.
    type Tile = (usize, usize);
    let audit = |estimate: &dyn Fn(&[Tile]) -> usize| {
        let placed = |board: &str| {
            Vec::from_iter(board.bytes().map(|tile| usize::from(tile - b'0' + 8) % 9).enumerate())
        };
        let estimates: String =
            boards.lines().map(|board| format!("{}\n", estimate(&placed(board)))).collect();
        let ran =
            sandbox.pipe("query audit --input boards.txt --answers - --format json", estimates);
        (ran.json().remove(0), ran.status)
    };
    let away = |&(cell, home): &(usize, usize)| {
        (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)
    };
    let manhattan =
        |tiles: &[(usize, usize)]| tiles.iter().filter(|tile| tile.1 != 8).map(away).sum::<usize>();

    let (report, status) = audit(&manhattan);
    assert_eq!(
        (
            picked(&report, "boards complete admissible consistent counterexample mean_estimate"),
            status
        ),
        (json!([181_440, true, true, true, null, 14.0]), 0)
    );
    let (report, status) = audit(&|tiles| tiles.iter().map(away).sum());
    assert_eq!(
        (picked(&report, "admissible consistent counterexample"), status),
        (json!([false, false, [1, 2, 3, 4, 5, 0, 7, 8, 6]]), 1)
    );
    let (report, status) = audit(&|tiles| {
        let share = |line: fn(usize) -> usize, a: (usize, usize), b: (usize, usize)| {
            [a.1, b.0, b.1].iter().all(|&cell| line(cell) == line(a.0))
        };
        let pairs = tiles
            .iter()
            .flat_map(|&a| tiles.iter().map(move |&b| (a, b)))
            .filter(|(a, b)| a.0 < b.0 && a.1 > b.1 && a.1 != 8);
        manhattan(tiles)
            + 2 * pairs
                .filter(|&(a, b)| share(|cell| cell / 3, a, b) || share(|cell| cell % 3, a, b))
                .count()
    });
    assert!(status == 1 && report["overestimates"].as_u64() > Some(0), "{report}");

    let ran = pipe(
        "query audit --goal snail --answer-field h",
        "board,h\n123084765,0.5\n213804765,inf\n123840765,one\n",
    );
    assert!(
        ran.status == 2
            && ran.stdout.contains("no proof")
            && ran.stderr.contains("stdin:4: the estimate `one`"),
        "{ran:?}"
    );
}
