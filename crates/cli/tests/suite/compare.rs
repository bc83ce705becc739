//! `query compare`.

use crate::support::*;

#[test]
fn compare_runs_each_method_that_fits() {
    let runs = run("query compare 130425786 --format json").json();
    assert_eq!(runs.len(), 8);
    assert!(runs.iter().all(|run| run["length"] == 4 && run["expanded"].as_u64() >= Some(4)));
    let means =
        run("query compare --method idastar --method table 130425786 123456708 123450786").ok();
    assert!(
        means.contains("Distance 1: means over 2 boards") && means.contains("Building the table"),
        "{means}"
    );
    run("query compare --size 4x4 --scramble ul")
        .fails(&["too large for bfs-map", "--method idastar"]);
    assert_eq!(
        run("query compare --size 4x4 --scramble ul --method idastar --format json").json()[0]["length"],
        2
    );
}
