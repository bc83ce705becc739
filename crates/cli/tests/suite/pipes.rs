//! Pipes and long files: when answers come, and what ends a run.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    sync::mpsc,
    time::Duration,
};

use crate::support::*;

#[test]
fn an_open_pipe_gets_each_answer_before_the_next_board() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("query")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, replies) = mpsc::channel();
    std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    let kinds = [
        ("1 3 0\n4 2 5\n7 8 6\n", "ldrd"),
        ("130425786\r", "ldrd"),
        ("1 2 3 4 5 6 7 8\n", "invalid"),
    ];
    // Enough plain lines to start the vector scanner and the memo.
    for (board, reply) in kinds.into_iter().chain([("1 3 x 4 2 5 7 8 6\n", "ldrd"); 4000]) {
        stdin.write_all(board.as_bytes()).unwrap();
        assert_eq!(replies.recv_timeout(Duration::from_secs(60)).unwrap(), reply);
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

/// Runs with stdout on a pipe, and gives the output and the most threads that were seen while it was read.
#[cfg(target_os = "linux")]
fn watch_threads(sandbox: &Sandbox, words: &str) -> (Vec<u8>, usize) {
    let mut child =
        sandbox.command(words).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut stdout = child.stdout.take().unwrap();
    let mut output = Vec::new();
    let mut threads = 0;
    while std::io::copy(&mut std::io::Read::take(&mut stdout, 20_000), &mut output).unwrap() > 0 {
        threads =
            threads.max(std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count());
    }
    output.push(child.wait().unwrap().code().unwrap() as u8);
    (output, threads)
}

#[cfg(target_os = "linux")]
#[test]
fn threads_change_no_byte_of_a_long_file() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("query random --count 150000 --seed 1 --spelling judge").ok();
    let mut input = String::new();
    for (index, line) in boards.lines().enumerate() {
        let extra = match index {
            _ if index % 9973 == 5 => "1 2 3\n",
            70_000 => "{\"note\": \"never closed\",\n",
            _ => "",
        };
        input.extend([
            line,
            if (100_000..110_000).contains(&index) { "\r\n" } else { "\n" },
            extra,
        ]);
    }
    sandbox.write("boards.txt", &input);
    for words in [
        "",
        "--format length",
        "--format json",
        "--moves tile",
        "hint",
        "all --count",
        "judge hdu1043",
    ] {
        let [one, several] = [1, 3].map(|threads| {
            watch_threads(
                &sandbox,
                &format!("query {words} --input boards.txt --threads {threads}"),
            )
        });
        assert!(
            one.0.iter().filter(|&&byte| byte == b'\n').count() > 149_000 && one.0 == several.0,
            "{words}"
        );
        assert_eq!((one.1, several.1), (1, 3), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_it_quietly() {
    for producer in
        ["yes 234150768 | query", "query random --count 999999999", "gen --format csv -o -"]
    {
        let ran = Sandbox::new()
            .shell(&format!("{producer} | head -1 >/dev/null; echo ${{PIPESTATUS[-2]}}"));
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("0\n", ""), "{producer}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn huge_input_needs_little_memory_and_a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.shell("head -c 1G /dev/zero | (ulimit -d 16000; query)").fails(&["stdin:1: ", "1 MiB"]);
    sandbox.shell("yes 234150768 | head -9000000 | (ulimit -d 16000; query) | uniq").is(A_MOVES, 0);
    sandbox.shell("query 234150768 >/dev/full").fails(&["cannot write to stdout"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_stops_when_nobody_can_read_its_answer() {
    let sandbox = Sandbox::new();
    let boards = "'1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12' '1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0'";
    sandbox
        .shell(&format!("timeout 30 query --threads 2 {boards} >/dev/full"))
        .fails(&["cannot write to stdout"]);
    sandbox
        .shell(&format!("timeout 30 query {boards} | head -1; echo ${{PIPESTATUS[0]}}"))
        .is("rd\n0\n", 0);
}

/// Each of these would run for hours, so it can end only by noticing that its reader has gone.
#[cfg(target_os = "linux")]
#[test]
fn every_long_search_stops_when_its_pipe_or_socket_is_closed() {
    use std::os::{fd::OwnedFd, unix::net::UnixStream};

    let sandbox = Sandbox::new();
    let five = sandbox.run("query random --size 5x5 --seed 1").ok().trim().replace(' ', ",");
    let hardest = "0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1";
    sandbox.write("estimate.txt", "1\n");
    let searches = [
        five.clone(),
        format!("{five} {five}"),
        format!("--format length {five}"),
        format!("--metric multi {five}"),
        format!("hint {five}"),
        format!("all {five}"),
        format!("all --count {five}"),
        format!("show {five}"),
        format!(
            "check --answer {} {five}",
            sandbox.run(&format!("query --fast --effort 1 {five}")).ok().trim()
        ),
        format!("audit --answers estimate.txt {five}"),
        format!("all --count {hardest}"),
        format!("compare --method idastar {hardest}"),
        "random --size 5x5 --format json".into(),
    ];
    let mut commands = Vec::from(searches.map(|words| format!("query {words} --timeout none")));
    // Each of these boards takes a short search, and an audit prints only at its end.
    let record = r#"{"board":"1 2 3 4/5 6 7 8/9 10 0 11","estimate":1}"#;
    commands.push(format!("query audit < <(yes '{record}')"));
    for words in commands {
        let pipe = OwnedFd::from(std::io::pipe().unwrap().1);
        let socket = OwnedFd::from(UnixStream::pair().unwrap().1);
        for stdout in [pipe, socket] {
            let mut command = sandbox.command("bash -c");
            command.arg(format!("timeout 60 {words}")).stdout(stdout);
            let output = command.output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert_eq!((output.status.code(), &*stderr), (Some(0), ""), "{words}");
        }
    }
}

/// The limit on processor time is far less than the build needs.
#[cfg(target_os = "linux")]
#[test]
fn gen_stops_building_for_a_closed_pipe() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("bash -c");
    command.arg("ulimit -c 0 -t 5; gen --size 4x5 -o -");
    command.stdout(std::io::pipe().unwrap().1);
    assert_eq!(command.status().unwrap().code(), Some(0));
}
