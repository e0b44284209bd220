use crate::project::Project;

#[test]
fn the_examples_of_the_command_line_work() {
    let project = Project::with(&[
        ("main.cbc", "__code step(int);\nint main(void) { goto step(3); return 0; }\n"),
        ("steps.cbc", "__code step(int n) { if (n) goto step(n - 1); }\n"),
    ]);
    let blocks: Vec<&str> = include_str!("../../docs/command-line.md").split("```sh\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        project.succeed(block.split("```").next().unwrap());
    }
}
