//! What the checker reports.

catalogue! {
    undeclared(name): Error, "`{name}` is not declared";
}
