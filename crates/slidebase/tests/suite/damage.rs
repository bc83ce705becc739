use std::collections::BTreeSet;

use proptest::prelude::*;
use slidebase::{Board, BuildOptions, Error, ExportFormat, Population, Sampler, Solver, Table};

use crate::support::*;

/// Asks everything. Whatever the table holds, an answer is legal and true to parity, or an error.
fn assert_harmless(solver: &Solver, board: &Board) -> bool {
    let solved = solver.solve(board).map(|moves| match moves {
        Some(moves) => assert_eq!(board.play(&moves), Some(solver.goal())),
        None => assert!(!board.can_reach(&solver.goal())),
    });
    for moves in solver.solutions(board).into_iter().flatten().take(3).flatten() {
        assert_eq!(board.play(&moves), Some(solver.goal()));
    }
    let others = [
        solver.hint(board).err(),
        solver.count_solutions(board).err(),
        solver.grade(board, "ul", Default::default()).err(),
    ];
    let has_failed = solved.is_err();
    for error in others.into_iter().chain([solved.err()]).flatten() {
        assert!(matches!(error, Error::Damaged { .. }), "{error}");
    }
    has_failed
}

/// Either all the boards come, each solvable and none twice, or the error is one that damage explains.
fn assert_draws_or_reports_damage(solver: &Solver, population: Population, count: usize) -> bool {
    let sampler = Sampler::new(solver, &sample_options(population, 1, true));
    match sampler.and_then(Iterator::collect::<Result<BTreeSet<Board>, _>>) {
        Ok(boards) => {
            assert_eq!(boards.len(), count);
            assert!(boards.iter().all(|board| solver.is_solvable(board)));
            true
        }
        Err(error) => {
            assert!(matches!(error, Error::Damaged { .. } | Error::Invalid(_)), "{error}");
            false
        }
    }
}

#[test]
fn a_sound_table_draws_a_board_at_each_distance() {
    let table = build("2x3");
    assert!(assert_draws_or_reports_damage(
        &table.solver(),
        Population::AtEachDistance(0..=21),
        22
    ));
}

#[test]
fn every_flipped_bit_and_every_cut_is_refused() {
    let file = file_of(&build("2x3"));
    for bit in 0..8 * file.len() {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let error = Table::from_bytes(damaged).unwrap_err();
        assert_eq!(matches!(error, Error::Damaged { .. }), bit / 8 < 720, "{bit}: {error}");
    }
    for length in 0..file.len() {
        assert!(matches!(Table::from_bytes(&file[..length]), Err(Error::NotATable { .. })));
        assert!(matches!(Table::from_bytes(&file[length + 1..]), Err(Error::NotATable { .. })));
    }
}

#[test]
fn each_malformed_field_is_refused_under_a_good_checksum() {
    let changed = |table: &Table, offset: usize, value: u8| {
        let mut file = earlier_file_of(table);
        let start = file.len() - TRAILER;
        file[start + offset] = value;
        reseal(&mut file);
        Table::from_bytes(file).unwrap_err()
    };
    // Kind, rows, columns, count, goal, the goal's padding, a pattern, length, version.
    for (offset, value) in [
        (0, 2),
        (0, 9),
        (1, 0),
        (1, 2),
        (2, 200),
        (8, 1),
        (16, 2),
        (31, 1),
        (33, 1),
        (52, 65),
        (54, 0),
        (54, 2),
        (54, 3),
        (54, 4),
        (0, 3),
    ] {
        assert!(matches!(changed(&EIGHT, offset, value), Error::NotATable { .. }), "byte {offset}");
    }
    for (offset, value) in [(0, 1), (32, 1), (33, 0), (33, 9)] {
        assert!(
            matches!(changed(&FIFTEEN, offset, value), Error::NotATable { .. }),
            "byte {offset}"
        );
    }
    assert!(matches!(changed(&EIGHT, 54, 5), Error::NewerVersion { found: 5, supported: 4, .. }));
}

#[test]
fn verify_finds_any_wrong_entry_under_a_good_checksum() {
    let file = file_of(&build("2x3"));
    let greatest_distance = 720 + 3;
    for index in (0..720).chain([greatest_distance]) {
        for change in [1, 2, 3, 4, 8, 0x80, file[index], !file[index]]
            .into_iter()
            .filter(|&change| change != 0)
        {
            let mut wrong = file.clone();
            wrong[index] ^= change;
            reseal(&mut wrong);
            let verdict = Table::from_bytes(wrong).unwrap().verify(Default::default());
            assert!(matches!(verdict, Err(Error::Damaged { .. })), "byte {index} ^ {change}");
        }
    }
}

#[test]
fn bare_entries_must_be_right() {
    let mut bare = export(&EIGHT, ExportFormat::Raw);
    bare[92_306] ^= 1;
    for wrong in [bare, vec![0; 362_880], vec![0xFF; 362_880]] {
        assert!(matches!(Table::from_bytes(wrong), Err(Error::NotATable { .. })));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn trusted_bytes_never_panic(compact: bool, changes in prop::collection::vec((any::<usize>(), any::<u8>()), 1..200)) {
        let mut options = BuildOptions::default();
        options.compact = compact;
        let mut file = file_of(&Table::build_with(&blank_last("2x3"), &options).unwrap());
        let count = file.len() - TRAILER;
for &(index, byte) in changes.iter().take(count / 4) { file[index % count] = byte; }
        let table = Table::from_trusted_bytes(file).unwrap();
        let solver = table.solver_for(&board("0 1/2 3/4 5")).unwrap();
for board in all_boards(solver.goal().size()).step_by(7) { assert_harmless(&solver, &board); }
        assert_draws_or_reports_damage(&solver, Population::AtDistance(3..=9), 1);
        assert_draws_or_reports_damage(&solver, Population::AtEachDistance(0..=21), 22);
    }

    /// As for a table that a faulty program wrote, with checksums that fit its wrong entries.
    #[test]
    fn unnoticed_damage_to_a_full_table_is_harmless(changes in prop::collection::vec((0..720usize, any::<u8>()), 1..200), greatest: u8) {
        let mut file = file_of(&build("2x3"));
for &(index, byte) in changes.iter() { file[index] = byte; }
        file[720 + 3] = if greatest % 2 == 0 { 21 } else { greatest };
        reseal(&mut file);
        let table = Table::from_bytes(file).unwrap();
        for goal in ["1 2 3/4 5 0", "0 1/2 3/4 5"].map(board) {
            let solver = table.solver_for(&goal).unwrap();
for board in all_boards(goal.size()).step_by(5) { assert_harmless(&solver, &board); }
            prop_assert_ne!(solver.farthest().ok(), Some(Vec::new()));
            assert_draws_or_reports_damage(&solver, Population::AtEachDistance(0..=21), 22);
        }
    }

    #[test]
    fn any_trailer_is_read_or_refused(changes in prop::collection::vec((0..TRAILER, 0..20u8), 0..4)) {
        let mut file = file_of(&build("2x2"));
for &(offset, byte) in changes.iter() { file[24 + offset] = byte; }
        reseal(&mut file);
        if let Ok(table) = Table::from_bytes(file.clone()) {
            prop_assert!(file_of(&table) == file);
for board in all_boards(table.goal().size()) { assert_harmless(&table.solver(), &board); }
        }
    }
}

#[test]
fn unnoticed_damage_to_pattern_tables_is_harmless() {
    let boards = sample(&FIFTEEN.solver(), Population::AtDistance(20..=36), 6);
    let damages: [fn(usize, u8) -> u8; 7] = [
        |_, _| 0,
        |_, _| 0xFF,
        |index, entry| if index % 1000 == 0 { entry ^ 0x10 } else { entry },
        |index, entry| if index % 50 == 0 { entry ^ 1 } else { entry },
        |index, entry| if index < 5_000_000 { 0 } else { entry },
        |index, _| (index.wrapping_mul(2_654_435_761) >> 13) as u8,
        // Only the goal's surroundings, so that nothing looks wrong and no search can end.
        |_, entry| if (1..=2).contains(&entry) { entry + 60 } else { entry },
    ];
    let mut failures = 0;
    for damage in damages {
        let mut file = earlier_file_of(&FIFTEEN);
        let count = file.len() - TRAILER;
        for (index, entry) in file[..count].iter_mut().enumerate() {
            *entry = damage(index, *entry);
        }
        let table =
            Table::from_bytes(file).expect("a table this large is not checksummed on opening");
        failures += boards.iter().filter(|board| assert_harmless(&table.solver(), board)).count();
        assert!(matches!(table.verify(Default::default()), Err(Error::Damaged { .. })));
    }
    assert_eq!(failures, damages.len() * boards.len());
}

#[test]
fn verify_rebuilds_pattern_tables() {
    let mut file = earlier_file_of(&FIFTEEN);
    file[1234] += 2;
    reseal(&mut file);
    let error = Table::from_bytes(file).unwrap().verify(Default::default()).unwrap_err();
    assert!(error.to_string().contains("byte 1234"), "{error}");
}

#[test]
fn verify_finds_a_wrong_checksum_of_a_sound_block() {
    let mut file = file_of(&FIFTEEN);
    file[FIFTEEN.entry_count() + 4 * 3] ^= 1;
    let table = Table::from_bytes(file).unwrap();
    let error = table.verify(Default::default()).unwrap_err();
    assert!(error.to_string().contains("bytes 12288 to 16383"), "{error}");
    assert!(table.export(ExportFormat::Table, Vec::new()).is_err());
}

#[test]
fn a_file_that_is_written_into_ends_every_question() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("2x3.sbt");
    let goal = blank_last("2x3");
    let other = file_of(&Table::build(&board("5 4 3/2 1 0")).unwrap());
    let start = board("4 1 2/5 0 3");
    for written in [&other[..], &[]] {
        std::fs::write(&path, file_of(&build("2x3"))).unwrap();
        // Time stamps are coarse, and a real table is not changed in the instant that it is made.
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        let table = Table::open(&path).unwrap();
        let tables = slidebase::Tablebase::new().with_directory(folder.path());
        let solvers = [table.solver(), tables.solver(&goal)];
        assert!(solvers.iter().all(|solver| solver.distance(&start).unwrap() == Some(5)));

        std::fs::write(&path, written).unwrap();
        assert_eq!(tables.changed_file(), Some(&*path));
        for solver in &solvers {
            let mut distances = Vec::new();
            let errors = [
                solver.solve(&start).err(),
                solver.distances((&start).into(), &mut distances).err(),
                solver.solve_fast(&start, Default::default()).err(),
                solver.grade(&start, "lurrd", Default::default()).err(),
                solver.solutions(&start).err(),
                solver.histogram().err(),
                table.entries().err(),
            ];
            for error in errors {
                assert!(
                    matches!(&error, Some(Error::Damaged { file: Some(file), .. }) if *file == path),
                    "{error:?}"
                );
            }
            assert!(distances.is_empty());
        }
    }
}

#[test]
fn a_file_that_is_replaced_by_a_rename_goes_on_answering() {
    let folder = tempfile::tempdir().unwrap();
    let [path, next] = ["2x3.sbt", "next.sbt"].map(|name| folder.path().join(name));
    std::fs::write(&path, file_of(&build("2x3"))).unwrap();
    let table = Table::open(&path).unwrap();
    std::fs::write(&next, "another file").unwrap();
    std::fs::rename(next, path).unwrap();
    assert_eq!(table.solver().distance(&board("4 1 2/5 0 3")).unwrap(), Some(5));
}
