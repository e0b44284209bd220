//! What the passes on the IR report.

catalogue! {
    dangling_argument(object): Error, "{object} does not outlive this goto",
        help "pass it by value, or keep it in the C function that starts the chain";
    fused(segments, host): Remark("fuse"), "fused {segments} into {host}";
    guessed(segments): Remark("fuse"), "guessed that this goes to {segments}";
    not_guessed(reason): Remark("fuse"), "this goto is not guessed: {reason}";
    kept_apart(name, reason): Remark("fuse"), "`{name}` is not fused: {reason}";
    over_budget(segment, host): Remark("fuse"), "{segment} is not fused into {host}, which would grow too large";
}
