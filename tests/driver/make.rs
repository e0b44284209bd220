use crate::project::Project;

#[test]
fn the_example_project_builds_and_follows_its_header() {
    let project = Project::with(&[]);
    project.succeed(&format!("cp '{}'/examples/project/* .; make", env!("CARGO_MANIFEST_DIR")));
    assert_eq!(project.succeed("printf 'one two\\nthree' | ./count"), "3 words, 1 lines\n");
    project.succeed("make --question");
    assert_eq!(project.succeed("make --what-if=words.h | grep -c -- ' -c '"), "2\n");
    project.succeed("make clean");
    assert_eq!(project.files(), ["CMakeLists.txt", "Makefile", "main.cbc", "words.cbc", "words.h"]);
}

#[test]
fn options_are_listed_for_shells() {
    assert_eq!(
        Project::with(&[]).succeed("cbcc --completion=-fsan; cbcc --completion=-fno-trai"),
        "-fsanitize=\n-fno-trail\n"
    );
}
