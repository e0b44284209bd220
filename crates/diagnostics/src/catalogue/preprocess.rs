//! What the preprocessor reports.

catalogue! {
    missing_include(path): Error, "cannot find `{path}`", help "add its folder with `-I`";
}
