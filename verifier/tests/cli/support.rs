//! Running the binary in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tileproof");

/// A path from the root of the repository.
pub fn repository(path: &str) -> String {
    // Under Wine this adds the drive.
    let folder = std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap();
    format!("{}/../{path}", folder.display().to_string().replace(std::path::MAIN_SEPARATOR, "/"))
}

/// A path under `fixtures/`.
pub fn fixture(path: &str) -> String {
    repository(&format!("fixtures/{path}"))
}

/// The environment in which Python finds the wheel's module without the wheel.
pub fn python_module() -> [(&'static str, String); 2] {
    [("PYTHONPATH", repository("verifier/python")), ("PYTHONDONTWRITEBYTECODE", "1".to_owned())]
}

/// A path in the folder of other people's files.
pub fn corpus(path: &str) -> String {
    let folder = std::env::var("TILEPROOF_CORPUS").expect("TILEPROOF_CORPUS names the corpus");
    Path::new(&folder).join(path).display().to_string()
}

/// Runs the binary in an empty folder.
pub fn tileproof(arguments: &[&str]) -> Ran {
    Folder::new().run(arguments)
}

/// A temporary working folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary, set to run here.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments);
        command
    }

    /// A program set to run here, with nothing of the surrounding CI in its environment.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.0.path());
        for variable in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "CLICOLOR_FORCE", "CI_NODE_INDEX", "CI_NODE_TOTAL"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.command(arguments).output().unwrap().into()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in the results:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in the messages:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}:\n{}\n{}", self.stdout, self.stderr))
    }

    /// The `--json` of a run without its `timing`, which is all that may differ between two runs.
    #[track_caller]
    pub fn timeless(&self) -> Value {
        let mut results = self.json();
        for recipe in results["recipes"].as_array_mut().unwrap() {
            recipe.as_object_mut().unwrap().remove("timing").unwrap();
        }
        results
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
