//! What the passes on the IR report.

catalogue! {
    dangling_argument(object): Error, "{object} does not outlive this goto",
        help "pass it by value, or keep it in the C function that starts the chain";
}
