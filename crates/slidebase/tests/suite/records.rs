//! Files of records, good and bad, give one case each wherever their bytes are cut.

use proptest::{prelude::*, sample::select};
use slidebase::{
    Board, Event, Metric, Notation, Puzzle, ReadOptions, Reader, Size,
    raw::{Field, Rank, ReadAs},
};

use crate::support::*;

/// A record's text, where `@` is its board, and whether it is good.
type Template = (&'static str, bool);

const JSON: [Template; 14] = [
    (r#"{"board":"@"}"#, true),
    (r#"{"p": [-0.125, 1.5e-07, -3.0E+2, 10], "board": "@"}"#, true),
    (r#"{"p": [NaN, -Infinity, Infinity], "note": "NaN", "board": "@"}"#, true),
    (r#"{"note":"a \"}\" \\","board":"@","more":{"a":[{"b":null}]}}"#, true),
    (r#"{"note":"\ud83d \ud83d\ude00 é 😀","board":"@"}"#, true),
    ("{\n  \"board\": \"@\",\n  \"p\": [\n    0.5\n  ]\n}", true),
    (r#"{"board":"@""#, false),
    (r#"{"board":"@}"#, false),
    (r#"{"board":"@",}"#, false),
    (r#"{"board":"@","p":[1.}"#, false),
    (r#"{"board":"@","p":tru}"#, false),
    (r#"{"board":"@"} and so on"#, false),
    (r#"{"bored":"@"}"#, false),
    (r#"{"board":"@1"}"#, false),
];

const CSV: [Template; 9] = [
    ("1,plain,@", true),
    ("2,\"a, b\",\"@\"", true),
    ("3,\"say \"\"é\"\"\",@", true),
    ("4,\"two\nlines\",@", true),
    ("5,5 ft,@,,", true),
    ("6,\"stray,@", false),
    ("7,\"closed\" early,@", false),
    ("8,a,b,@", false),
    ("9,none,", false),
];

const LINES: [Template; 5] =
    [("@", true), ("board: @ # seen", true), ("\n@\n", true), ("@7", false), ("[@]", true)];

fn file(
    header: &'static str,
    templates: &[Template],
) -> impl Strategy<Value = (String, Vec<Option<Board>>)> + use<> {
    let record = (select(templates.to_vec()), 1..362_880u64);
    prop::collection::vec(record, 1..12).prop_map(move |records| {
        let mut text = String::from(header);
        let mut boards = Vec::new();
        for ((template, is_good), rank) in records {
            let board = Rank::new(rank).board(Size::EIGHT_PUZZLE).unwrap();
            text += &template.replace('@', &board.to_string().replace([' ', '/'], ""));
            text += "\n";
            boards.push(is_good.then_some(board));
        }
        (text, boards)
    })
}

fn read_in_parts(bytes: &[u8], length: usize) -> Vec<Event> {
    let mut reader = Reader::new(&ReadOptions::default());
    let mut events = Vec::new();
    for part in bytes.chunks(length) {
        reader.feed(part);
        events.extend(std::iter::from_fn(|| reader.next_event()));
    }
    reader.finish();
    events.extend(std::iter::from_fn(|| reader.next_event()));
    events
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn each_record_is_one_case_wherever_the_bytes_are_cut(
        (text, boards) in prop_oneof![file("", &JSON), file("id,note,board\n", &CSV), file("", &LINES)],
        encoding in 0..6u8,
        length in 2..40usize,
    ) {
        let bytes = encode(&text, encoding);
        let whole = read_in_parts(&bytes, usize::MAX);
        let board_of = |event: &Event| match event {
            Event::Puzzle { puzzle, .. } => Some(puzzle.board),
            _ => None,
        };
        prop_assert_eq!(Vec::from_iter(whole.iter().map(board_of)), boards, "{}", text);
        prop_assert_eq!(&read_in_parts(&bytes, 1), &whole);
        prop_assert_eq!(&read_in_parts(&bytes, length), &whole);
    }

    #[test]
    fn broken_json_is_read_alike_wherever_the_bytes_are_cut(
        parts in prop::collection::vec(select(&JSON_PARTS[..]), 0..30),
    ) {
        let text = parts.concat();
        prop_assert_eq!(read_in_parts(text.as_bytes(), 1), read_in_parts(text.as_bytes(), usize::MAX));
    }
}

const JSON_PARTS: [&str; 16] = [
    "{\"board\":",
    "{\"board\":",
    "\"130425786\"",
    "\"id\":",
    "{",
    "}",
    "}\n",
    "[",
    "]",
    ",",
    "\"",
    "\\",
    "é",
    "1",
    " ",
    "\n",
];

fn fields_of(record: &str) -> Vec<Field> {
    match Reader::read_all(record.as_bytes(), &ReadOptions::default()).remove(0) {
        Event::Puzzle { fields, .. } => fields,
        other => panic!("{other:?}"),
    }
}

#[test]
fn pythons_json_passes_through_as_standard_json() {
    let fields =
        fields_of(r#"{"p":[NaN,-Infinity,"NaN"],"s":"\ud83d!","board":[1,2,3,4,5,6,7,NaN,8]}"#);
    assert_eq!(fields[0].json(), r#"[null,-1e999,"NaN"]"#);
    assert_eq!(fields[1].text(), "\u{fffd}!");
}

#[test]
fn a_records_metric_beats_the_options() {
    let mut options = ReadOptions::default();
    options.metric = Some(Metric::Multi);
    let text = "board,goal,metric\n130425786,,single\n130425786,,\n130425786,123456780,single\n\
        130425786,123456780,mtm\n130425786,snail,single\n130425786,,accuracy";
    let metrics =
        Reader::read_all(text.as_bytes(), &options).into_iter().map(|event| match event {
            Event::Puzzle { puzzle, .. } => Some(puzzle.rules.metric()),
            _ => None,
        });
    let [single, multi] = [Metric::Single, Metric::Multi].map(Some);
    assert_eq!(Vec::from_iter(metrics), [single, multi, single, multi, single, None]);
}

#[test]
fn fields_are_kept_as_they_were_and_tell_what_they_gave() {
    let fields = fields_of("note,Board,size\r\n\"a\r\nb\",130425786,3\r\n");
    assert_eq!(fields[0].text(), "a\r\nb");
    let parts = Vec::from_iter(fields.iter().map(Field::read_as));
    assert_eq!(parts, [None, Some(ReadAs::Board), Some(ReadAs::Size)]);
    for (row, kept) in [("7,130425786", 2), ("7,130425786,a,b", 4), ("7,13042578,a", 3)] {
        let text = format!("id,board,note\n{row}");
        let events = Reader::read_all(text.as_bytes(), &ReadOptions::default());
        let [Event::Invalid(invalid)] = &events[..] else { panic!("{events:?}") };
        assert_eq!(invalid.fields.iter().filter(|field| field.read_as().is_none()).count(), kept);
    }
}

#[test]
fn bytes_that_are_not_text_are_told_from_a_replacement_character() {
    let name = |bytes: &[u8], label: &str| {
        let mut options = ReadOptions::default();
        options.encoding = label.parse().unwrap();
        let file = [b"name,board\n", bytes, b",130425786"].concat();
        let Event::Puzzle { fields, .. } = Reader::read_all(&file, &options).remove(0) else {
            panic!("the board is good");
        };
        fields[0].check_text().ok().map(|()| fields[0].text())
    };
    assert_eq!(name(b"caf\xe9", "utf-8"), None);
    assert_eq!(name(b"caf\xe9", "windows-1252").as_deref(), Some("café"));
    assert_eq!(name("\u{fffd}".as_bytes(), "utf-8").as_deref(), Some("\u{fffd}"));
}

#[test]
fn a_path_leads_into_objects_lists_and_strings_of_json() {
    let fields =
        fields_of(r#"{"board":"123456708","a":{"b":[{"c.d":"x"},7]},"a.z":1,"s":"{\"t\":2}"}"#);
    for (path, text) in [
        ("a.b.0.c.d", Some("x")),
        ("a.b.1", Some("7")),
        ("a.z", Some("1")),
        ("s.t", Some("2")),
        ("a.b.2", None),
        ("a.", None),
    ] {
        assert_eq!(Field::find(&fields, path).as_deref(), text, "{path}");
    }
}

#[test]
fn a_named_blank_keeps_the_users_numbers_for_pushing() {
    for (blank, text, push) in [
        ("8", "0 1 2/3 4 5/6 8 7", "7"),
        ("-1", "0 1 2/3 4 5/6 -1 7", "7"),
        ("#", "123/456/7#8", "8"),
        ("9", "1 2 3/4 5 6/7 9 8", "8"),
        ("5", "1 2 3/4 6 7/8 5 9", "9"),
    ] {
        let mut options = ReadOptions::default();
        options.blank = blank.parse().unwrap();
        let puzzle = Puzzle::parse(text, &options).unwrap();
        let start = puzzle.board;
        assert_eq!(start, board("123456708"), "{text}");
        let notation = Notation::Numbers.with_labels(&puzzle.labels);
        let moves = notation.read(&start, push).unwrap();
        assert_eq!(
            (moves.to_string(), notation.write(&start, &moves)),
            ("r".into(), Some(push.into()))
        );
    }
}
