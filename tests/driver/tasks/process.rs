use super::{HEADERS, built};
use crate::project::{EMPTY_MAIN, Project};

#[test]
fn only_a_program_that_uses_tasks_links_them() {
    let project = built("__code none(void) {}\nint main(void) { par goto none(); }");
    project.write("plain.c", EMPTY_MAIN);
    project.succeed("nm a.out | grep -q __cbc_spawn; cbcc plain.c; test -z \"$(nm a.out | grep cbc_)\"");
    assert_eq!(project.succeed("cbcc -static -Wl,--gc-sections a.cbc 2>&1; ./a.out"), "");
}

#[test]
fn as_many_tasks_run_at_once_as_there_are_workers() {
    let project = built(
        "pthread_barrier_t all;
        __code meet(const __data int *shared) { pthread_barrier_wait(&all); }
        __code lend(const __data int *shared, int count) { while (count--) par goto meet(shared); }
        __code each(struct cbc_index at) { pthread_barrier_wait(&all); }
        int main(void) {
          int count = atoi(getenv(\"CBC_THREADS\"));
          pthread_barrier_init(&all, NULL, count);
          __data int *shared = cbc_new_value(int);
          for (int n = 0; n < count; n++) par goto meet(shared);
          cbc_wait_all();
          usleep(50000); // Long enough for them to fall asleep.
          par goto lend(shared, count);
          cbc_wait_all();
          par goto each(iterate(count));
          cbc_wait_all();
          char command[64];
          sprintf(command, \"ls /proc/%d/task | wc -l\", getpid());
          return system(command);
        }",
    );
    assert_eq!(project.succeed("for n in 1 2 7; do CBC_THREADS=$n ./a.out; done"), "1\n2\n7\n");
}

#[test]
fn a_program_and_its_libraries_share_one_scheduler() {
    let library = "__code NAME(__data long *digits, int digit) { *digits = *digits * 10 + digit; }
        __code lend(__data long *digits) { par goto NAME(digits, DIGIT); }
        void *spawn(__data long **digits) {
          if (!*digits) *digits = cbc_new_value(long, 0);
          par goto lend(*digits);
          return lend;
        }
        long finish(__data long *digits) { cbc_wait_all(); return *digits; }";
    let opener = "#include <dlfcn.h>
        #define CALL(library, type, name) ((type (*)(void *))dlsym(library, name))
        int main(void) {
          void *one = dlopen(\"./one.so\", RTLD_NOW), *two = dlopen(\"./two.so\", RTLD_NOW), *digits = NULL;
          void *lend = CALL(one, void *, \"spawn\")(&digits);
          CALL(two, void *, \"spawn\")(&digits);
        #ifdef OWN_TASKS
          par goto ((__code (*)(__data long *))lend)(*(__data long **)&digits);
        #endif
          dlclose(one);
          printf(\"%ld\\n\", CALL(two, long, \"finish\")(digits));
        }";
    let linked = "void *spawn(__data long **);
        int main(void) {
          __data long *digits = cbc_new_value(long, 9);
          spawn(&digits);
          cbc_wait_all();
          printf(\"%ld\\n\", *digits);
        }";
    let project = Project::with(&[]);
    for (name, text) in [("library.cbc", library), ("opener.cbc", opener), ("linked.cbc", linked)] {
        project.write(name, format!("{HEADERS}{text}"));
    }
    // With one worker nothing runs until a wait, so a second scheduler would leave digits out.
    let output = project.succeed(
        "cbcc -O2 -fPIC -shared -DNAME=one -DDIGIT=1 library.cbc -o one.so -Wl,--gc-sections -s
        cbcc -fPIC -shared -DNAME=two -DDIGIT=2 library.cbc -o two.so -Wl,-Bsymbolic
        cbcc -fno-strict-aliasing opener.cbc -o plain; cbcc -fno-strict-aliasing -DOWN_TASKS opener.cbc -o own
        cbcc linked.cbc ./two.so -o linked
        for n in 1 4; do export CBC_THREADS=$n; ./plain; ./own; ./linked; done",
    );
    assert_eq!(output, "12\n121\n92\n".repeat(2));
}

#[test]
fn the_programs_own_threads_may_spawn_and_wait() {
    let project = built(
        "__data long *a, *b, *late;
        __code swap(__data long *x, __data long *y) { ++*x, ++*y; }
        __code set(__out long *value) { *value = 5; }
        void *spawner(void *is_reversed) {
          for (int n = 0; n < 20000; n++) par goto swap(is_reversed ? b : a, is_reversed ? a : b);
          if (is_reversed) cbc_wait(a);
          return NULL;
        }
        void *producer(void *unused) { usleep(150000); par goto set(late); return NULL; }
        int main(void) {
          a = cbc_new_value(long), b = cbc_new_value(long), late = cbc_new(long);
          pthread_t threads[4];
          for (long n = 0; n < 4; n++) pthread_create(&threads[n], NULL, n ? spawner : producer, (void *)(n % 2));
          cbc_wait(late);
          for (int n = 0; n < 4; n++) pthread_join(threads[n], NULL);
          cbc_wait_all();
          printf(\"%ld %ld %ld\\n\", *a, *b, *late);
        }",
    );
    assert_eq!(project.succeed("for n in 1 3; do CBC_THREADS=$n ./a.out; done"), "60000 60000 5\n".repeat(2));
}

#[test]
fn a_forked_child_has_workers_of_its_own() {
    let project = built(
        "#include <sys/wait.h>
        pthread_barrier_t both;
        __code meet(struct cbc_index at) { pthread_barrier_wait(&both); }
        int main(void) {
          pthread_barrier_init(&both, NULL, 2);
          for (int generation = 0, status; generation < 3; generation++) {
            par goto meet(iterate(2));
            cbc_wait_all();
            if (fork()) return wait(&status), puts(status ? \"failed\" : \"ended\"), 0;
          }
        }",
    );
    assert_eq!(project.succeed("CBC_THREADS=2 ./a.out"), "ended\n".repeat(3));
}

#[test]
fn a_failing_program_does_not_wait_for_its_tasks() {
    let project = built(
        "__code forever(void) { par goto forever(); }
        __code leave(void) { exit(4); }
        int main(int count, char **words) {
          par goto forever();
          if (count == 1) return 3;
          par goto leave();
          cbc_wait_all();
        }",
    );
    assert_eq!(project.succeed("export CBC_THREADS=2; ./a.out || echo $?; ./a.out inside || echo $?"), "3\n4\n");
}

/// Unbounded, each stream would need several times the address space that it gets.
#[test]
fn long_streams_of_tasks_run_in_little_memory() {
    let project = Project::with(&[("a.cbc", include_str!("../../../benches/tasks/streams.cbc"))]);
    let script = "cbcc -O2 a.cbc; ulimit -s 1024; ulimit -v 150000; export MALLOC_ARENA_MAX=1
        for n in 1 2; do for kind in pairs lending inner buffers; do CBC_THREADS=$n ./a.out $kind 3000000; done; done";
    assert_eq!(project.succeed(script), "3000000\n".repeat(8));
}
