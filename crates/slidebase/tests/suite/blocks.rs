//! Block questions, memos and compact tables, held to the questions about one board.

use std::num::NonZeroUsize;

use slidebase::{
    Board, Boards, BuildOptions, Error, Metric, Population, Rules, Solver, Table, Tablebase,
    raw::{Answers, Origin},
};

use crate::support::*;

/// Asks in blocks of one, of some and of all: the plain walk, lockstep, and the memos with threads.
fn assert_blocks_agree(solver: &Solver, single: &Solver, boards: &[Board]) {
    let size = solver.goal().size();
    let tiles = Vec::from_iter(boards.iter().flat_map(Board::tiles).copied());
    let mut answers = Answers::default();
    let mut distances = Vec::new();
    let mut best = Vec::new();
    let mut counts = Vec::new();
    for length in [1, 100, boards.len()] {
        let block =
            Boards::new(size, &tiles[tiles.len() - length.min(boards.len()) * size.cells()..])
                .unwrap();
        solver.answers(block, &mut answers).unwrap();
        solver.distances(block, &mut distances).unwrap();
        solver.best_moves(block, &mut best).unwrap();
        solver.solution_counts(block, &mut counts).unwrap();
        assert_eq!([answers.len(), distances.len(), best.len(), counts.len()], [block.len(); 4]);
        for (index, (board, answer)) in block.iter().zip(answers.iter()).enumerate() {
            let moves = single.solve(&board).unwrap();
            assert_eq!(answer.map(|answer| answer.moves().collect()), moves, "{board}");
            assert_eq!(distances[index], moves.map(|moves| moves.len() as u32));
            if index % 97 == 0 {
                let next = |best: slidebase::raw::BestMoves| {
                    slidebase::Move::ALL.into_iter().filter(|&way| best.contains(way)).collect()
                };
                assert_eq!(
                    best[index].map(next),
                    single
                        .clone()
                        .with_order(Default::default())
                        .hint(&board)
                        .unwrap()
                        .map(|hint| hint.next)
                );
                assert_eq!(counts[index], single.count_solutions(&board).unwrap());
            }
        }
    }
}

#[test]
fn blocks_answer_as_single_boards_do() {
    for (own, goal, order) in [
        ("123456780", "123456780", "udlr"),
        ("123456780", "210345678", "udlr"),
        ("102345678", "123450678", "rdlu"),
        ("1 2 3 4/5 6 7 0", "0 1/2 3/4 5/6 7", "ldur"),
    ] {
        let table = Table::build(&board(own)).unwrap();
        let goal = board(goal);
        let solver = table.solver_for(&goal).unwrap().with_order(order.parse().unwrap());
        assert_blocks_agree(
            &solver.clone().with_threads(NonZeroUsize::new(3).unwrap()),
            &solver,
            &Vec::from_iter(all_boards(goal.size())),
        );
    }
    let solver = FIFTEEN.solver();
    assert_blocks_agree(
        &solver.clone().with_threads(NonZeroUsize::new(3).unwrap()),
        &solver,
        &sample(&solver, Population::AtEachDistance(0..=25), 1),
    );
    assert!(
        Boards::new("2x2".parse().unwrap(), &[0, 1, 2, 3, 0, 1, 1, 3])
            .unwrap_err()
            .to_string()
            .starts_with("board 1: tile 1")
    );
}

/// Boards along a long walk from the goal, every fifth with two tiles swapped.
fn scrambled(rules: &Rules, count: usize) -> Vec<Board> {
    let mut board = rules.goal();
    let mut seed = 1u32;
    let next = |number: usize| {
        for _ in 0..number.min(40) {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            board = board.step(slidebase::Move::ALL[seed as usize >> 30]).unwrap_or(board);
        }
        let swap =
            |&tile: &u8| if number % 5 == 4 && matches!(tile, 1 | 2) { 3 - tile } else { tile };
        Board::new(board.size(), &Vec::from_iter(board.tiles().iter().map(swap))).unwrap()
    };
    (0..count).map(next).collect()
}

#[test]
fn blocks_under_other_rules_answer_as_single_boards_do() {
    let mut longest = 0;
    for (goal, metric, order) in [
        ("1 2 3/4 5 6/7 8 0", Metric::Multi, "udlr"),
        ("1 2 3/? ? ?/? ? ?", Metric::Single, "udlr"),
        ("1 1 1/2 2 2/3 3 0", Metric::Multi, "rdlu"),
        ("1 2 3 4/5 6 ? ?", Metric::Single, "ldur"),
        ("1 2/? ?/? ?/? ?/? ?/? ?/? ?/? 3", Metric::Multi, "dlur"),
        ("1 ? ? ? ? ? ? ? ? 2/? ? ? ? ? ? ? ? ? ?", Metric::Single, "udlr"),
    ] {
        let rules = Rules::parse(goal, None).unwrap().with_metric(metric);
        let boards = scrambled(&rules, 3000);
        let tiles = Vec::from_iter(boards.iter().flat_map(Board::tiles).copied());
        let block = Boards::new(rules.size(), &tiles).unwrap();
        let tables = Tablebase::new();
        let order = order.parse().unwrap();
        let solver = tables.solver(rules).with_order(order);
        let mut answers = Answers::default();
        let mut distances = Vec::new();
        let mut best = Vec::new();
        let mut counts = Vec::new();
        // The first fills the memos, and the second only reads them.
        for _ in 0..2 {
            solver.answers(block, &mut answers).unwrap();
            solver.distances(block, &mut distances).unwrap();
            solver.best_moves(block, &mut best).unwrap();
            solver.solution_counts(block, &mut counts).unwrap();
            assert_eq!([answers.len(), distances.len(), best.len(), counts.len()], [3000; 4]);
            for (index, (board, answer)) in boards.iter().zip(answers.iter()).enumerate() {
                let moves = solver.solve(board).unwrap();
                assert_eq!(answer.map(|answer| answer.moves().collect()), moves, "{goal}: {board}");
                longest = longest.max(moves.map_or(0, |moves| moves.len()));
                let hint = solver.hint(board).unwrap();
                assert_eq!(distances[index], hint.as_ref().map(|hint| hint.distance));
                assert_eq!(
                    best[index].map(|best| (
                        best.distance(),
                        best.in_order(order).collect(),
                        best.slides(order).collect()
                    )),
                    hint.map(|hint| (hint.distance, hint.next, hint.slides))
                );
                if index % 59 == 0 {
                    assert_eq!(counts[index], solver.count_solutions(board).unwrap());
                }
            }
        }
    }
    assert!(longest > 40, "some answers must be too long for one word");
}

#[test]
fn a_block_under_other_rules_meets_damage_where_a_single_board_does() {
    let rules = Rules::parse("1 2 3/4 5 0", None).unwrap().with_metric(Metric::Multi);
    let sound = file_of(&Table::build_with(rules.clone(), &BuildOptions::default()).unwrap());
    let tiles = Vec::from_iter(all_boards(rules.size()).flat_map(|board| board.tiles().to_vec()));
    let block = Boards::new(rules.size(), &tiles).unwrap();
    let mut failures = 0;
    for (place, byte) in (0..720).step_by(7).zip([0, 3, 9, 12, 200, 255].into_iter().cycle()) {
        let mut file = sound.clone();
        file[place] = byte;
        let table = Table::from_trusted_bytes(file).unwrap();
        let solver = table.solver();
        let mut answers = Answers::default();
        let result = solver.answers(block, &mut answers);
        let singly = Vec::from_iter(block.iter().map_while(|board| solver.solve(&board).ok()));
        let together = answers.iter().map(|answer| answer.map(|answer| answer.moves().collect()));
        assert_eq!(Vec::from_iter(together), singly, "{place}");
        assert_eq!(result.is_ok(), singly.len() == block.len());
        failures += usize::from(result.is_err());
    }
    assert!(failures > 10);
}

#[test]
fn a_block_meets_damage_where_a_single_board_does() {
    for (order, byte) in [("udlr", 0x4F), ("udlr", 0xFF), ("rldu", 0x5C), ("rldu", 0x3C)] {
        let mut file = file_of(&EIGHT);
        file[92_306] = byte;
        let table = Table::from_trusted_bytes(file).unwrap();
        let solver = table.solver().with_order(order.parse().unwrap());
        let boards = Vec::from_iter(all_boards(table.goal().size()).skip(80_000).take(20_000));
        let mut answers = Answers::default();
        let (index, alone) = boards
            .iter()
            .enumerate()
            .skip(40)
            .find_map(|(index, board)| Some((index, solver.solve(board).err()?)))
            .unwrap();
        for first in [index - 30, 40] {
            let tiles = Vec::from_iter(
                boards[first..if first > 40 { index + 30 } else { boards.len() }]
                    .iter()
                    .flat_map(Board::tiles)
                    .copied(),
            );
            let error = solver
                .answers(Boards::new(table.goal().size(), &tiles).unwrap(), &mut answers)
                .unwrap_err();
            assert_eq!((answers.len(), error.to_string()), (index - first, alone.to_string()));
        }
    }
}

#[test]
fn compact_tables_have_the_known_bits_and_the_same_answers() {
    let mut options = BuildOptions::default();
    options.compact = true;
    for (size, hash) in include_str!("../data/compact.sha256")
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once(' '))
    {
        let full = build(size);
        let compact =
            Table::from_bytes(file_of(&Table::build_with(&blank_last(size), &options).unwrap()))
                .unwrap();
        assert_eq!(sha256(compact.entries().unwrap()), hash, "{size}");
        let goal = goal_with_blank(full.goal().size(), 0);
        let [one, other] = [&compact, &full]
            .map(|table| table.solver_for(&goal).unwrap().with_order("ldur".parse().unwrap()));
        assert_blocks_agree(
            &one,
            &other,
            &Vec::from_iter(all_boards(goal.size()).step_by(1 + full.entry_count() / 4000)),
        );
        assert_eq!(one.histogram().unwrap(), other.histogram().unwrap());
        let mut wrong = file_of(&compact);
        wrong[1] ^= 4;
        reseal(&mut wrong);
        assert!(
            compact.verify(options.limits).is_ok()
                && matches!(
                    Table::from_bytes(wrong).unwrap().verify(options.limits),
                    Err(Error::Damaged { .. })
                )
        );
    }
}

#[test]
fn a_tablebase_finds_a_table_only_when_one_is_needed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("2x3.sbt"), file_of(&build("2x3"))).unwrap();
    std::fs::write(folder.path().join("2x2.sbt"), "oops").unwrap();
    let tables = Tablebase::new().with_directory(folder.path());
    let origin =
        |size| tables.solver(&blank_last(size)).plan().table().map(|held| held.origin.clone());
    assert!(
        matches!(origin("3x2"), Ok(Origin::File(_))) && matches!(origin("3x3"), Ok(Origin::Memory))
    );
    assert!(
        matches!(origin("2x2"), Err(Error::NotATable { file: Some(_), .. }))
            && matches!(origin("3x4"), Err(Error::MissingTable { .. }))
    );
    assert!(matches!(origin("5x5"), Err(Error::MissingTable { .. })));
    assert_eq!(tables.solver(&blank_last("2x2")).solve(&board("2 1/3 0")).unwrap(), None);
}
