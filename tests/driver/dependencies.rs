use crate::project::Project;

fn project() -> Project {
    Project::with(&[("src/a.c", "#include <errno.h>\n#include \"b $#.h\"\nint a;\n"), ("src/b $#.h", "")])
}

#[test]
fn names_are_quoted_for_make() {
    let rule = project().succeed("cbcc -MM -MP -MQ 'x$.o' -MT '$(y)' src/a.c");
    assert_eq!(rule, "x$$.o $(y): src/a.c src/b\\ $$\\#.h\nsrc/b\\ $$\\#.h:\n");
}

#[test]
fn the_file_and_the_target_follow_the_output() {
    let project = project();
    assert!(project.succeed("cbcc -MMD -c src/a.c -o src/z.o; cat src/z.d").starts_with("src/z.o: src/a.c "));
    assert!(project.succeed("cbcc -MD -c src/a.c; cat a.d").contains("/errno.h"));
    assert!(project.succeed("cbcc -Wp,-MMD,deps -c src/a.c; cat deps").starts_with("a.o: src/a.c "));
}

#[test]
fn a_header_that_is_yet_to_be_made_can_be_listed() {
    let project = Project::with(&[("a.c", "#include \"made.h\"\n")]);
    assert_eq!(project.succeed("cbcc -MM -MG a.c"), "a.o: a.c made.h\n");
    project.fail("cbcc -MD -c a.c", "made.h");
    assert_eq!(project.files(), ["a.c"]);
}
