//! A folder of files in which a test runs commands.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use cbcc_generate::process::{Outcome, Run, limited};
use tempfile::TempDir;

pub const CBCC: &str = env!("CARGO_BIN_EXE_cbcc");
pub const EMPTY_MAIN: &str = "int main(void) { return 0; }\n";

pub struct Project {
    folder: TempDir,
    temporaries: TempDir,
}

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self { folder: TempDir::new().unwrap(), temporaries: TempDir::new().unwrap() };
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn script(&self, name: &str, body: &str) {
        // Another thread's child could inherit a file that this process has open, and keep it from being run.
        self.write("script", format!("#!/bin/sh\n{body}\n"));
        self.succeed(&format!("mkdir -p \"$(dirname {name})\" && cp script {name} && rm script"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn files(&self) -> Vec<String> {
        let entries = self.folder.path().read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn shell(&self, script: &str) -> Command {
        let mut command = limited("sh", 120);
        let script = format!("PATH=\"$CBCC_FOLDER:$PATH\"\n{script}");
        command.args(["-ec", &script]).current_dir(&self.folder).env("TMPDIR", self.temporaries.path());
        command.env("CBCC_FOLDER", Path::new(CBCC).parent().unwrap()).env("CBCC_VERIFY", "1");
        command.env_remove("MAKEFLAGS").env_remove("CARGO_MAKEFLAGS");
        command
    }

    /// Runs shell commands, which must leave no temporary file.
    pub fn run(&self, script: &str) -> Outcome {
        let outcome = self.shell(script).outcome().unwrap();
        assert_eq!(self.temporaries.path().read_dir().unwrap().count(), 0, "`{script}` left a temporary file");
        outcome
    }

    /// The standard output of commands that must succeed.
    #[track_caller]
    pub fn succeed(&self, script: &str) -> String {
        let outcome = self.run(script);
        assert!(outcome.status.success(), "{script}: {outcome}");
        outcome.stdout
    }

    /// Asserts that the commands end with status 1 and say `complaint`.
    #[track_caller]
    pub fn fail(&self, script: &str, complaint: &str) {
        let outcome = self.run(script);
        assert!(outcome.status.code() == Some(1) && outcome.stderr.contains(complaint), "{script}: {outcome}");
    }
}
