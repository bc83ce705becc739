use slidebase::{BuildOptions, ExportFormat, Patterns, Rules, Table, raw::Recipe};

use crate::support::*;

#[test]
fn entries_and_histograms_are_the_known_ones() {
    for size in SMALL_SIZES {
        let table = build(size);
        assert_eq!(sha256(table.entries().unwrap()), known_hash(size), "{size}");
        let key = if size < "3" || size == "3x3" {
            size.into()
        } else {
            size.chars().rev().collect::<String>()
        };
        assert_eq!(table.solver().histogram().unwrap(), known_histogram(&key), "{size}");
        assert_eq!(
            file_of(&table).len() as u64,
            Recipe::Full.file_length(&table.rules()) + TRAILER as u64
        );
        table.verify(Default::default()).unwrap();
    }
    for (goal, key) in
        [("123456708", "3x3 blank on an edge"), ("123804765", "3x3 blank in the centre")]
    {
        assert_eq!(
            Table::build(&board(goal)).unwrap().solver().histogram().unwrap(),
            known_histogram(key)
        );
    }
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    for goal in [blank_last("2x5"), blank_last("4x4")] {
        let [one, several] = [1, 5].map(|threads| {
            let mut options = BuildOptions::default();
            options.patterns = Patterns::SixSixThree;
            options.limits.threads = std::num::NonZero::new(threads);
            file_of(&Table::build_with(&goal, &options).unwrap())
        });
        assert!(one == several);
    }
}

#[test]
fn farthest_boards_are_for_the_goal_that_was_asked() {
    let farthest = |goal| EIGHT.solver_for(&board(goal)).unwrap().farthest().unwrap();
    assert_eq!(farthest("123456780"), ["647850321", "867254301"].map(board));
    assert_eq!(farthest("264137058"), ["815736402", "871035462"].map(board));
}

#[test]
fn files_are_named_for_their_size_and_their_blanks_place() {
    let names = |goal: &str| Recipe::Full.file_names(&Rules::new(&board(goal)));
    assert_eq!(names("012345678"), ["3x3.sbt"]);
    assert_eq!(names("123450678"), ["3x3-r1c2.sbt"]);
    assert_eq!(names("123804765"), ["3x3-r2c2.sbt"]);
    assert_eq!(names("1 2 3/4 0 5"), ["2x3-r1c2.sbt", "3x2-r2c1.sbt"]);
}

#[test]
fn bare_entries_open_with_their_own_goal() {
    let goal = board("123804765");
    let bare = Table::from_bytes(export(&Table::build(&goal).unwrap(), ExportFormat::Raw)).unwrap();
    assert_eq!(bare.goal(), goal);
    assert!(file_of(&bare) == file_of(&Table::build(&goal).unwrap()));
}

/// The fixtures are as the first release wrote them. Never regenerate them.
#[test]
fn tables_of_format_version_1_open() {
    let full = Table::from_bytes(include_bytes!("../data/v1-2x2.sbt")).unwrap();
    full.verify(Default::default()).unwrap();
    assert_eq!(full.solver().solve(&board("0 3/2 1")).unwrap().unwrap().to_string(), "druldr");

    let file =
        [FIFTEEN.entries().unwrap(), include_bytes!("../data/v1-4x4-6-6-3.trailer")].concat();
    assert_eq!(sha256(&file), include_str!("../data/v1-4x4-6-6-3.sha256").trim());
    let patterns = Table::from_bytes(file).unwrap();
    patterns.verify(Default::default()).unwrap();
    let moves = patterns.solver().solve(&board("1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12")).unwrap();
    assert_eq!(moves.unwrap().to_string(), "rd");
}

#[test]
fn a_version_4_file_keeps_its_bytes_and_every_flipped_bit_of_its_trailer_is_refused() {
    let mut file = file_of(&FIFTEEN);
    assert_eq!(sha256(&file), include_str!("../data/v4-4x4-6-6-3.sha256").trim());
    assert_eq!(
        sha256(&earlier_file_of(&FIFTEEN)),
        include_str!("../data/v1-4x4-6-6-3.sha256").trim()
    );
    assert!(file.len() * 100 < FIFTEEN.entry_count() * 101);
    Table::from_bytes(&file).unwrap().verify(Default::default()).unwrap();
    for bit in 8 * (file.len() - TRAILER - 2)..8 * file.len() {
        file[bit / 8] ^= 1 << (bit % 8);
        assert!(Table::from_bytes(&file).is_err(), "{bit}");
        file[bit / 8] ^= 1 << (bit % 8);
    }
}

#[test]
fn a_version_2_trailer_opens_and_every_flipped_bit_is_refused() {
    let trailer = include_bytes!("../data/v2-5x5.trailer");
    // Opening reads no entry of so large a table, so these zeros are never touched.
    let mut file = vec![0; 510_048_096];
    let start = file.len() - trailer.len();
    file[start..].copy_from_slice(trailer);
    let table = Table::from_bytes(&file).unwrap();
    assert_eq!(
        (table.goal(), table.to_string()),
        (blank_last("5x5"), "5x5 6-6-6-6 pattern tables".into())
    );
    for bit in 0..8 * trailer.len() {
        file[start + bit / 8] ^= 1 << (bit % 8);
        assert!(Table::from_bytes(&file).is_err(), "{bit}");
        file[start + bit / 8] ^= 1 << (bit % 8);
    }
}

#[test]
fn a_collections_trailer_opens_after_its_own_number_of_entries() {
    let trailer = include_bytes!("../data/v3-5x5.trailer");
    let mut file = vec![0; 872_144_640 + trailer.len()];
    file[872_144_640..].copy_from_slice(trailer);
    let table = Table::from_bytes(&file).unwrap();
    assert_eq!(table.patterns(), Some(Patterns::Collection));
    assert!(matches!(Table::from_bytes(&file[1..]), Err(slidebase::Error::NotATable { .. })));
}

#[test]
fn a_file_with_a_trailer_is_never_taken_for_bare_entries() {
    let mut file = vec![0; 362_880 - 10];
    file.extend(b"\x09\0SLIDETBL");
    assert!(matches!(
        Table::from_bytes(file),
        Err(slidebase::Error::NewerVersion { found: 9, .. })
    ));
}
