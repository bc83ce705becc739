use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use tempfile::TempDir;

pub const A: &str = "234150768";
pub const A_MOVES: &str = "ullddrurdllurdruldr\n";

/// A working folder, with an empty table directory `tables`.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<OsString> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect();
        names.sort();
        names
    }

    /// The words are split at spaces. `query` and `gen` are first on the PATH.
    pub fn command(&self, words: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_query")).parent().unwrap();
        let others = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths(
            [binaries.into()].into_iter().chain(std::env::split_paths(&others)),
        )
        .unwrap();
        let mut words = words.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .current_dir(self.0.path())
            .env("PATH", path)
            .env("SLIDEBASE_DIR", self.path("tables"));
        command.env_remove("COLUMNS");
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        self.pipe(words, "")
    }

    pub fn pipe(&self, words: &str, stdin: impl AsRef<[u8]>) -> Ran {
        finish(self.command(words), stdin.as_ref())
    }

    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let mut command = self.command("bash -c");
        command.arg(script);
        finish(command, b"")
    }
}

pub fn finish(command: Command, stdin: &[u8]) -> Ran {
    let output = assert_cmd::Command::from_std(command)
        .write_stdin(stdin)
        .timeout(Duration::from_secs(120))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
        status: output.status.code().unwrap_or(-1),
    }
}

impl Ran {
    /// The stdout of a run that succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn is(&self, stdout: &str, status: i32) {
        assert_eq!((self.stdout.as_str(), self.status), (stdout, status), "{self:?}");
    }

    /// Status 2, and one line on stderr that has all the parts.
    #[track_caller]
    pub fn fails(&self, parts: &[&str]) {
        let is_clear =
            self.stderr.lines().count() == 1 && parts.iter().all(|part| self.stderr.contains(part));
        assert!(self.status == 2 && is_clear, "{self:?}");
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn run(words: &str) -> Ran {
    Sandbox::new().run(words)
}

pub fn pipe(words: &str, stdin: impl AsRef<[u8]>) -> Ran {
    Sandbox::new().pipe(words, stdin)
}

/// The values of these keys, as a list.
pub fn picked(object: &serde_json::Value, keys: &str) -> serde_json::Value {
    keys.split(' ')
        .map(|key| object.get(key).unwrap_or_else(|| panic!("no {key} in {object}")).clone())
        .collect()
}
