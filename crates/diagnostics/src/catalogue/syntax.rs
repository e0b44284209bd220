//! What the parser reports.

catalogue! {
    expected(wanted, found): Error, "expected {wanted}, found {found}";
}
