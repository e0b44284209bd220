use crate::project::{EMPTY_MAIN, Project};

/// Overruns an array in a segment, which then leaves by a goto.
const OVERRUN: &str = "#include <stdio.h>\n#include <string.h>\n\
    __code done(int c) { printf(\"%c\\n\", c); }\n\
    __code fill(int size) { char bytes[16]; memset(bytes, 'x', size); puts(memchr(bytes, 0, 16) ?: \"full\"); goto done(bytes[3]); }\n\
    int main(int count, char **words) { goto fill(count > 1 ? 16 * count : 16); }\n";

#[test]
fn an_overrun_in_a_segment_is_caught() {
    let project = Project::with(&[("a.cbc", OVERRUN)]);
    for (flags, complaint) in [
        ("-O0 -fstack-protector-strong", "stack smashing detected"),
        ("-O2 -fstack-protector-strong", "stack smashing detected"),
        ("-O2 -fno-fuse -fstack-protector-strong", "stack smashing detected"),
        ("-O2 -D_FORTIFY_SOURCE=2", "buffer overflow detected"),
        ("-O2 -fno-fuse -D_FORTIFY_SOURCE=3", "buffer overflow detected"),
    ] {
        assert_eq!(project.succeed(&format!("cbcc {flags} a.cbc; ./a.out")), "full\nx\n");
        let said = project.succeed("ulimit -c 0; ./a.out long 2>&1 || true");
        assert!(said.contains(complaint), "{flags}: {said}");
    }
}

#[test]
fn fortifying_knows_sizes_that_are_computed() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\n\
        int main(int n, char **words) { char *p = malloc(n * 4); sprintf(p, \"%d%s\", n, words[1]); puts(p); }\n";
    let project = Project::with(&[("a.c", source)]);
    assert_eq!(project.succeed("cbcc -O2 -D_FORTIFY_SOURCE=3 a.c; ./a.out abcdef"), "2abcdef\n");
    assert!(project.succeed("ulimit -c 0; ./a.out abcdefg 2>&1 || true").contains("buffer overflow detected"));
}

#[test]
fn segments_are_probed_and_are_marked_as_targets() {
    let project = Project::with(&[("a.cbc", "void use(char *);\n__code wide(void) { char a[100000]; use(a); }\n")]);
    let assembly = project.succeed("cbcc -O2 -fstack-clash-protection -fcf-protection -S a.cbc -o -");
    assert!(assembly.contains("endbr64") && assembly.contains("subq\t$4096, %rsp"), "{assembly}");
    assert!(project.succeed("cbcc -fcf-protection -c a.cbc; readelf -n a.o").contains("IBT, SHSTK"));
}

#[test]
fn sanitizers_are_chosen_by_the_whole_command_line() {
    let project = Project::with(&[("a.c", EMPTY_MAIN)]);
    project.fail("cbcc -fsanitize=address,undefined a.c", "`-fsanitize=undefined` is not supported");
    project.fail("cbcc -fsanitize=address -fsanitize=thread a.c", "cannot be combined");
    project.fail("cbcc -fsanitize=address -fsanitize-recover=address a.c", "is not supported");
    let symbols = |flags| project.succeed(&format!("cbcc -c {flags} a.c; nm a.o"));
    assert!(symbols("-fsanitize=address,undefined -fno-sanitize=undefined").contains("__asan_init"));
    assert!(symbols("-fsanitize=address -fno-sanitize=all -fsanitize=thread").contains("__tsan_init"));
    assert!(!symbols("-fsanitize=thread -fno-sanitize=thread").contains("san"));
}
