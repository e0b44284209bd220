use crate::project::Project;

fn project() -> Project {
    let function = |n| format!("int f{n}(int x) {{ for (int i = 0; i < x; i++) x ^= s(x * {n} + i); return x; }}\n");
    let large = "static int s(int x) { return x / 3; }\n".to_owned() + &(0..1500).map(function).collect::<String>();
    Project::with(&[("a.c", &format!("{large}#warning a\n")), ("b.c", "#warning b\n"), ("c.c", "#warning c\n")])
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let project = project();
    let build = |threads| project.succeed(&format!("cbcc -fthreads={threads} -c a.c b.c c.c 2>&1; cksum a.o b.o c.o"));
    assert_eq!(build(1), build(4));
}

#[test]
fn tokens_go_back_to_the_jobserver() {
    let script = "mkfifo jobs; exec 3<>jobs; printf ab >&3\n\
        MAKEFLAGS='-j3 --jobserver-auth=fifo:jobs' cbcc -fthreads=3 -c a.c b.c c.c\n\
        MAKEFLAGS='-j3 --jobserver-auth=3,3' cbcc -fthreads=3 -c a.c b.c c.c\n\
        dd bs=16 count=1 iflag=nonblock <&3 | wc -c";
    assert_eq!(project().succeed(script).trim(), "2");
}
