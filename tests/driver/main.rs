//! Tests of the command as users and build systems call it.

mod dependencies;
mod documentation;
mod files;
mod graph;
mod hardening;
mod linking;
mod lto;
mod make;
mod messages;
mod meta;
mod model_checking;
mod options;
mod project;
mod sarif;
mod targets;
mod tasks;
mod threads;
mod trail;
