//! The tables of hundreds of megabytes. `cargo test -- --ignored` runs these.

use slidebase::{Board, BuildOptions, Error, Move, Patterns, Population, Table, raw::Recipe};

use crate::support::*;

/// A board's distance must be one more than its nearest neighbour's, whichever way it is asked.
fn assert_true_depths(table: &Table, goal: &Board, depths: &[u32]) {
    let solver = table.solver_for(goal).unwrap();
    for &depth in depths {
        for board in sample(&solver, Population::AtDistance(depth..=depth), 20) {
            let moves = solver.solve(&board).unwrap().unwrap();
            assert_eq!((moves.len() as u32, board.play(&moves)), (depth, Some(*goal)));
            let is_nearer = |&way: &Move| {
                board
                    .step(way)
                    .is_some_and(|next| solver.distance(&next).unwrap() == Some(depth - 1))
            };
            let hint = solver.hint(&board).unwrap().unwrap();
            assert_eq!(
                (hint.distance, hint.next),
                (depth, Move::ALL.into_iter().filter(is_nearer).collect())
            );
        }
    }
}

#[test]
#[ignore = "builds four tables of 479 MB"]
fn tables_of_twelve_cells_are_the_known_ones() {
    for (size, key) in [("3x4", "3x4"), ("4x3", "3x4"), ("2x6", "2x6"), ("6x2", "2x6")] {
        let table = build(size);
        assert_eq!(sha256(table.entries().unwrap()), known_hash(size), "{size}");
        let histogram = known_histogram(key);
        assert_eq!(table.solver().histogram().unwrap(), histogram, "{size}");
        assert_eq!(table.solver().farthest().unwrap().len() as u64, histogram[histogram.len() - 1]);
        if size == "2x6" {
            assert_true_depths(&table, &table.goal(), &[1, 17, 62, 63, 64, 80]);
            assert_true_depths(&table, &goal_with_blank("6x2".parse().unwrap(), 0), &[63, 79]);
            table.verify(Default::default()).unwrap();
        }
        if size == "3x4" {
            let pinned = ["5 2 11 6/10 4 8 9/3 7 1 0", "10 5 11 3/7 6 9 0/4 1 8 2"].map(board);
            assert_eq!(sample(&table.solver(), Population::AtDistance(30..=40), 2), pinned);
            assert_damage_on_a_walk_is_noticed(&table, &pinned[0]);
            assert_flips_that_fooled_a_walk_are_noticed(&table);
        }
    }
}

/// Each of these entries agrees with its neighbours after the flip, so only a checksum shows it.
fn assert_flips_that_fooled_a_walk_are_noticed(table: &Table) {
    for mut file in [file_of(table), earlier_file_of(table)] {
        file[375_672_887] ^= 0x0A;
        file[160_013_426] ^= 0x08;
        let open = || Table::from_bytes(&file).unwrap();
        let solved = open().solver().solve(&board("9 4 6 2/3 1 11 5/10 8 7 0"));
        let hinted = open().solver().hint(&board("0 4 1 11/7 8 10 3/2 6 5 9"));
        assert!(matches!(
            (solved, hinted),
            (Err(Error::Damaged { .. }), Err(Error::Damaged { .. }))
        ));
    }
}

fn assert_damage_on_a_walk_is_noticed(table: &Table, board: &Board) {
    let moves = table.solver().solve(board).unwrap().unwrap();
    let rank = slidebase::raw::Rank::of(&board.play(&moves[..10]).unwrap()).unwrap().get() as usize;
    let mut file = file_of(table);
    for byte in [0xFF, 0x00, file[rank] ^ 4, file[rank] ^ 8] {
        file[rank] = byte;
        let damaged =
            Table::from_bytes(&file).expect("a table this large is not checksummed on opening");
        assert!(matches!(damaged.solver().solve(board), Err(Error::Damaged { .. })));
        // A distance reads only its own board's block.
        let on_the_way = board.play(&moves[..10]).unwrap();
        assert!(matches!(damaged.solver().distance(&on_the_way), Err(Error::Damaged { .. })));
        assert!(matches!(damaged.solver().histogram(), Err(Error::Damaged { .. })));
    }
}

fn build_five(patterns: Patterns) -> Table {
    let mut options = BuildOptions::default();
    options.patterns = patterns;
    Table::build_with(&blank_last("5x5"), &options).unwrap()
}

#[test]
#[ignore = "builds a table of 510 MB"]
fn five_by_five_of_version_2_proves_a_deep_board() {
    let file = earlier_file_of(&build_five(Patterns::SixSixSixSix));
    assert_eq!(file[file.len() - 96..], *include_bytes!("../data/v2-5x5.trailer"));
    assert_eq!(sha256(&file), include_str!("../data/v2-5x5.sha256").trim());
    let table = Table::from_bytes(&file).unwrap();
    let solver =
        table.solver_for(&slidebase::Goal::BlankFirst.board(table.goal().size()).unwrap()).unwrap();
    // Korf and Felner's instance 40, whose length they published.
    let deep = board("2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23");
    let moves = solver.clone().with_threads(2.try_into().unwrap()).solve(&deep).unwrap().unwrap();
    assert_eq!((moves.len(), deep.play(&moves)), (82, Some(solver.goal())));
    assert!(solver.solve_fast(&deep, Default::default()).unwrap().unwrap().moves.len() <= 90);
}

#[test]
#[ignore = "builds a table of 872 MB"]
fn a_collection_of_either_version_answers_as_one_partition_does() {
    let table = build_five(Patterns::Collection);
    let mut file = file_of(&table);
    let earlier = earlier_file_of(&table);
    assert!(earlier.ends_with(include_bytes!("../data/v3-5x5.trailer")));
    assert_eq!(
        file.len() as u64,
        Recipe::Patterns(Patterns::Collection).file_length(&table.rules()) + 180
    );

    let goal = slidebase::Goal::BlankFirst.board(table.goal().size()).unwrap();
    // Korf and Felner's instance 40, whose search is long enough to turn to the collection.
    let deep = board("2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23");
    let solve = |file: &[u8]| Table::from_bytes(file)?.solver_for(&goal)?.solve(&deep);
    let moves = solve(&file).unwrap().unwrap();
    assert_eq!(moves.len(), 82);
    assert_eq!(Some(&moves), solve(&earlier).unwrap().as_ref());
    assert_eq!(Some(moves), solve(&file_of(&build_five(Patterns::SixSixSixSix))).unwrap());

    file[800_000_000] ^= 1;
    assert!(matches!(solve(&file), Err(Error::Damaged { .. })));
}

#[test]
#[ignore = "builds a table of 1,960 MB"]
fn the_large_collection_proves_a_board_that_needs_all_its_patterns() {
    let file = file_of(&build_five(Patterns::LargeCollection));
    assert_eq!(file[file.len() - 468..], *include_bytes!("../data/v4-5x5-large.trailer"));
    let table = Table::from_bytes(&file).unwrap();
    let goal = slidebase::Goal::BlankFirst.board(table.goal().size()).unwrap();
    // Korf and Felner's instance 1, whose length they published.
    let deep = board("14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13");
    let solver = table.solver_for(&goal).unwrap().with_threads(2.try_into().unwrap());
    let moves = solver.with_order(slidebase::Order::ANY).solve(&deep).unwrap().unwrap();
    assert_eq!((moves.len(), deep.play(&moves)), (95, Some(goal)));
}

#[test]
#[ignore = "builds a table of 577 MB"]
fn the_large_patterns_answer_as_the_small_ones() {
    let table = build("4x4");
    assert_eq!(
        sha256(&earlier_file_of(&table)),
        "0c7f86fcecf99147e44a525e2e6149994447a6ddce5ceee8234d94f3267bc381"
    );
    for board in sample(&table.solver(), Population::Solvable, 100) {
        assert_eq!(table.solver().solve(&board).unwrap(), FIFTEEN.solver().solve(&board).unwrap());
    }
    // Longer than the 64 moves that fill the first words of a search's path.
    let deep = board("0 8 13 14/9 7 6 10/2 5 11 15/4 3 12 1");
    let moves = table.solver().solve(&deep).unwrap().unwrap();
    assert_eq!((moves.len(), deep.play(&moves)), (66, Some(table.goal())));
}
