//! Each heuristic against a table that knows every answer.

use std::{
    num::NonZeroUsize,
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use super::{
    Collected, Conflicts, Guided, Heuristic, Place, Search, Start, thresholds::Thresholds,
};
use crate::{
    puzzle::{Board, GoalMap, Metric, Move, Order, Rank, Rules, Size},
    support::{Cancel, Limits},
    table::{
        Entries, Error, Exact, Kind, Table, Tablebase,
        patterns::{
            Builder, Collection, CollectionTables, Indexer, Partition, PatternTables,
            append_entries,
        },
    },
};

static TABLES: LazyLock<Tablebase> = LazyLock::new(Tablebase::new);

/// A search that turns to every aid after so few nodes that small boards reach them.
fn eager_search(limits: Limits, metric: Metric) -> Search {
    let thresholds = Thresholds {
        between_checks: 50,
        threads: 100,
        pruners: [300, 1000, u64::MAX],
        beams: [100, 1000, u64::MAX, u64::MAX],
        guides: 100,
        collection: 10,
        checksum: 100,
    };
    Search::with_thresholds(Cancel::start(limits), metric, thresholds)
}

#[test]
fn searches_answer_as_full_tables_do() {
    for (goal, order, stride) in [
        ("1 2 3/4 5 6/7 8 0", "udlr", 1999),
        ("1 2 3/8 0 4/7 6 5", "rldu", 1999),
        ("7 6 0 5/4 3 2 1", "dlru", 499),
        ("1 2/3 4/0 5/6 7/8 9", "lurd", 199_999),
    ] {
        let (goal, order): (Board, Order) = (goal.parse().unwrap(), order.parse().unwrap());
        let metric = Metric::Single;
        let by_tile = std::array::from_fn(|tile| {
            if (1..goal.size().cells()).contains(&tile) { tile.div_ceil(4) as u8 } else { 0 }
        });
        let partition = Partition { size: goal.size(), by_tile };
        let (entries, _) = Builder::new(&goal, &partition, 0)
            .unwrap()
            .run(&Cancel::start(Limits::default()))
            .unwrap();
        let patterns = PatternTables {
            entries: Entries::sound(&entries),
            indexer: &Indexer::new(&goal, &partition),
            collection: None,
        };
        let table = Table::build(&goal).unwrap();
        for board in (0..).step_by(stride).map_while(|rank| Rank::new(rank).board(goal.size())) {
            let Some(expected) = table.solver().with_order(order).solve(&board).unwrap() else {
                continue;
            };
            for threads in [1, 8] {
                for heuristic in
                    [Box::new(patterns) as Box<dyn Heuristic>, Box::new(Conflicts::new(&goal))]
                {
                    assert!(heuristic.estimate(&board).unwrap() as usize <= expected.len());
                    let limits =
                        Limits { threads: NonZeroUsize::new(threads), ..Limits::default() };
                    let start = Start::new(&*heuristic, &GoalMap::IDENTITY, &board).unwrap();
                    let found = eager_search(limits, metric)
                        .solve(&[start], order, &|_| Ok(expected.to_vec()), &mut Place::default())
                        .unwrap();
                    assert_eq!(found, *expected, "{board}");
                }
            }
        }
    }
}

#[test]
fn collections_answer_as_full_tables_do() {
    let collection = Collection {
        patterns: [
            [1, 2, 3, 4],
            [5, 6, 7, 8],
            [1, 2, 4, 5],
            [3, 6, 7, 8],
            [1, 3, 5, 7],
            [2, 4, 6, 8],
        ]
        .map(Vec::from)
        .into(),
    };
    let cancel = Cancel::start(Limits::default());
    // The last goal has no mirror.
    for goal in ["1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5", "1 0 2/3 4 5/6 7 8"] {
        let goal: Board = goal.parse().unwrap();
        let by_tile = std::array::from_fn(|tile| if tile < 9 { tile.div_ceil(4) as u8 } else { 0 });
        let partition = Partition { size: goal.size(), by_tile };
        let (mut entries, _) = Builder::new(&goal, &partition, 0).unwrap().run(&cancel).unwrap();
        let start = entries.len();
        append_entries(&goal, &collection, &mut entries, &cancel).unwrap();
        let tables = PatternTables {
            entries: Entries::sound(&entries),
            indexer: &Indexer::new(&goal, &partition),
            collection: None,
        };
        let bit_index = &Default::default();
        let collection =
            CollectionTables { goal: &goal, collection: &collection, start, bit_index };
        let table = Table::build(&goal).unwrap();
        let order: Order = "ldru".parse().unwrap();
        for board in (0..).step_by(997).map_while(|rank| Rank::new(rank).board(goal.size())) {
            let Some(expected) = table.solver().with_order(order).solve(&board).unwrap() else {
                continue;
            };
            let collected = Collected::new(tables, collection);
            let limits = Limits { threads: NonZeroUsize::new(4), ..Limits::default() };
            let start = Start::new(&collected, &GoalMap::IDENTITY, &board).unwrap();
            let found = eager_search(limits, Metric::Single)
                .solve(&[start], order, &|_| Ok(expected.to_vec()), &mut Place::default())
                .unwrap();
            assert_eq!(found, *expected, "{board}");

            // The beam's solution is too long to end this search.
            let detour = [&expected[..], &[Move::Up, Move::Down]].concat();
            let start = Start::new(&collected, &GoalMap::IDENTITY, &board).unwrap();
            let length = eager_search(limits, Metric::Single)
                .solve(&[start], Order::ANY, &|_| Ok(detour.clone()), &mut Place::default())
                .unwrap()
                .len();
            assert_eq!(length, expected.len(), "{board}");
        }
    }
}

#[test]
fn guided_searches_answer_as_arrangement_tables_do() {
    let tables = Tablebase::new();
    for (goal, coarser, metric) in [
        ("1 2 3/4 5 6/7 8 0", "1 1 2/1 3 2/3 3 0", Metric::Multi),
        ("1 2 3/4 4 ?/5 ? ?", "1 1 2/3 3 ?/2 ? ?", Metric::Single),
    ] {
        let rules = Rules::parse(goal, None).unwrap().with_metric(metric);
        let coarser = Rules::parse(coarser, None).unwrap().with_metric(metric);
        let table = Table::build(coarser.clone()).unwrap();
        let Some(Kind::Exact(Exact::Arrangements(guides))) = table.kind_for(&coarser) else {
            panic!("a small goal has an exact table")
        };
        let order: Order = "rdul".parse().unwrap();
        for board in (0..).step_by(9973).map_while(|rank| Rank::new(rank).board(rules.size())) {
            let Some(expected) =
                tables.solver(rules.clone()).with_order(order).solve(&board).unwrap()
            else {
                continue;
            };
            let guided = Guided::new(&rules, None, Box::new(|_| Ok(guides.guides(&rules))));
            let limits = Limits { threads: NonZeroUsize::new(4), ..Limits::default() };
            let start = Start::new(&guided, &GoalMap::IDENTITY, &board).unwrap();
            let found = eager_search(limits, metric)
                .solve(&[start], order, &|_| Ok(expected.to_vec()), &mut Place::default())
                .unwrap();
            assert_eq!(found, *expected, "{board}");

            // The beam's solution is too long to end this search, so it follows leads.
            let detour = [&expected[..], &[Move::Up, Move::Down]].concat();
            let start = Start::new(&guided, &GoalMap::IDENTITY, &board).unwrap();
            let any = eager_search(limits, metric).solve(
                &[start],
                Order::ANY,
                &|_| Ok(detour.clone()),
                &mut Place::default(),
            );
            assert_eq!(
                metric.length(any.unwrap()),
                metric.length(expected.iter().copied()),
                "{board}"
            );
        }
    }
}

#[test]
fn long_paths_and_long_slides_are_recovered_whole() {
    let goal = Board::new(Size::new(2, 128).unwrap(), &Vec::from_iter(0..=255)).unwrap();
    let scramble = [vec![Move::Right; 127], vec![Move::Down], vec![Move::Left; 100]].concat();
    let board = goal.play(&scramble).unwrap();
    let expected = Vec::from_iter(scramble.iter().rev().map(|way| way.opposite()));
    let rules = Rules::new(&goal).with_metric(Metric::Multi);
    let guided = Guided::new(&rules, None, Box::new(|_| Ok(Vec::new())));
    for heuristic in [&Conflicts::new(&goal) as &dyn Heuristic, &guided] {
        let start = Start::new(heuristic, &GoalMap::IDENTITY, &board).unwrap();
        let search = Search::new(Cancel::start(Limits::default()), heuristic.metric());
        let found = search.solve(
            &[start],
            Order::default(),
            &|_| Ok(expected.clone()),
            &mut Place::default(),
        );
        assert_eq!(found.unwrap(), expected);
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    /// Each leg has another heuristic and number of threads, and may stop anywhere in its round. With
    /// alike tiles, each numbering is a start.
    #[test]
    fn a_search_goes_on_from_any_place(
        case in 0..3usize,
        rank in 0..362_880u64,
        order in proptest::sample::select(vec!["udlr", "rdul", "any"]),
        legs in proptest::collection::vec((1..25u32, 1..5usize), 1..12),
    ) {
        let (goal, metric) = [
            ("1 2 3/4 5 6/7 8 0", Metric::Single),
            ("1 1 3/4 5 4/7 4 0", Metric::Single),
            ("1 2 3/4 5 6/7 8 0", Metric::Multi),
        ][case];
        let rules = Rules::parse(goal, None).unwrap().with_metric(metric);
        let order: Order = order.parse().unwrap();
        let board = Rank::new(rank).board(rules.size()).unwrap();
        let Some(expected) = TABLES.solver(rules.clone()).with_order(order).solve(&board).unwrap() else {
            return Ok(());
        };
        let numbered = rules.with_goal(&rules.goal());
        let guided = Guided::new(&numbered, None, Box::new(|_| Ok(Vec::new())));
        let conflicts = Conflicts::new(&rules.goal());
        let detour = [&expected[..], &[Move::Up, Move::Down]].concat();

        let mut place = Place::default();
        let mut legs = legs.into_iter().chain([(u32::MAX, 2)]);
        let found = loop {
            let (asks, threads) = legs.next().unwrap();
            let heuristic: &dyn Heuristic = if metric == Metric::Single && asks % 2 == 0 { &conflicts } else { &guided };
            let boards = rules.numberings(&board).filter(|board| board.can_reach(&rules.goal()));
            let starts = Vec::from_iter(boards.map(|board| Start::new(heuristic, &GoalMap::IDENTITY, &board).unwrap()));
            let asked = AtomicU32::new(0);
            let stop = || asked.fetch_add(1, Relaxed) >= asks;
            let limits = Limits { threads: NonZeroUsize::new(threads), stop: Some(&stop), ..Limits::default() };
            match eager_search(limits, metric).solve(&starts, order, &|_| Ok(detour.clone()), &mut place) {
                Ok(found) => break found,
                Err(error) => assert!(matches!(error, Error::Stopped { .. }), "{error}"),
            }
        };
        assert!(rules.is_met(&board.play(&found).unwrap()));
        assert_eq!(metric.length(found.iter().copied()), metric.length(expected.iter().copied()));
        assert!(order == Order::ANY || found == *expected);
    }
}
