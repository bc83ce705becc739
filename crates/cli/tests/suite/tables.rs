use std::fs;

use serde_json::json;

use crate::support::*;

#[test]
fn tables_are_looked_up_in_order() {
    let sandbox = Sandbox::new();
    let source = |options: &str| {
        sandbox.run(&format!("query stats --format json {options}")).json()[0]["source"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        [source(""), source("--goal blank-first"), source("--goal snail")],
        ["built in", "built in", "built in memory"]
    );
    for words in ["gen --goal blank-first", "gen --goal snail", "gen --size 2x3", "gen -o mine.sbt"]
    {
        sandbox.run(words).ok();
    }
    assert!(
        source("").ends_with("3x3.sbt") && source("--goal 876504321").ends_with("3x3-r2c2.sbt")
    );
    assert!(source("--size 3x2").ends_with("2x3.sbt"));
    assert_eq!(source("--table mine.sbt"), "mine.sbt");
    sandbox.run("query 234150768").is(A_MOVES, 0);
}

#[test]
fn a_given_table_supplies_size_and_goal() {
    let sandbox = Sandbox::new();
    sandbox.run("gen --size 2x3 --goal blank-first -o t.sbt").ok();
    sandbox.run("query --table t.sbt 102345").is("l\n", 0);
    sandbox.run("query --table t.sbt --goal 123450 123405").is("r\n", 0);
    sandbox
        .run("query --table t.sbt --goal 102345 012345")
        .fails(&["t.sbt", "gen --size 2x3 --goal '1 0 2/3 4 5'"]);
    sandbox.run("query --table t.sbt --pairs 012345 102345").is("r\n", 0);
    sandbox.run("gen --format raw -o bare").ok();
    sandbox.run("query --table bare 234150768").is(A_MOVES, 0);
}

#[test]
fn twelve_cells_are_searched_without_their_table_but_not_counted() {
    run("query --size 3x4 2,1,3,4,5,6,7,8,9,10,11,0").is("unsolvable\n", 0);
    pipe("query", "130425786\n1 2 3 4/5 6 7 8/9 10 0 11\n").is("ldrd\nr\n", 0);
    run("query stats --size 3x4").fails(&["run: gen --size 3x4"]);
}

#[test]
fn a_damaged_file_gets_one_line_and_its_remedy() {
    let sandbox = Sandbox::new();
    sandbox.run("gen").ok();
    let good = sandbox.read("tables/3x3.sbt");
    let flipped = |index: usize, bits: u8| {
        let mut file = good.clone();
        file[index] ^= bits;
        file
    };
    for (file, cause, verdict) in [
        (Vec::new(), "empty", 2),
        (good[..200_000].to_vec(), "cut short", 2),
        (b"%PDF-1.7".repeat(99), "another kind", 2),
        (flipped(good.len() - 10, 4), "version 5", 2),
        (flipped(good.len() - 60, 1), "trailer", 2),
        (flipped(7, 1), "checksum", 1),
    ] {
        sandbox.write("tables/3x3.sbt", file);
        for words in [
            "query 234150768",
            "query --table tables/3x3.sbt 234150768",
            "query stats",
            "query hint 234150768",
        ] {
            let ran = sandbox.run(words);
            ran.fails(&["3x3.sbt", cause, "run: gen --size 3x3 -o "]);
            assert_eq!(ran.stdout, "");
        }
        sandbox.run("query verify").is("", verdict);
        assert_eq!(sandbox.run("query verify tables/3x3.sbt --format json").json()[0]["ok"], false);
    }
    sandbox.run("query --table tables 234150768").fails(&["tables", "directory"]);
    sandbox.run("query --table absent.sbt 234150768").fails(&["absent.sbt"]);
}

#[cfg(unix)]
#[test]
fn the_remedy_rebuilds_the_same_table() {
    let sandbox = Sandbox::new();
    sandbox.shell("gen --goal '1 0 2/3 4 5' -o \"it's.sbt\"").ok();
    let good = sandbox.read("it's.sbt");
    sandbox.write("it's.sbt", [&[good[0] ^ 1], &good[1..]].concat());
    let complaint = sandbox.run("query --table it's.sbt 012345").stderr;
    sandbox.shell(complaint.split_once("run: ").unwrap().1).ok();
    assert_eq!(sandbox.read("it's.sbt"), good);
    sandbox.shell("mkfifo pipe; query --table pipe 234150768").fails(&["not a regular file"]);
}

#[test]
fn stats_and_verify_describe_the_table() {
    let stats = &run("query stats --format json").json()[0];
    assert_eq!((&stats["solvable"], &stats["histogram"][24]), (&json!(181_440), &json!(24_047)));
    assert_eq!(
        stats["farthest"],
        json!([[6, 4, 7, 8, 5, 0, 3, 2, 1], [8, 6, 7, 2, 5, 4, 3, 0, 1]])
    );
    assert_eq!(format!("{:.4}", stats["mean"].as_f64().unwrap()), "21.9724");
    assert_eq!(run("query verify --size 4x2 --format json").json()[0]["ok"], true);
    run("query stats --size 4x4").fails(&["needs a full table"]);

    let sandbox = Sandbox::new();
    sandbox.run("gen --size 4x4 --patterns 6-6-3").ok();
    assert!(
        sandbox.run("query verify --size 4x4").ok().starts_with("ok: 4x4 6-6-3 pattern tables")
    );
    let mut file = sandbox.read("tables/4x4-6-6-3.sbt");
    file[..11_000_000].fill(0);
    fs::write(sandbox.path("tables/4x4-6-6-3.sbt"), file).unwrap();
    sandbox
        .run("query --size 4x4 --scramble uuulll")
        .fails(&["4x4-6-6-3.sbt", "gen --size 4x4 --patterns 6-6-3"]);
    sandbox.run("query verify tables/4x4-6-6-3.sbt").is("", 1);
}

#[test]
fn a_rebuild_is_advised_only_for_a_file_that_was_a_table() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", A);
    sandbox.run("query --table boards.txt").fails(&["--input"]);
    for name in ["boards.txt", ".", "absent.sbt"] {
        assert!(!sandbox.run(&format!("query --table {name}")).stderr.contains("gen"), "{name}");
    }
}

#[test]
fn a_wrong_entry_fails_alike_alone_and_in_a_long_stream() {
    let sandbox = Sandbox::new();
    sandbox.run("gen -o t.sbt").ok();
    let mut file = sandbox.read("t.sbt");
    file[92_306] ^= 3;
    for (field, covered) in [(362_884, 0..362_880), (362_928, 362_880..file.len())] {
        file[field..][..4].fill(0);
        let crc = crc32fast::hash(&file[covered]);
        file[field..][..4].copy_from_slice(&crc.to_le_bytes());
    }
    sandbox.write("t.sbt", file);
    let alone = sandbox.pipe("query --table t.sbt", A);
    let near = sandbox.run("query random --depth 18 --count 120000 --spelling packed").ok();
    alone.fails(&["entry 92306", "gen --size 3x3 -o t.sbt"]);
    sandbox.write("boards.txt", format!("{near}{A}\n{near}"));
    let stream = sandbox.run("query --table t.sbt --input boards.txt");
    assert_eq!(
        (stream.stdout.lines().count(), stream.stderr, stream.status),
        (120_000, alone.stderr, 2)
    );
}

#[test]
fn a_compact_table_serves_every_subcommand_alike() {
    let sandbox = Sandbox::new();
    sandbox.run("gen --size 2x4 --compact").ok();
    let boards = sandbox.run("query random --size 4x2 --count 30").ok();
    for words in [
        "--order rdlu",
        "hint",
        "all --format json",
        "all --count",
        "show",
        "check --answer ul --trace --format json",
        "random --per-depth --seed 1",
    ] {
        let words = format!("query --size 4x2 --goal blank-first {words}");
        assert_eq!(sandbox.pipe(&words, &boards).stdout, pipe(&words, &boards).stdout, "{words}");
    }
    assert!(sandbox.run("query stats --size 2x4").ok().contains("2x4 compact table"));
    assert!(sandbox.run("query verify --size 2x4").ok().contains("2x4-compact.sbt"));
    sandbox.run("gen --size 2x4").ok();
    assert!(sandbox.run("query verify --size 2x4").ok().contains("full table"));
}

#[test]
fn a_weaker_table_has_its_own_name_and_is_found_under_the_old_one() {
    let sandbox = Sandbox::new();
    let [usual, own] = ["tables/4x4.sbt", "tables/4x4-6-6-3.sbt"];
    let easy = "query --size 4x4 --scramble uuulll";
    fs::create_dir(sandbox.path("tables")).unwrap();
    sandbox.write(usual, "stronger");
    sandbox.run("gen --size 4x4 --patterns 6-6-3").ok();
    assert_eq!(sandbox.read(usual), b"stronger");
    sandbox.run(easy).fails(&["4x4.sbt", "run: gen --size 4x4 -o "]);

    fs::rename(sandbox.path(own), sandbox.path(usual)).unwrap();
    sandbox.run(easy).is("rrrddd\n", 0);
    // The file with the table's own name is the later one, so it is preferred.
    sandbox.write(own, "cut");
    sandbox.run(easy).fails(&["4x4-6-6-3.sbt", "run: gen --size 4x4 --patterns 6-6-3 -o "]);

    fs::remove_file(sandbox.path(own)).unwrap();
    let mut file = sandbox.read(usual);
    file[..11_000_000].fill(0);
    sandbox.write(usual, file);
    sandbox.run(easy).fails(&["4x4.sbt", "damaged"]);
}
