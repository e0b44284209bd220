//! How the cost of compiling grows when a generated input gets ten times as large. Linear growth is 10.

use super::measure::{cell, print_heading, print_row, race, ratio};
use super::translate;
use crate::Filter;
use crate::toolbox::{CLANG, Toolbox, folder};
use anyhow::{Result, ensure};
use cbcc_generate::put;
use fastrand::Rng;
use std::fs;
use std::path::Path;
use std::process::Command;

const COLUMNS: [&str; 9] =
    ["cbcc", "cbcc x10", "growth", "MB x10", "MB growth", "clang", "clang x10", "growth", "clang/cbcc"];

type Generator = fn(size: usize) -> String;

/// Names, usual sizes and generators.
const INPUTS: [(&str, usize, Generator); 6] = [
    ("functions", 1000, many_functions),
    ("statements", 1000, huge_function),
    ("switch", 1000, huge_switch),
    ("initialiser", 20_000, huge_initialiser),
    ("macros", 2000, heavy_macros),
    ("machine", 1000, machine),
];

pub fn run(tools: &Toolbox, filter: &Filter) -> Result<()> {
    let folder = folder("bench/scale")?;
    print_heading("seconds", &COLUMNS);
    for (input, size, generate) in INPUTS {
        for level in ["-O0", "-O2"] {
            let name = format!("{input} {level}, {size}");
            if !filter.admits(&name) {
                continue;
            }
            let mut commands = Vec::new();
            for size in [size, size * 10] {
                let text = generate(size);
                let as_c = if text.contains("__code") { translate::to_c(&text) } else { text.clone() };
                let extension = if as_c == text { "c" } else { "cbc" };
                for (compiler, extension, text) in [(&*tools.cbcc, extension, text), (Path::new(CLANG), "c", as_c)] {
                    let source = format!("{input}{size}.{extension}");
                    fs::write(folder.join(&source), text)?;
                    let mut command = Command::new(compiler);
                    command.args([level, "-w", "-c", &source, "-o", "output.o"]).current_dir(&folder);
                    commands.push(Some(command));
                }
            }
            let costs = race(commands)?;
            let [ours, theirs, ours_large, theirs_large] = [0, 1, 2, 3].map(|at| costs[at].map(|cost| cost.seconds));
            let [memory, memory_large] = [0, 2].map(|at| costs[at].map(|cost| cost.megabytes));
            let times = |small, large| [cell(small, 3), cell(large, 3), cell(ratio(large, small), 1)];
            let memory = [cell(memory_large, 0), cell(ratio(memory_large, memory), 1)];
            let lead = [cell(ratio(theirs_large, ours_large), 2)];
            print_row(&name, [&times(ours, ours_large)[..], &memory, &times(theirs, theirs_large), &lead].concat());
            ensure!(ours.and(ours_large).is_some(), "cbcc fails on `{name}`, which is in {}", folder.display());
        }
    }
    Ok(())
}

fn many_functions(count: usize) -> String {
    let mut out = "unsigned f0(unsigned *p, unsigned n);\n".to_owned();
    for at in 1..=count {
        put!(out, "unsigned f{at}(unsigned *p, unsigned n) {{\n  unsigned sum = {at};");
        put!(out, "  for (; n > 1; n /= 2) sum = sum * {} + p[n];", at % 97);
        put!(out, "  return sum & 1 ? f{}(p + 1, sum) + 1 : sum;\n}}", at / 2);
    }
    out
}

fn huge_function(statements: usize) -> String {
    let mut out = "unsigned observe(unsigned);\nunsigned huge(unsigned *p, unsigned v0) {\n".to_owned();
    for at in 1..=statements {
        put!(out, "  unsigned v{at} = v{} * {} + p[{}];", at - 1, at % 89 + 2, at % 64);
        put!(out, "  if (v{at} % 8 == {}) p[{}] = observe(v{});", at % 8, at % 61, at.saturating_sub(5));
    }
    out + &format!("  return v{statements};\n}}\n")
}

fn huge_switch(cases: usize) -> String {
    let mut out = "unsigned observe(unsigned);\nunsigned huge(unsigned *p, unsigned x) {\n  switch (x) {\n".to_owned();
    for at in 0..cases {
        put!(out, "  case {}: p[{}] += {at}; x = observe(x ^ p[{}]); break;", at * 3 + at % 2, at % 64, at % 7);
    }
    out + "  }\n  return x;\n}\n"
}

fn huge_initialiser(rows: usize) -> String {
    let mut out = "struct row { int key; const char *name; double weight; short parts[3]; } rows[] = {\n".to_owned();
    for at in 0..rows {
        put!(out, "  {{{at}, \"row {at}\", {at}.5, {{{}, [2] = {}}}}},", at % 1000, at % 7);
    }
    out + "};\n"
}

fn heavy_macros(uses: usize) -> String {
    let mut out = "#define JOIN_(a, b) a##b\n#define JOIN(a, b) JOIN_(a, b)\n#define TEXT(...) #__VA_ARGS__\n\
                   #define MAX(a, b) ((a) > (b) ? (a) : (b))\n#define MAX4(a, b, c, d) MAX(MAX(a, b), MAX(c, d))\n\
                   #define EACH(f, x) f(x, 1, 2, 3) + f(4, x, 5, 6) + f(7, 8, x, 9)\n\
                   #define DEFINE(n, ...) int JOIN(value, n) = EACH(MAX4, __VA_ARGS__) + sizeof TEXT(__VA_ARGS__);\n"
        .to_owned();
    for at in 0..uses {
        put!(out, "#define ITEM{at} MAX({at}, 5)\n#if ITEM{at} > 0\nDEFINE({at}, ITEM{at})\n#endif");
    }
    out
}

/// A byte-at-a-time machine with one segment a state, all of which reach each other.
fn machine(states: usize) -> String {
    let mut rng = Rng::with_seed(0);
    let head =
        |state| format!("static __code state{state}(const unsigned char *p, unsigned long sum, unsigned long *out)");
    let mut out: String = (0..states).map(|state| head(state) + ";\n").collect();
    for state in 0..states {
        put!(out, "{} {{\n  switch (*p) {{\n  case 0: *out = sum; return;", head(state));
        for letter in ['a', 'b', 'c'] {
            put!(out, "  case '{letter}': goto state{}(p + 1, sum + {}, out);", rng.usize(..states), rng.u8(..));
        }
        put!(out, "  default: goto state{}(p + 1, sum * 3, out);\n  }}\n}}", (state + 1) % states);
    }
    out + "unsigned long scan(const unsigned char *text) {\n  unsigned long sum;\n  goto state0(text, 0, &sum);\n  return sum;\n}\n"
}
