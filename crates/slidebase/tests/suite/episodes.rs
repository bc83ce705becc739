use slidebase::{
    Board, Metric, Move, Population,
    Population::*,
    Rules, Solver,
    raw::{Episodes, Split, Starts},
};

use crate::support::*;

#[test]
fn an_episode_counts_its_steps_and_ends_at_the_goal() {
    for (metric, is_second_push_counted) in [(Metric::Single, true), (Metric::Multi, false)] {
        let goal = blank_last("2x3");
        let start = board("1 2 3/0 4 5");
        let mut episodes = Episodes::new(Rules::new(&goal).with_metric(metric), 2, Some(3));
        // The second round shows that a restart forgets the steps of the first.
        for _ in 0..2 {
            episodes.restart(&[1], (&start).into());
            let masks = Vec::from_iter(episodes.legal_masks());
            assert_eq!(masks, [[true, false, true, false], [true, false, false, true]]);
            let outcomes = [Move::Left, Move::Right, Move::Right].map(|way| episodes.step(1, way));
            assert_eq!(outcomes.map(|step| step.is_counted), [true, true, is_second_push_counted]);
            assert_eq!(outcomes.map(|step| step.is_solved), [false, false, true]);
            assert_eq!(outcomes.map(|step| step.is_out_of_steps), [false, false, true]);
            assert_eq!(Vec::from_iter(episodes.boards().iter()), [goal, goal]);
        }
    }
}

fn starts(solver: &Solver, population: Population, split: Option<Split>) -> Starts {
    let mut options = sample_options(population, 1, false);
    options.split = split;
    Starts::new(solver.rules().size(), options)
}

#[test]
fn starts_keep_to_their_seed_depth_and_split() {
    let solver = EIGHT.solver();
    let mut starts = starts(&solver, AtDistance(14..=14), Some(Split::Test));
    let mut drawn = |seed| {
        starts.reseed(seed);
        let mut boards: Vec<Board> = Vec::new();
        for count in [1, 30, 2] {
            starts.prepare(&solver, count).unwrap();
            boards.extend(starts.take(count).iter());
        }
        boards
    };
    let boards = drawn(1);
    assert_eq!(boards.len(), 33);
    assert_ne!(drawn(100), boards);
    assert_eq!(drawn(1), boards);
    for board in &boards {
        assert_eq!(solver.distance(board).unwrap(), Some(14));
        assert_eq!(solver.rules().split_of(board), Split::Test);
    }
}

#[test]
fn no_start_meets_the_goal() {
    let solver = EIGHT.solver();
    let mut near = starts(&solver, AtDistance(0..=1), None);
    near.prepare(&solver, 50).unwrap();
    assert!(near.take(50).iter().all(|board| board != solver.goal()));
    let error = starts(&solver, Walk(0), None).prepare(&solver, 1).unwrap_err();
    assert_eq!(error.to_string(), "every such board meets the goal already");
}
