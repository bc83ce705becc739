//! Holds every tuned path to the general one, byte for byte.

use std::{
    io::{self, Write},
    sync::{Arc, Mutex},
};

use clap::Parser;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use slidebase::{Board, Rank, Reader, Size};

use super::{Stream, answers::BOARDS, engine::Kernel};
use crate::{
    query::{
        args::Cli, commands::solve::Solve, context::Context, dispatch::Dispatcher, output::Output,
    },
    report::Status,
};

const TEMPLATES: [&str; 10] = [
    "# # # # # # # # #\n",
    "#  #  #  #  #  #  #  #  # \r\n",
    "#########\n",
    "#########\r\n",
    "###/###/###\n",
    "#,#,#,#,#,#,#,#,#,\r\n",
    "# # #/# # #/# # #\n",
    "[[#,#,#],[#,#,#],[#,#,#]]\n",
    "     (#, #, #, #, #,#, #, #, #)\n",
    "#|#|#\t#|#|#\t#|#|#\n",
];

#[derive(Clone, Default)]
struct Captured(Arc<Mutex<Vec<u8>>>);

impl Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The output and status, and whether the tuned path started. With no kernel it never does.
fn run(
    options: &str,
    input: &[u8],
    piece: usize,
    kernel: Option<Kernel>,
) -> (String, Status, bool) {
    // Naming a table keeps the test out of the table directory.
    let table = ["query", "--table", concat!(env!("OUT_DIR"), "/3x3.sbt")];
    let context =
        Context::new(Cli::parse_from(table.into_iter().chain(options.split_whitespace())).options)
            .unwrap();
    let captured = Captured::default();
    let (mut solve, mut out) =
        (Solve::new(&context), Output::new(Box::new(captured.clone()), drop));
    let mut dispatcher = Dispatcher::new(&context, &mut solve, &mut out);
    let mut stream = Stream::new(&mut dispatcher, Reader::new(&context.reading));
    (stream.kernel, stream.bytes_before_tuning) =
        (kernel, if kernel.is_some() { 0 } else { usize::MAX });
    input.chunks(piece).for_each(|piece| stream.consume(piece).unwrap());
    stream.finish().unwrap();
    let has_started = stream.engine.is_some();
    out.finish().unwrap();
    (String::from_utf8(captured.0.lock().unwrap().clone()).unwrap(), out.status, has_started)
}

fn line(template: &str, rank: usize, blank: u8) -> Vec<u8> {
    let board: Board = Rank::new(rank as u64).board(Size::EIGHT_PUZZLE).unwrap();
    let mut tiles = board.tiles().iter().map(|&tile| if tile == 0 { blank } else { b'0' + tile });
    template.bytes().map(|byte| if byte == b'#' { tiles.next().unwrap() } else { byte }).collect()
}

fn assert_kernels_agree(options: &str, input: &[u8], piece: usize) -> bool {
    let (expected, status, _) = run(options, input, piece, None);
    [Kernel::Portable, Kernel::best()].into_iter().all(|kernel| {
        let (found, found_status, has_started) = run(options, input, piece, Some(kernel));
        let difference =
            found.lines().zip(expected.lines()).find(|(found, expected)| found != expected);
        assert_eq!(
            (difference, found.len(), found_status),
            (None, expected.len(), status),
            "{options}"
        );
        has_started
    })
}

#[test]
fn every_board_is_answered_alike() {
    let input: Vec<u8> =
        (0..BOARDS).flat_map(|rank| line(TEMPLATES[0], rank, b"0xX"[rank % 3])).collect();
    for options in ["", "--format json --goal blank-first --order rdlu"] {
        assert!(assert_kernels_agree(options, &input, 100_000));
    }
}

#[test]
fn every_byte_in_every_place_is_answered_alike() {
    for template in TEMPLATES {
        let mut input = line(template, 1, b'0');
        for (place, byte) in
            (0..template.len()).flat_map(|place| (0..=u8::MAX).map(move |byte| (place, byte)))
        {
            let good = line(template, (1 + place * 256 + usize::from(byte)) * 41, b"0x"[place % 2]);
            let mut changed = good.clone();
            changed[place] = byte;
            input.extend([&good[..], &good, &changed].concat());
        }
        assert!(assert_kernels_agree("--format json", &input, 50_000), "{template}");
    }
}

/// A run of lines in one layout, then something that the tuned path must decline.
fn any_run() -> impl Strategy<Value = Vec<u8>> {
    let others = select(vec![
        "",
        "\n",
        "# note\n",
        "1 2 3\n",
        "3\n",
        "[\n",
        "{\n",
        "\r",
        "12",
        "oops\n",
        "1 2/3 0\n",
        "{\"board\":\"234150768\",\"id\":1}\n",
    ]);
    let count = prop_oneof![0..6usize, 250..270usize];
    (select(TEMPLATES.to_vec()), 0..BOARDS, count, others).prop_map(
        |(template, first, count, other)| {
            let lines = (0..count).flat_map(|index| {
                line(template, (first + 7919 * index) % BOARDS, b"0xX"[index % 3])
            });
            lines.chain(other.bytes()).collect()
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn mixed_input_is_answered_alike_across_any_edges(
        runs in prop::collection::vec(any_run(), 1..8),
        piece in prop_oneof![1..100usize, 4000..5000usize],
        options in select(vec!["", "--format length", "--format json", "--strict", "--goal 210345678 --order dlru", "--moves tile"]),
    ) {
        assert_kernels_agree(options, &runs.concat(), piece);
    }
}
