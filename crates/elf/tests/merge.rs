//! Merges objects from the system's compiler, or from the one that `CC` names, then links and runs the result.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use cbcc_elf::merge;

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{command:?}: {complaints}");
    String::from_utf8(output.stdout).unwrap()
}

fn compile(language: &str, text: &str, flags: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let name = format!("input.{language}");
    fs::write(folder.path().join(&name), text).unwrap();
    let compiler = std::env::var_os("CC").unwrap_or("cc".into());
    run(Command::new(compiler).current_dir(&folder).args(flags.split_whitespace()).args(["-gz=none", "-c", &name]));
    fs::read(folder.path().join("input.o")).unwrap()
}

fn assemble(text: &str) -> Vec<u8> {
    compile("s", &format!("{text}\n.section .note.GNU-stack,\"\",@progbits\n"), "")
}

/// Leaves `merged.o` and `program` in the folder, and gives the program's output.
fn link_and_run(folder: &Path, object: &[u8]) -> String {
    fs::write(folder.join("merged.o"), object).unwrap();
    run(Command::new("cc").current_dir(folder).args(["merged.o", "-o", "program", "-Wl,--gc-sections"]));
    run(&mut Command::new(folder.join("program")))
}

fn pair(flags: &str) -> [Vec<u8>; 2] {
    [include_str!("objects/first.c"), include_str!("objects/second.c")].map(|text| compile("c", text, flags))
}

#[test]
fn the_merged_object_behaves_like_its_inputs() {
    for flags in ["-O0", "-O2 -g3 -fPIC", "-O2 -gdwarf-4 -ffunction-sections -fdata-sections -fcf-protection"] {
        let (folder, objects) = (tempfile::tempdir().unwrap(), pair(flags));
        let merged = merge(&objects, &["crossing", "per_thread"]).unwrap();
        assert_eq!(merged, merge(&objects, &["per_thread", "crossing"]).unwrap());
        assert_eq!(
            link_and_run(folder.path(), &merged),
            "first starts\nsecond starts\nshared text text 2.50 0\nstrong 34 10 3 1 1 1.25\nshared text\n1\n",
            "{flags}"
        );
        let symbols = run(Command::new("nm").arg(folder.path().join("merged.o")));
        assert!(symbols.contains(" d crossing\n") && symbols.contains(" T replaced\n"), "{symbols}");
    }
}

#[test]
fn debug_information_survives() {
    let folder = tempfile::tempdir().unwrap();
    link_and_run(folder.path(), &merge(&pair("-g"), &[]).unwrap());
    let symbols = run(Command::new("nm").args(["--line-numbers", "--defined-only", "program"]).current_dir(&folder));
    let address = symbols.lines().find(|line| line.contains(" through_second")).unwrap().split(' ').next().unwrap();
    let place = run(Command::new("addr2line").args(["-sfe", "program", address]).current_dir(&folder));
    assert_eq!(place, "through_second\ninput.c:23\n");
}

const PRINT_VALUE: &str = "int printf(const char *, ...); extern int value; int main(void) { printf(\"%d\", value); }";

#[test]
fn a_repeated_group_is_kept_once() {
    let group =
        |n| assemble(&format!(".section .data.value,\"awG\",@progbits,value,comdat\n.globl value\nvalue: .long {n}"));
    let merged = merge(&[compile("c", PRINT_VALUE, ""), group(1), group(2)], &[]).unwrap();
    assert_eq!(link_and_run(tempfile::tempdir().unwrap().path(), &merged), "1");
}

#[test]
fn section_numbers_may_outgrow_the_header() {
    let many = |range: std::ops::Range<u32>| {
        range.fold(String::new(), |mut text, n| {
            writeln!(text, ".section .data.n{n},\"aw\"\nn{n}: .long {n}").unwrap();
            text
        })
    };
    let objects = [assemble(&many(0..33_000)), assemble(&(many(33_000..66_000) + ".globl value\nvalue = n65999"))];
    let merged = merge(&[merge(&objects, &[]).unwrap(), compile("c", PRINT_VALUE, "")], &[]).unwrap();
    assert_eq!(link_and_run(tempfile::tempdir().unwrap().path(), &merged), "65999");
}

#[test]
fn faults_are_errors() {
    let object = compile("c", PRINT_VALUE, "");
    assert_eq!(merge(&[object.clone(), object.clone()], &[]).unwrap_err().to_string(), "`main` is defined twice");
    assert!(merge(&[object[..100].to_vec()], &[]).is_err());
    assert!(merge(&[object], &["value"]).unwrap_err().to_string().contains("cannot be made local"));
}
