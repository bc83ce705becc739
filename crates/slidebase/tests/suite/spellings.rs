//! Any board in any spelling reads back, by the quick parsers as by the general one.

use proptest::{prelude::*, sample::select};
use slidebase::{Board, Event, ReadOptions, Reader, Size};

use crate::support::*;

fn any_board() -> impl Strategy<Value = Board> {
    let sizes = [
        &SMALL_SIZES[..],
        &["3x3", "3x3", "3x4", "4x3", "2x6", "6x2", "4x4", "4x4", "5x5", "7x7", "2x10", "11x11"],
    ]
    .concat();
    select(sizes).prop_flat_map(|size| {
        let size: Size = size.parse().unwrap();
        Just((0..size.cells() as u8).collect::<Vec<_>>())
            .prop_shuffle()
            .prop_map(move |tiles| Board::new(size, &tiles).unwrap())
    })
}

/// What opens the board, parts tiles, parts rows and closes it, and whether that shows its shape.
const FRAMES: [(&str, &str, &str, &str, bool); 16] = [
    ("", " ", " ", "", false),
    ("", ",", ",", "", false),
    ("", "\t", "\t", "", false),
    ("\"", "\";\"", "\";\"", "\"", false),
    ("(", ", ", ", ", ")", false),
    ("", "", "", "", false),
    ("", "", "/", "", true),
    ("", " ", "/", "", true),
    ("[", " ", "; ", "]", true),
    ("[[", ",", "],[", "]]", true),
    ("[[", " ", "]\n [", "]]", true),
    ("", " ", "\n", "", false),
    ("", "", "\n", "", false),
    ("", ",", "\n\n", "", false),
    ("| ", " | ", " |\n+---+\n| ", " |", false),
    ("{\"board\":\"", " ", "/", "\"}", true),
];

/// A board's text, and whether it needs to be told its size.
fn spelled(board: Board) -> impl Strategy<Value = (String, bool)> {
    let blanks = select(vec!["0", "x", "X", "_", "__", "-1", ".", "-", "*", ""]);
    (select(FRAMES.to_vec()), blanks, select(vec!["", "", "", ".0", ".", ".0e+00"])).prop_map(
        move |(frame, blank, suffix)| {
            let (open, between, between_rows, close, shows_shape) = frame;
            let between =
                if between.is_empty() && board.size().cells() > 10 { " " } else { between };
            let between_rows = if between_rows.is_empty() { between } else { between_rows };
            let is_packed = between.is_empty();
            let has_fields = between.contains([',', ';', '\t', '|']);
            // In a packed row of two, `-1` would be the blank alone.
            let is_unfit = (is_packed && blank == "-" && board.size().cols() == 2)
                || (is_packed && blank.len() != 1)
                || (blank.is_empty() && !has_fields);
            let blank = if is_unfit { "0" } else { blank };
            let suffix = if is_packed { "" } else { suffix };
            let tile =
                |&tile: &u8| if tile == 0 { blank.into() } else { format!("{tile}{suffix}") };
            let rows: Vec<String> = board
                .rows()
                .map(|row| row.iter().map(tile).collect::<Vec<_>>().join(between))
                .collect();
            (
                format!("{open}{}{close}", rows.join(between_rows)),
                !shows_shape && ![9, 16, 25, 49].contains(&board.size().cells()),
            )
        },
    )
}

/// Mostly pieces of boards, since wholly random bytes get no further than the first stage.
fn any_input() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "([0-9]{1,9}|[0-9] [0-9] [0-9]\n|[ ,;\t|/\\[\\](){}\"#.*_xe+-]|\n|\r|\n\n|board|id,board\n|\\{\"board\":|,\"goal\":|234150768|array\\(|dtype=|😀|\\PC){0,40}";
    prop_oneof![
        4 => (pieces, 0..8u8).prop_map(|(text, encoding)| encode(&text, encoding)),
        1 => prop::collection::vec(any::<u8>(), 0..64),
    ]
}

fn any_options() -> impl Strategy<Value = ReadOptions> {
    (select(vec!["", "", "", "2x2", "3x2", "3x3", "4x4"]), 0..8u8).prop_map(|(size, flags)| {
        let mut options = ReadOptions::default();
        options.size = size.parse().ok();
        options.pairs = flags == 0;
        options.strict = flags == 1;
        options
    })
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_board_in_any_spelling_reads_back(
        (board, (text, needs_size)) in any_board().prop_flat_map(|board| (Just(board), spelled(board))),
        gives_size: bool,
        encoding in 0..6u8,
    ) {
        let mut options = ReadOptions::default();
        options.size = (needs_size || gives_size).then_some(board.size());
        let events = Reader::read_all(&encode(&format!("{text}\n{text}"), encoding), &options);
        let read: Vec<_> = events.iter().filter(|event| !matches!(event, Event::Warning(_))).collect();
        prop_assert!(matches!(read[..], [Event::Puzzle { puzzle: a, .. }, Event::Puzzle { puzzle: b, .. }] if a.board == board && b.board == board), "{:?}", events);
    }

    #[test]
    fn cutting_the_input_changes_nothing(input in any_input(), options in any_options(), cuts in prop::collection::vec(0..5usize, 1..8)) {
        let mut reader = Reader::new(&options);
        let mut rest = &input[..];
        for &length in cuts.iter().chain(&[1]).cycle().take(input.len() * 9) {
            reader.feed(rest.split_off(..length.min(rest.len())).unwrap());
        }
        reader.finish();
        let events: Vec<Event> = std::iter::from_fn(|| reader.next_event()).collect();
        for event in &events {
            prop_assert!(!matches!(event, Event::Invalid(invalid) if invalid.error.to_string().contains(char::is_control)));
        }
        prop_assert_eq!(events, Reader::read_all(&input, &options));
    }

    /// A comment is nothing to the lenient parser, and makes the plain one and the scanner decline the line.
    #[test]
    fn the_fast_parsers_read_as_the_lenient_one_does(
        runs in prop::collection::vec((any_board().prop_flat_map(spelled), 1..12usize, any::<usize>(), "[0-9xX ,/\\[\\]\t\n]{0,2}"), 1..5),
        options in any_options(),
    ) {
        let mut input = String::new();
        for ((text, _), count, at, slip) in runs.iter().filter(|run| !run.0.0.contains('"')) {
            let (head, tail) = text.split_at(at % text.len());
            input += &format!("{}{head}{slip}{}\n", format!("{text}\n").repeat(*count), &tail[at / 999 % 2..]);
        }
        prop_assert_eq!(Reader::read_all(input.as_bytes(), &options), Reader::read_all(input.replace('\n', "#\n").as_bytes(), &options), "{:?}", input);
    }

    #[test]
    fn strict_reading_replies_once_a_line(lines in prop::collection::vec("[0-9x ,/\\[\\]{}\"#a-]{0,20}", 0..6)) {
        let mut options = ReadOptions::default();
        options.strict = true;
        let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
        prop_assert_eq!(Reader::read_all(input.as_bytes(), &options).len(), lines.len());
    }
}
