//! Writes graphs as a program, with a segment for each task.

use super::ROUNDS;
use super::graph::{Access, LENGTH, Task};

const PRELUDE: &str = "#include <cbc/data.h>
#include <stdio.h>
typedef unsigned long word;
static _Atomic word sum;
static word mix(word hash, word value) {
  word product = (hash ^ value) * 0x9e3779b97f4a7c15;
  return product ^ (product >> 29);
}
static __code add_up(const __data word *values, struct cbc_index at) { sum += values[at.x]; }
";

pub fn program(graphs: &[(u64, Task)]) -> String {
    let (mut out, mut main) = (String::from(PRELUDE), String::new());
    for (seed, root) in graphs {
        let name = format!("seed{seed}");
        let body = children(root, &name, &mut out);
        put!(out, "static void {name}(word round) {{\n{body}");
        for variable in 0..root.made.len() {
            // Now and then the spawner itself reads a result.
            put!(out, "  if (round % 16 == {variable}) {{\n    cbc_wait(v{variable});");
            put!(out, "    for (int e = 0; e < {LENGTH}; e++) sum += v{variable}[e];\n  }} else {{");
            put!(out, "    par goto add_up(v{variable}, iterate({LENGTH}));\n  }}\n  cbc_release(v{variable});");
        }
        put!(out, "}}");
        put!(main, "  sum = 0;\n  for (word round = 0; round < {ROUNDS}; round++) {name}(round);\n  cbc_wait_all();");
        put!(main, "  printf(\"seed {seed}: %lu\\n\", sum);");
    }
    format!("{out}int main(void) {{\n{main}}}\n")
}

/// Defines the children of `task` in `out`, and gives the statements that make its data segments and spawn them.
fn children(task: &Task, name: &str, out: &mut String) -> String {
    let mut body = String::new();
    for (variable, &is_filled) in (task.parameters.len()..).zip(&task.made) {
        let new = match is_filled {
            true => format!("(__data word *)cbc_new_value(word[{LENGTH}], round, {}ul)", task.key),
            false => format!("cbc_new_array(word, {LENGTH})"),
        };
        put!(body, "  __data word *v{variable} = {new};");
    }
    for &index in &task.spawn_order {
        let (child, name) = (&task.children[index], format!("{name}_{index}"));
        define(child, &name, out);
        let variables: String = child.parameters.iter().map(|(_, variable)| format!(", v{variable}")).collect();
        let extents = child.extents.map(|extents| format!(", iterate({extents})")).unwrap_or_default();
        let suffix = if child.is_indirect { "_pointer" } else { "" };
        put!(body, "  par goto {name}{suffix}(round{variables}{extents});");
    }
    body
}

fn define(task: &Task, name: &str, out: &mut String) {
    let spawning = children(task, name, out);
    let accesses = || task.parameters.iter().map(|&(access, _)| access).enumerate();
    let parameter = |(variable, access)| match access {
        Access::Read => format!(", const __data word *v{variable}"),
        Access::Update => format!(", __data word *v{variable}"),
        Access::Produce | Access::Delegate => format!(", __out word *v{variable}"),
    };
    let parameters: String = accesses().map(parameter).collect();
    match task.extents {
        Some(extents) => {
            put!(out, "static __code {name}(word round{parameters}, struct cbc_index at) {{");
            put!(out, "  const long size[3] = {{{extents}}}, e = at.x + size[0] * (at.y + size[1] * at.z);\n  {{");
        }
        None => put!(out, "static __code {name}(word round{parameters}) {{\n  for (int e = 0; e < {LENGTH}; e++) {{"),
    }
    put!(out, "    word hash = mix({}ul, round + e);", task.key);
    for (variable, _) in accesses().filter(|(_, access)| matches!(access, Access::Read | Access::Update)) {
        put!(out, "    hash = mix(hash, v{variable}[e]);");
    }
    put!(out, "    sum += hash;");
    for (variable, _) in accesses().filter(|(_, access)| matches!(access, Access::Update | Access::Produce)) {
        put!(out, "    v{variable}[e] = hash = mix(hash, 1);");
    }
    put!(out, "  }}\n{spawning}}}");
    if task.is_indirect {
        put!(out, "static __typeof__({name}) *volatile {name}_pointer = {name};");
    }
}
