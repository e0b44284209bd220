//! Tries the example project under CMake, the syntax files, and the shells' completions.

use crate::debian;
use crate::toolbox::{Toolbox, empty_folder, files, root};
use anyhow::{Context, Result, ensure};
use cbcc_generate::process::Run;
use std::fs;
use std::path::Path;

const SAMPLE: &str = "__code add(const __data long *a, int par) { par goto step(a, iterate(2)); iterate(__return); }";
/// Prints each word of the sample, and the group that Vim puts it in.
const VIM_PROBE: &str = r#"while search('\<\h', line('.') + col('.') == 2 && !exists('g:seen') ? 'cW' : 'W')
let g:seen = get(g:, 'seen', []) + [expand('<cword>') . ':' . synIDattr(synID(line('.'), col('.'), 1), 'name')]
endwhile
call writefile([join(g:seen)], '/dev/stdout')
quit"#;
const VIM_GROUPS: &str = "__code:cbcType add:cbcSegment const:cStorageClass __data:cbcQualifier long:cType a: int:cType \
    par: par:cbcStatement goto:cStatement step:cbcSegment a: iterate:cbcStatement iterate: __return:cbcConstant";

pub fn run(tools: &Toolbox) -> Result<()> {
    debian::install(&["cmake", "ninja-build", "vim", "zsh", "fish"])?;
    let folder = empty_folder("integrations")?;
    fs::write(folder.join("sample.cbc"), SAMPLE)?;
    fs::write(folder.join("probe.vim"), VIM_PROBE)?;
    let cmake = |options: &str| {
        format!(
            r#"rm -rf project build; cp -r "$ROOT/examples/project" .
            cmake -S project -B build {options} >&2; cmake --build build >&2
            sed -i 's/words, lines/spare, words, lines/' project/words.h; cmake --build build | grep -c 'Building C'
            printf 'one two\nthree' | build/count"#
        )
    };
    let (rebuilt, completed) = ("2\n3 words, 1 lines", "-ftrail");
    let vim = r#"vim -es -u NONE -i NONE -N --cmd "set rtp^=$ROOT/editors/vim" --cmd 'syntax on' -S probe.vim sample.cbc | cat"#;
    let bash = r#"bash -c '. "$ROOT/share/completions/cbcc.bash"; COMP_WORDS=(cbcc -ftrai) COMP_CWORD=1; _cbcc cbcc; echo $COMPREPLY'"#;
    // zsh completes only at a terminal, so `compadd` is replaced.
    let zsh =
        r#"zsh -fc 'compadd() { print -- ${@:#-[-S]} }; words=(cbcc) PREFIX=-ftrai; . $ROOT/share/completions/_cbcc'"#;
    let fish = r#"fish --no-config -c 'source $ROOT/share/completions/cbcc.fish; complete -C "cbcc -ftrai"'"#;
    for (name, script, expected) in [
        ("CMake with Make", &*cmake("-DCMAKE_BUILD_TYPE=Release"), rebuilt),
        ("CMake with Ninja", &cmake("-G Ninja -DCMAKE_BUILD_TYPE=Debug -DBUILD_SHARED_LIBS=ON"), rebuilt),
        ("Vim", vim, VIM_GROUPS),
        ("bash", bash, completed),
        ("zsh", zsh, completed),
        ("fish", fish, completed),
    ] {
        let printed = tools.shell(script, &folder).env("ROOT", root()).succeed().context(name)?;
        ensure!(printed.trim() == expected, "{name} gives\n{printed}\nand not\n{expected}");
        println!("{name}: ok");
    }
    check_extension(&root().join("editors/vscode"))
}

/// The files parse, and the manifest names the grammar that is there.
fn check_extension(folder: &Path) -> Result<()> {
    let read = |path: &Path| Ok::<serde_json::Value, anyhow::Error>(serde_json::from_slice(&fs::read(path)?)?);
    for path in files(folder, "json")? {
        read(&path).with_context(|| path.display().to_string())?;
    }
    let entry = &read(&folder.join("package.json"))?["contributes"]["grammars"][0];
    let grammar = read(&folder.join(entry["path"].as_str().context("the manifest names no grammar")?))?;
    ensure!(grammar["scopeName"] == entry["scopeName"], "the manifest and the grammar name different scopes");
    println!("VS Code: ok");
    Ok(())
}
