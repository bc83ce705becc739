//! The commands that messages offer are run, and must work.

#![cfg(unix)]

use crate::support::*;

fn advised(ran: &Ran) -> &str {
    ran.stderr.lines().next().unwrap().split_once("run: ").unwrap().1
}

#[test]
fn what_people_type_first_gets_the_command_that_they_meant() {
    let sandbox = Sandbox::new();
    sandbox.write("my boards", A);
    sandbox.write("in.txt", A);
    for typed in [
        "in.txt",
        "'my boards'",
        "solve 234150768",
        "solve 2 3 4 1 5 x 7 6 8",
        "solve in.txt --order udlr",
    ] {
        let ran = sandbox.shell(&format!("query {typed}"));
        assert_eq!(ran.status, 2);
        sandbox.shell(advised(&ran)).is(A_MOVES, 0);
    }
    assert_eq!(advised(&sandbox.run("query hint in.txt")), "query hint --input in.txt");
}

#[test]
fn a_cut_off_table_is_rebuilt_on_a_stated_guess() {
    let sandbox = Sandbox::new();
    for (options, file) in
        [("--goal snail", "tables/3x3-r2c2.sbt"), ("--compact", "tables/3x3-compact.sbt")]
    {
        sandbox.run(&format!("gen {options}")).ok();
        let whole = sandbox.read(file);
        sandbox.write(file, &whole[..1000]);
        let ran =
            sandbox.run(&format!("query 283104765 123456708 {}", options.replace("--compact", "")));
        ran.fails(&["cannot be read, but if it was"]);
        sandbox.shell(advised(&ran)).ok();
        assert!(sandbox.read(file) == whole);
    }
}

#[test]
fn a_newer_versions_table_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.run("gen -o new.sbt").ok();
    let mut newer = sandbox.read("new.sbt");
    let version = newer.len() - 10;
    newer[version] = 99;
    sandbox.write("new.sbt", &newer);
    let ran = sandbox.run(&format!("query --table new.sbt {A}"));
    ran.fails(&["version 99", "upgrade"]);
    sandbox.shell(advised(&ran)).ok();
    assert!(sandbox.read("new.sbt") == newer);
    let built = advised(&ran).rsplit(' ').next().unwrap();
    sandbox.run(&format!("query --table {built} {A}")).is(A_MOVES, 0);
}

#[test]
fn help_wraps_and_lists_only_options_that_do_something() {
    let help = |words: &str| Sandbox::new().shell(&format!("COLUMNS=60 query {words} --help")).ok();
    assert!(help("check").lines().all(|line| line.len() <= 60));
    for (name, shown, hidden) in [
        ("stats", "--goal ", "--input"),
        ("hint", "--order", "--effort"),
        ("check", "--blank", "--order"),
    ] {
        assert!(help(name).contains(shown) && !help(name).contains(hidden), "{}", help(name));
    }
}
