//! What is reported of data segments and `par goto`.

catalogue! {
    data_object(): Error, "`__data` and `__out` can only qualify what a pointer points to",
        help "write `__data T *name = cbc_new(T);`";
    read_only_out(): Error, "`__out` cannot go with `const`", help "a reader is written `const __data T *`";
    not_a_data_segment(from, to): Error, "`{from}` is not a data segment, so it does not convert to `{to}`",
        help "make one with `cbc_new`, and pass the very pointer that it gave";
    more_access_than_held(from, to): Error, "`{from}` only reads its data segment, so it does not convert to `{to}`",
        help "no more access can be lent than is held";
    segment_access(from, to): Error, "`{from}` does not convert to `{to}`: they differ in their access to data segments";
    data_without_prototype(): Error, "a task can take a data segment only through a prototype",
        help "the parameter says whether the task reads, updates or produces it";
    data_not_held(ty): Warning("unheld-data-segment"), "the task takes this data segment as `{ty}`, so it does not wait for it",
        help "add `__data` to the parameter, or cast the argument if that is meant";
    iterate_not_last(): Error, "`iterate` must be the last argument";
    extent_count(count): Error, "`iterate` takes one to three extents, not {count}";
    iterate_needs_index(): Error, "`iterate` needs a segment whose last parameter is `struct cbc_index`",
        help "<cbc/data.h> defines it";
    environment_to_task(): Error, "an environment cannot be passed to a task",
        help "a task may run on another thread, and after the function has returned; give it an `__out` parameter";
    maybe_local_to_task(object): Warning("dangling-pointer"), "this may point to {object}, which may not outlive this task",
        help "pass it by value, or put it in a data segment";
    local_to_task(object): Error, "{object} may not outlive this task",
        help "pass it by value, or put it in a data segment";
}
