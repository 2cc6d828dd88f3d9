//! A scratch folder to run `noughts` in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;

pub const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub struct Lab(tempfile::TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Copies in all that a folder holds.
    pub fn copy_in(&self, folder: &Path) {
        fn copy(from: &Path, to: &Path) {
            if from.is_file() {
                return std::fs::write(to, std::fs::read(from).unwrap()).unwrap();
            }
            std::fs::create_dir_all(to).unwrap();
            for name in from.read_dir().unwrap().map(|entry| entry.unwrap().file_name()) {
                copy(&from.join(&name), &to.join(&name));
            }
        }
        copy(folder, self.0.path());
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn rows(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        let reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.into_deserialize().map(Result::unwrap).collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(NOUGHTS);
        command.current_dir(self.0.path()).args(shlex::split(arguments).unwrap());
        command.env_remove("CARGO_PKG_NAME");
        command
    }

    /// Waits for a running program to make a file.
    pub fn wait_for(&self, name: &str, child: &mut std::process::Child) {
        while !self.path(name).exists() {
            assert!(child.try_wait().unwrap().is_none(), "it ended without making {name}");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }

    /// Standard output of a call that must succeed.
    pub fn run(&self, arguments: &str) -> String {
        self.typing(arguments, "")
    }

    pub fn typing(&self, arguments: &str, input: impl Into<Vec<u8>>) -> String {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        String::from_utf8(command.write_stdin(input).assert().success().get_output().stdout.clone())
            .unwrap()
    }

    /// Standard error of a call that must succeed.
    pub fn messages(&self, arguments: &str) -> String {
        let call = self.command(arguments).assert().success();
        String::from_utf8_lossy(&call.get_output().stderr).into_owned()
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    pub fn json_of_failure(&self, arguments: &str) -> Value {
        let call = self.command(&format!("{arguments} --json")).assert().code(1);
        serde_json::from_slice(&call.get_output().stdout).unwrap()
    }

    /// Checks the exit status, and that standard error has each of `words`.
    #[track_caller]
    pub fn ends(&self, arguments: &str, status: i32, words: &[&str]) {
        let call = self.command(arguments).assert().code(status);
        assert_says(&String::from_utf8_lossy(&call.get_output().stderr), words);
    }

    #[track_caller]
    pub fn assert_same_run(&self, one: &str, other: &str) {
        for file in ["games.csv", "metrics.csv", "model.safetensors", "config.toml"] {
            let [ours, theirs] = [one, other].map(|run| self.bytes(&format!("{run}/{file}")));
            assert!(ours == theirs, "{file} differs between {one} and {other}");
        }
    }
}

/// A path inside the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A text with this system's separator between folders.
pub fn native(text: &str) -> String {
    text.replace('/', std::path::MAIN_SEPARATOR_STR)
}

/// Programs started from here on hear a hang-up, even if the tests run under `nohup`: a child
/// inherits an ignored signal, but not a caught one.
#[cfg(unix)]
pub fn undo_nohup() {
    let caught = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGHUP, caught).unwrap();
}

#[track_caller]
pub fn assert_says(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "expected `{word}` in:\n{text}");
    }
}

#[track_caller]
pub fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    let value = value.as_f64().unwrap();
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}
