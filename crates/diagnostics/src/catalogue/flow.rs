//! What the passes on the IR report.

catalogue! {
    dangling_argument(object): Error, "{object} does not outlive this goto",
        help "pass it by value, or keep it in the C function that starts the chain";
    maybe_dangling_argument(object): Warning("dangling-pointer"), "this may point to {object}, which does not outlive this goto",
        help "pass it by value, or keep it in the C function that starts the chain";
    dangling_store(object): Warning("dangling-pointer"), "the address of {object} is stored where it outlives a goto",
        help "store a copy of the object, or put back the old value before the goto";
    fused(segments, host): Remark("fuse"), "fused {segments} into {host}";
    guessed(segments): Remark("fuse"), "guessed that this goes to {segments}";
    not_guessed(reason): Remark("fuse"), "this goto is not guessed: {reason}";
    kept_apart(name, reason): Remark("fuse"), "`{name}` is not fused: {reason}";
    over_budget(segment, host): Remark("fuse"), "{segment} is not fused into {host}, which would grow too large";
}
