//! What lowering reports.

catalogue! {}
