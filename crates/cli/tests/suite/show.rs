//! `query show`.

use crate::support::*;

#[test]
fn show_fits_the_width_and_draws_a_picture() {
    let sandbox = Sandbox::new();
    let mut narrow = sandbox.command("query show 130425786 --answer ld");
    narrow.env("COLUMNS", "20");
    let expected = "2 moves, not to the goal: ld\n\n start      1. l\n 1  3  .    1  . [3]\n 4  2  5    4  2  5\n 7  8  6    7  8  6\n\n 2. d\n 1 [2] 3\n 4  .  5\n 7  8  6\n";
    finish(narrow, b"").is(expected, 0);
    sandbox.run("query show 130425786 --answer u").fails(&["move 1 leaves the board"]);
    sandbox.run("query show 213456780 --svg no.svg").fails(&["unsolvable"]);
    sandbox.run("query show 130425786 --svg yes.svg").is("4 moves: ldrd\n", 0);
    let picture = String::from_utf8(sandbox.read("yes.svg")).unwrap();
    assert_eq!(picture.matches("<animateTransform").count(), 8);
    assert!(picture.contains(r#"values="72 8;72 8;136 8;136 8""#), "tile 3 slides right");
    assert_eq!(sandbox.names(""), ["yes.svg"]);
}
