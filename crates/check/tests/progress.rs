//! What an internal error would name as its place.

use cbcc_diagnostics::Diagnostics;
use cbcc_preprocess::{Context, Input, Options};
use cbcc_source::{Dialect, Location, Names, Sources, progress};
use cbcc_target::X86_64_LINUX;

#[test]
fn each_stage_leaves_the_last_place_that_it_reached() {
    let (mut names, mut sources, mut diagnostics) = (Names::default(), Sources::default(), Diagnostics::default());
    let text = "#define END return\nint f(int n) {\n  n = __LINE__;\n  n++;\n  END n;\n}\n";
    let take_place = || (progress::place(), progress::reach(Location::NOWHERE)).0;

    let context =
        Context { target: &X86_64_LINUX, names: &mut names, sources: &mut sources, diagnostics: &mut diagnostics };
    let tokens = cbcc_preprocess::tokens(Input { path: "a.c".into(), text: text.into() }, &Options::default(), context);
    assert_eq!(take_place().as_deref(), Some("a.c:5:3"));

    let tree = cbcc_syntax::parse(&tokens.value, &mut names, Dialect::default(), &mut diagnostics);
    assert_eq!(take_place().as_deref(), Some("a.c:4:3"));

    let options = cbcc_check::Options::new(X86_64_LINUX.clone(), Dialect::default());
    cbcc_check::check(&tree, &mut names, &sources, &options, &mut diagnostics);
    assert_eq!(take_place().as_deref(), Some("a.c:4:3"));
    assert_eq!(take_place(), None);
}
