//! Random C signatures and struct layouts, on which two compilers must agree.
//!
//! Both compile the same file, as `ours` and as `theirs`, and each side calls the other's functions.

use crate::platform::Platform;
use crate::process::{Run, limited};
use crate::types::{Type, Types};
use crate::{one_in, parameter_list, with_files};
use anyhow::{Result, ensure};
use fastrand::Rng;
use std::ops::Range;
use std::path::Path;

/// gcc 12 has no `_Float16` there.
const NO_HALVES: &str = "#ifdef __riscv\n#define _Float16 _Float32\n#endif\n";

const SIDES: &str = r#"#ifdef OURS
#define HERE(name) ours_##name
#define THERE(name) theirs_##name
#define SIDE "cbcc"
#else
#define HERE(name) theirs_##name
#define THERE(name) ours_##name
#define SIDE "the peer"
#endif
static void expect(int holds, const char *what) {
  if (!holds) fprintf(stderr, "%s sees a wrong %s\n", SIDE, what);
}
"#;

/// Checks the signatures of `seeds`, as one program, at `-O0` and `-O2`.
pub fn check(cbcc: &Path, peer: &Path, platform: Platform, seeds: Range<u64>) -> Result<()> {
    with_files(&[("calls.c", &program(seeds))], |folder| {
        limited(peer, 300).current_dir(folder).args(["-w", "-c", "calls.c", "-o", "theirs.o"]).succeed()?;
        for level in ["-O0", "-O2"] {
            let arguments = [level, "-w", "-DOURS", "calls.c", "theirs.o", "-o", "calls"];
            platform.compiler(cbcc).current_dir(folder).args(arguments).succeed()?;
            let outcome = platform.program(folder.join("calls"), 30).outcome()?;
            ensure!(outcome.stdout == "done\n" && outcome.stderr.is_empty(), "at {level}: {outcome}");
        }
        Ok(())
    })
}

fn program(seeds: Range<u64>) -> String {
    let mut types = Types::new();
    let (mut definitions, mut calls) = (String::new(), String::new());
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let records = types.records(rng, &format!("seed{seed}"), 4);
        for record in &records {
            layout(record, &mut definitions, &mut calls);
        }
        for at in 0..3 {
            signature(rng, &format!("seed{seed}_function{at}"), &types, &records, &mut definitions, &mut calls);
        }
    }
    format!(
        "{NO_HALVES}{}{SIDES}{definitions}void THERE(call_all)(void);\nvoid HERE(call_all)(void) {{\n{calls}}}\n\
         #ifdef OURS\nint main(void) {{ HERE(call_all)(); THERE(call_all)(); puts(\"done\"); }}\n#endif\n",
        types.source
    )
}

/// Passes a record in memory, so that a fault of layout is told from one of the calling convention.
fn layout(Type { name, .. }: &Type, definitions: &mut String, calls: &mut String) {
    let parameters = format!("({name} *value, size_t size, size_t alignment)");
    put!(definitions, "void THERE({name}){parameters};\nvoid HERE({name}){parameters} {{");
    put!(definitions, "  expect(size == sizeof({name}) && alignment == _Alignof({name}), \"size of {name}\");");
    put!(definitions, "  expect(holds_{name}(*value, 1), \"layout of {name}\");\n}}");
    put!(calls, "  {{ {name} value = make_{name}(1); THERE({name})(&value, sizeof value, _Alignof({name})); }}");
}

fn signature(rng: &mut Rng, name: &str, types: &Types, records: &[Type], definitions: &mut String, calls: &mut String) {
    let result = types.choose(rng, records).name;
    let count = if rng.bool() { rng.usize(..5) } else { rng.usize(5..20) };
    let mut arguments: Vec<Type> = (0..count).map(|_| types.choose(rng, records)).collect();
    let is_variadic = one_in(rng, 3) && arguments.iter().any(|argument| !argument.promotes);
    if is_variadic {
        arguments.retain(|argument| !argument.promotes);
    }
    let named = if is_variadic { rng.usize(1..=arguments.len()) } else { count };
    let parameters = parameter_list(arguments[..named].iter().map(|argument| &argument.name));
    let parameters = parameters + if is_variadic { ", ..." } else { "" };

    put!(definitions, "{result} THERE({name})({parameters});\n{result} HERE({name})({parameters}) {{");
    if is_variadic {
        put!(definitions, "  va_list rest;\n  va_start(rest, a{});", named - 1);
    }
    for (at, Type { name: kind, .. }) in arguments.iter().enumerate() {
        let value = if at < named { format!("a{at}") } else { format!("va_arg(rest, {kind})") };
        put!(definitions, "  expect(holds_{kind}({value}, {at}), \"argument {at} of {name}\");");
    }
    if is_variadic {
        put!(definitions, "  va_end(rest);");
    }
    put!(definitions, "  return make_{result}(99);\n}}");

    let values: Vec<_> = arguments.iter().enumerate().map(|(at, kind)| format!("make_{}({at})", kind.name)).collect();
    put!(definitions, "void HERE(call_{name})(void) {{");
    put!(definitions, "  expect(holds_{result}(THERE({name})({}), 99), \"result of {name}\");\n}}", values.join(", "));
    put!(calls, "  HERE(call_{name})();");
}
