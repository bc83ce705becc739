//! Streams under goals that are not plain: the quick parsers, held to the general one.

use proptest::{prelude::*, sample::select};
use slidebase::{
    Event, Puzzle, ReadOptions, Reader,
    raw::{Block, Cutter, Pieces},
};

use crate::support::*;

/// Each goal, and the numbers of a board for it.
const GOALS: [(&str, [u8; 9]); 6] = [
    ("1 2 3/? ? ?/? ? ?", [1, 2, 3, 4, 5, 6, 7, 8, 0]),
    ("1 1 1/2 2 2/3 3 0", [1, 1, 1, 2, 2, 2, 3, 3, 0]),
    ("1 1 1/? ? ?/? ? 0", [1, 1, 1, 2, 3, 3, 7, 9, 0]),
    ("9 5 ?/? ? ?/? ? ?", [9, 5, 1, 2, 3, 4, 6, 7, 0]),
    ("12 12 ?/? ? ?/? 1 0", [12, 12, 1, 2, 2, 3, 40, 200, 0]),
    ("? ? ?/? ? ?/? ? 0", [1, 2, 3, 4, 5, 6, 7, 8, 0]),
];

const LINES: [&str; 7] = [
    "# # # # # # # # #\n",
    "#########\n",
    "# # #/# # #/# # #\n",
    "(#, #, #, #, #, #, #, #, #)\n",
    "[[#,#,#],[#,#,#],[#,#,#]]\n",
    "# # #\n# # #\n# # #\n\n",
    "###\n###\n###\n",
];

fn options_for(goal: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.set_goal(goal).unwrap();
    options
}

fn spell(template: &str, numbers: &[u8], blank: &str) -> String {
    let word = |&number: &u8| if number == 0 { blank.into() } else { number.to_string() };
    numbers.iter().fold(template.into(), |text, number| text.replacen('#', &word(number), 1))
}

/// A goal, and shuffles of its board's numbers, of which a few have one number changed.
fn streams() -> impl Strategy<Value = (&'static str, Vec<Vec<u8>>)> {
    select(&GOALS[..]).prop_flat_map(|(goal, numbers)| {
        let slip = (0..90usize, 0..10u8);
        let board = (Just(numbers.to_vec()).prop_shuffle(), slip);
        let board = board.prop_map(|(mut numbers, (cell, number))| {
            if let Some(changed) = numbers.get_mut(cell) {
                *changed = number;
            }
            numbers
        });
        (Just(goal), prop::collection::vec(board, 30))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn lines_are_read_as_the_general_parser_reads_them(
        (goal, boards) in streams(),
        template in select(&LINES[..]),
        blank in select(&["0", "x"][..]),
    ) {
        let text = String::from_iter(boards.iter().map(|numbers| spell(template, numbers, blank)));
        let read = |text: &str| Reader::read_all(text.as_bytes(), &options_for(goal));
        // No quick parser takes a line that ends in a carriage return alone.
        prop_assert_eq!(read(&text), read(&text.replace('\n', "\r")), "{}", text);
    }

    #[test]
    fn records_are_read_as_each_is_alone(
        (goal, boards) in streams(),
        template in select(&LINES[..5]),
        has_own_goal: bool,
    ) {
        let record = |(number, numbers): (usize, &Vec<u8>)| {
            let board = spell(template.trim_end(), numbers, "0");
            let own = if has_own_goal { format!(r#","goal":"{goal}""#) } else { String::new() };
            let metric = if number % 7 == 6 { r#","metric":"multi""# } else { "" };
            format!("{{\"board\":\"{board}\"{own}{metric}}}\n")
        };
        let records = Vec::from_iter(boards.iter().enumerate().map(record));
        let options = if has_own_goal { ReadOptions::default() } else { options_for(goal) };
        let puzzle = |event| match event {
            Event::Puzzle { puzzle, .. } => Some(puzzle),
            _ => None,
        };
        let read = |text: &String| -> Vec<Option<Puzzle>> {
            Reader::read_all(text.as_bytes(), &options).into_iter().map(puzzle).collect()
        };
        prop_assert_eq!(read(&records.concat()), Vec::from_iter(records.iter().flat_map(read)));
    }
}

/// The bulk path takes one part at a time.
#[test]
fn shuffles_of_the_same_numbers_are_one_part() {
    for (goal, mut numbers) in GOALS {
        let mut cutter = Cutter::new(&options_for(goal));
        for _ in 0..20 {
            numbers.rotate_left(2);
            cutter.feed(spell(LINES[2], &numbers, "0").as_bytes());
        }
        cutter.finish();
        let mut pieces = Pieces::default();
        cutter.cut(&mut pieces, 100);
        let mut block = Block::default();
        pieces.parse(&mut block);
        assert_eq!((block.cases(), block.parts().count()), (20, 1), "{goal}");
    }
}
