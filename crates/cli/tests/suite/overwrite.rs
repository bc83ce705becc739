//! No command writes to a file that it reads.

#![cfg(unix)]

use crate::support::*;

#[test]
fn an_input_is_never_written_to() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "130425786\n");
    sandbox.write("out", "ldrd\n");
    let setup = "ln -s in soft; ln in hard; ln out judgemessage.txt; gen --size 2x2 -o table";
    sandbox.shell(&format!("{setup}; gen --size 2x2; ln -s tables/*.sbt usual")).ok();
    let contents = || ["in", "out", "table", "usual"].map(|name| sandbox.read(name));
    let before = contents();
    for (words, status) in [
        ("show --input in --svg in", 2),
        ("show --input in --svg soft", 2),
        ("show --input hard --svg ./in", 2),
        ("show --svg in < in", 2),
        ("show 1,2/0,3 --table table --svg table", 2),
        ("show 1,2/0,3 --svg usual", 2),
        ("--input in >> in", 2),
        ("hint < in >> hard", 2),
        ("check --input in --answers out >> out", 2),
        ("stats --table table >> table", 2),
        ("judge hdu1043 --testlib in out out soft", 3),
        ("judge hdu1043 --kattis in out . < in", 2),
    ] {
        let ran = sandbox.shell(&format!("query {words}"));
        assert!(ran.status == status && ran.stderr.contains("the same file"), "{words}: {ran:?}");
        assert!(contents() == before, "{words}");
    }
    sandbox.shell("query show --input in --svg out && query < /dev/null > /dev/null").ok();
}
