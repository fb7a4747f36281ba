//! Runs the command from the repository's root.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

#[derive(Debug)]
pub struct Done {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Done {
    /// The objects printed. There must be some, so that no check on them passes for want of any.
    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        assert!(!self.out.is_empty(), "nothing was printed: {self:#?}");
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn printed(&self, out: &str) {
        assert_eq!((self.code, self.out.as_str()), (0, out), "{}", self.err);
    }

    /// Checks the exit code, and that either stream has these words.
    #[track_caller]
    pub fn said(&self, code: i32, words: &str) {
        let found = self.err.contains(words) || self.out.contains(words);
        assert!(self.code == code && found, "wanted {code} and {words:?}: {self:#?}");
    }
}

/// Words are split at spaces; `+` stands for a space within one.
pub fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tinyida"));
    command.args(words.split_whitespace().map(|word| word.replace('+', " ")));
    // Tables that a test builds stay out of the user's own cache.
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.current_dir(super::root()).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(mut command: Command, input: impl AsRef<[u8]>) -> Done {
    let mut child = command.spawn().unwrap();
    // It may refuse before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Done { code: output.status.code().unwrap(), out, err }
}

pub fn run(words: &str, input: impl AsRef<[u8]>) -> Done {
    finish(command(words), input)
}

/// Runs in a new folder that holds these files.
pub fn run_among(words: &str, files: &[(&str, &str)]) -> Done {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = command(words);
    command.current_dir(&folder);
    finish(command, "")
}
