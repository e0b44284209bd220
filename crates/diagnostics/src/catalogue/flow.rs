//! What the passes on the IR report.

catalogue! {}
