use std::process::Stdio;

use crate::support::*;

#[test]
fn gen_says_what_it_wrote_and_where() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("gen");
    assert!(ran.stdout.is_empty() && ran.stderr.contains("3x3.sbt (362,944 bytes)"), "{ran:?}");
    assert_eq!(sandbox.run("gen --quiet --format raw -o raw").stderr, "");
    assert_eq!(sandbox.read("raw"), sandbox.read("tables/3x3.sbt")[..362_880]);
    assert_eq!(
        sandbox.command("gen -q -o -").output().unwrap().stdout,
        sandbox.read("tables/3x3.sbt")
    );
}

#[test]
fn bad_usage_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("gen --format raw").fails(&["-o FILE"]);
    sandbox.run("gen --size 3x3 --patterns 7-8").fails(&["4x4"]);
    sandbox.run("gen --size 4x4 -o x.csv").fails(&["full table"]);
    sandbox.run("gen --size 2x3 --goal 123456780").fails(&["--goal"]);
    sandbox.run("gen -o .").fails(&["directory"]);
    sandbox.run("gen -o absent/x.sbt").fails(&["absent/x.sbt"]);
    sandbox.run("gen --size 6x6").fails(&["25 cells"]);
    sandbox.run("gen --size 4x4 --compact").fails(&["full table"]);
    assert!(sandbox.names("").is_empty());
}

#[test]
fn exports_hold_the_entries() {
    let sandbox = Sandbox::new();
    for name in ["t.sbt", "t.npy", "t.h", "t.csv"] {
        sandbox.run(&format!("gen --size 2x3 --goal snail -o {name}")).ok();
    }
    let entries = &sandbox.read("t.sbt")[..720];
    let text = |name| String::from_utf8(sandbox.read(name)).unwrap();
    let npy = sandbox.read("t.npy");
    assert!(npy.starts_with(
        b"\x93NUMPY\x01\x00\x76\x00{'descr': '|u1', 'fortran_order': False, 'shape': (720,), }"
    ));
    assert_eq!(&npy[128..], entries);
    let header = text("t.h");
    let array = header
        .split(['{', '}'])
        .nth(1)
        .unwrap()
        .split(',')
        .filter_map(|entry| entry.trim().parse().ok());
    assert_eq!(array.collect::<Vec<u8>>(), entries);

    let csv = text("t.csv");
    assert!(
        csv.starts_with("rank,board,size,goal,length,moves\n")
            && csv.contains("\n151,1 2 3 0 5 4,2x3,1 2 3 0 5 4,0,\n")
    );
    let moves: String =
        csv.lines().skip(1).map(|row| format!("{}\n", row.rsplit(',').next().unwrap())).collect();
    sandbox.run("query --input t.csv").is(&moves, 0);
    sandbox.run("query check --input t.csv").is(&"optimal\n".repeat(360), 0);
}

#[test]
fn several_gens_beside_queries_are_safe() {
    let sandbox = Sandbox::new();
    let spawn = |goal| {
        sandbox.command(&format!("gen -q --goal {goal}")).stdin(Stdio::null()).spawn().unwrap()
    };
    for _ in 0..10 {
        let mut writers = ["blank-last", "blank-first", "210345678"].map(spawn);
        for _ in 0..3 {
            sandbox.run("query 234150768").is(A_MOVES, 0);
        }
        assert!(writers.iter_mut().all(|writer| writer.wait().unwrap().success()));
    }
    assert_eq!(sandbox.names("tables"), ["3x3.sbt"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_or_killed_gen_leaves_the_old_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", "old");
    sandbox.shell("ulimit -f 100; gen -o old.csv").fails(&["cannot write", "old.csv"]);
    for (signal, leftovers) in [("INT", 0), ("TERM", 0), ("HUP", 0), ("QUIT", 0), ("KILL", 1)] {
        // This export takes seconds to write.
        let mut child = sandbox
            .command("bash -c")
            .arg("ulimit -c 0; exec env --default-signal gen --size 2x5 -o old.csv")
            .spawn()
            .unwrap();
        while sandbox.names("").len() == 1 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        sandbox.shell(&format!("kill -{signal} {}", child.id())).ok();
        assert_eq!(child.wait().unwrap().code(), None, "it should die of the signal");
        assert_eq!(
            (sandbox.read("old.csv"), sandbox.names("").len()),
            (b"old".into(), 1 + leftovers)
        );
    }
}

#[cfg(unix)]
#[test]
fn links_and_pipes_are_written_through() {
    let sandbox = Sandbox::new();
    sandbox.shell("echo >real; ln -s real link; gen -q -o link; test -L link && query --table real 234150768").is(A_MOVES, 0);
    sandbox.shell("mkfifo pipe; gen -q -o pipe & cmp pipe real && test -p pipe").is("", 0);
    sandbox.shell("umask 022; gen -q -o new; ls -l new | cut -c1-10").is("-rw-r--r--\n", 0);
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_an_error() {
    let sandbox = Sandbox::new();
    for size in ["3x4", "4x4"] {
        sandbox
            .shell(&format!("ulimit -v 200000; gen --size {size} -o /dev/null"))
            .fails(&["out of memory"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs util-linux's `script` for a terminal"]
fn a_terminal_gets_remarks_and_colour_but_no_binary() {
    let on_terminal =
        |line: &str| Sandbox::new().shell(&format!("script -qec '{line}' /dev/null")).stdout;
    assert!(on_terminal("gen -o -").contains("garble"));
    assert!(on_terminal("query").contains("Type a board"));
    assert!(on_terminal("query 123456780").contains("solved already"));
    assert!(on_terminal("query 213456780").contains("--goal snail"));
    assert!(on_terminal("env -u NO_COLOR query show 130425786").contains('\x1b'));
    assert!(!on_terminal("NO_COLOR=1 query show 130425786").contains('\x1b'));
    let searching = on_terminal("query --timeout 1.5 0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1");
    assert!(
        searching.contains("gen --size 4x4") && searching.contains("searching, at least"),
        "{searching}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_keeps_what_the_caller_set_up() {
    let sandbox = Sandbox::new();
    sandbox.shell("echo old > f; gen -q --size 2x2 -o /dev/stdout >> f; query show 123456708 --svg /dev/fd/3 3>> f; head -1 f; grep -ac '<svg' f").is("1 move: r\nold\n1\n", 0);
    sandbox
        .shell("ln -s absent link; gen -q -o link; test -L link && query --table absent 234150768")
        .is(A_MOVES, 0);
    // While it is written, the temporary file is as private as the old one; and an ignored signal stays so.
    let script = "umask 022; echo old > t.csv; chmod 600 t.csv; trap '' INT; gen -q --size 2x5 -o t.csv &
        until stat -c %a .slidebase-* 2>/dev/null; do :; done; kill -INT $!; wait $! && stat -c %a t.csv";
    sandbox.shell(script).is("600\n600\n", 0);
}
