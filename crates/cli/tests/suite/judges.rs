use crate::support::*;

#[test]
fn hdu1043_takes_nine_tokens_however_they_are_split() {
    for name in ["hdu1043", "poj1077", "zoj1217"] {
        let ran = pipe(
            &format!("query judge {name}"),
            "2 3\n4 1 5 x 7\n6 8 1 2 3 4 5 6 7 8 x\n\n2 1 3 4 5 6 7 8 x",
        );
        ran.is(&format!("{A_MOVES}\nunsolvable\n"), 0);
    }
    pipe("query judge hdu1043 --goal snail", "123084765").is("r\n", 0);
    let ran = pipe("query judge hdu1043", "1 3 y 4 2 5 7 8 6\n1 3 x 4 2 5 7 8 6\n1 2");
    ran.is("invalid\nldrd\ninvalid\n", 2);
    assert!(ran.stderr.contains("stdin:3: the input ends after 2 tiles"), "{ran:?}");
}

#[test]
fn uva652_parts_its_cases_by_empty_lines() {
    pipe("query judge uva652", "3\n\n1 3 x 4 2 5 7 8 6\n\n12345678x\n\n21345678x\n")
        .is("ldrd\n\n\n\nunsolvable\n", 0);
    assert!(pipe("query judge uva652", "2\n13x425786").stderr.contains("the count is 2"));
}

#[test]
fn hdu3567_gives_the_alphabetically_first_solution() {
    let ran = pipe("query judge hdu3567", "2\n12X453786\n12345678X\n564178X23\n7568X4123\n");
    ran.is("Case 1: 2\ndd\nCase 2: 8\nurrulldr\n", 0);
    pipe("query judge hdu3567", "1\n162X53478\n12345678X\n").is("Case 1: 9\ndruurdldr\n", 0);
}

#[test]
fn uva10085_gives_the_lowest_farthest_board_and_a_path_to_it() {
    let path = run("query --pairs 264137058 815736402").ok().to_uppercase();
    assert_eq!(path.trim().len(), 31);
    let case = |number| format!("Puzzle #{number}\n8 1 5\n7 3 6\n4 0 2\n{path}\n");
    pipe("query judge uva10085", "2\n\n2 6 4\n1 3 7\n0 5 8\n\n2 6 4\n1 3 7\n0 5 8\n")
        .is(&(case(1) + &case(2)), 0);
}

#[test]
fn uva10181_solves_the_fifteen_puzzle() {
    let input =
        "2\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 0\n";
    pipe("query judge uva10181", input).is("RD\nThis puzzle is not solvable.\n", 0);
}
