use super::built;
use crate::project::Project;

#[track_caller]
fn stops(project: &Project, command: &str, message: &str) {
    for workers in [1, 3] {
        let outcome = project.run(&format!("export CBC_THREADS={workers}; {command}"));
        assert_eq!((outcome.status.code(), outcome.stderr.as_str()), (Some(70), message), "{command}");
    }
}

#[test]
fn a_deadlock_names_the_tasks_and_the_empty_data() {
    let project = built(
        "__code copy(const __data int *from, __out int *to) { *to = *from; }
        __code both(__data int *a, __data int *b) {}
        __code lend(__data int *own, __data int **other) { par goto both(own, *other); }
        int main(int count, char **words) {
          __data int *a = cbc_new(int);
          __data int *b = cbc_new(int), *d;
          if (*words[1] == 'c') { __data int *c = cbc_new_value(int); d = cbc_new_value(int);
            par goto both(a, c); par goto lend(c, &d); par goto both(c, d); par goto copy(cbc_new_value(int), a); }
          else for (int n = 0; n < 10000; n++) par goto copy(a, b);
          if (*words[1] == 'w') cbc_wait(b);
          if (*words[1] != 'e') cbc_wait_all();
        }",
    );
    let cause = "  `copy` from a.cbc:9 (10000 times) needs a producer for the empty data segment made at a.cbc:5\n";
    let wait = "  the wait needs its turn at the data segment made at a.cbc:6\n";
    stops(&project, "./a.out wait", &format!("cbc: a.cbc:10: deadlock: this wait can never end\n{cause}{wait}"));
    stops(&project, "./a.out all", &format!("cbc: a.cbc:11: deadlock: this wait can never end\n{cause}"));
    assert_eq!(
        project.succeed("./a.out exit 2>&1"),
        format!("cbc: the program ends with tasks that can never run\n{cause}")
    );
    let cycle = project.run("./a.out cycle");
    let is_named = |line: u32| cycle.stderr.contains(&format!("`both` from a.cbc:{line} needs its turn"));
    assert!(cycle.status.code() == Some(70) && is_named(3) && is_named(8), "{cycle}");
}

#[test]
fn misuse_is_reported() {
    let project = built(
        "__data int *global;
        __code write_it(__data int *value) {}
        __code upgrade(const __data int *value) { par goto write_it(global); }
        __code block(void) { cbc_wait_all(); }
        __code drop(void) { cbc_release(cbc_new(int)); }
        __code each(struct cbc_index at) {}
        int main(int count, char **words) {
          global = cbc_new_value(int, 1);
          if (*words[1] == 'u') par goto upgrade(global);
          if (*words[1] == 'b') par goto block();
          if (*words[1] == 'd') par goto drop();
          if (*words[1] == 'i') par goto each(iterate(1l << 32, 1l << 32));
          cbc_wait_all();
        }",
    );
    for (command, message) in [
        (
            "./a.out u",
            "a.cbc:3: `write_it` would write the data segment made at a.cbc:8, which its parent `upgrade` only reads",
        ),
        (
            "./a.out b",
            "a.cbc:4: the task `block`, from a.cbc:10, waits\n  a task never blocks: let it spawn a reader instead",
        ),
        (
            "./a.out d",
            "the data segment made at a.cbc:5 is released more often than it was retained\n  \
            a task need not release its arguments, or what it made",
        ),
        ("./a.out i", "a.cbc:12: `each` iterates over too many indices"),
        ("CBC_THREADS=two ./a.out n", "CBC_THREADS must be a number from 1 to 1024, not `two`"),
        ("CBC_THREADS=0 ./a.out n", "CBC_THREADS must be a number from 1 to 1024, not `0`"),
        ("CBC_TRACE=no/file ./a.out n", "CBC_TRACE: cannot write no/file: No such file or directory"),
    ] {
        stops(&project, command, &format!("cbc: {message}\n"));
    }
}

#[test]
fn running_out_of_memory_is_reported() {
    let project = built(
        "__code use(__data int *value) {}
        int main(int count, char **words) {
          if (*words[1] == 'a') cbc_new_array(long, -1);
          for (__data int *empty = cbc_new(int);;) if (*words[1] == 't') par goto use(empty); else cbc_new(int);
        }",
    );
    let array = "cbc: a.cbc:3: out of memory: no room for a data segment of 18446744073709551615 elements of 8 bytes\n";
    stops(&project, "./a.out array", array);
    for what in ["tasks", "data"] {
        let small = "cbc: out of memory: no room for 4194304 more bytes of tasks and data segments\n";
        stops(&project, &format!("ulimit -s 1024; ulimit -v 60000; ./a.out {what}"), small);
    }
}

#[test]
fn cerium_checks_its_slots_and_its_order() {
    let project = built(
        "#include <cerium.h>
        __code nothing(const struct cerium_view *task, struct cbc_index at) {}
        int main(int count, char **words) {
          cerium_task *task = cerium_create(nothing);
          if (count > 1) cerium_spawn(task);
          cerium_set_parameter(task, CERIUM_SLOTS, 0);
        }",
    );
    stops(&project, "./a.out", "cbc: the task `nothing`, created at a.cbc:4, has no slot 8: the last is 7\n");
    stops(&project, "./a.out late", "cbc: the task `nothing`, created at a.cbc:4, is already spawned\n");
}
