//! The task runtime as a running program shows it: its settings, its messages, its libraries and its examples.
//!
//! `CBCC_TEST_FLAGS` in the environment adds options, such as a sanitizer.

mod examples;
mod failures;
mod process;
mod timeline;

use crate::project::Project;

const HEADERS: &str = "#define _GNU_SOURCE\n#include <cbc/data.h>\n#include <pthread.h>\n#include <stdio.h>\n\
    #include <stdlib.h>\n#include <unistd.h>\n";
/// Follows the lines of `HEADERS`, so that messages count from the test's own first line.
const FIRST_LINE: &str = "#line 1\n";

/// A folder in which `a.out` is built from `source`.
fn built(source: &str) -> Project {
    let project = Project::with(&[("a.cbc", &format!("{HEADERS}{FIRST_LINE}{source}"))]);
    project.succeed("cbcc -O2 $CBCC_TEST_FLAGS a.cbc");
    project
}
