//! The `-f` and `-m` options that have a `no-` form.

use cbcc_llvm::{FastMath, FramePointers, Relocation, StackProtector, UnwindTables};

use super::Settings;

/// Spellings, and what to do when one is turned on or off.
type Switch = (&'static str, fn(&mut Settings, bool));

pub const SWITCHES: &[Switch] = &[
    // The language.
    ("-fsigned-char", |s, on| s.char_is_signed = Some(on)),
    ("-funsigned-char", |s, on| s.char_is_signed = Some(!on)),
    ("-ffreestanding", |s, on| s.preprocess.freestanding = on),
    ("-fhosted", |s, on| s.preprocess.freestanding = !on),
    ("-fbuiltin", |s, on| s.semantics.builtins = Some(on)),
    ("-fgnu89-inline", |s, on| s.semantics.gnu89_inline = Some(on)),
    ("-fcommon", |s, on| s.semantics.common = on),
    ("-fshort-enums", |s, on| s.semantics.short_enums = on),
    ("-fpack-struct", |s, on| s.semantics.pack = on.then_some(1)),
    ("-fwrapv", |s, on| s.semantics.integers_wrap = on),
    ("-ftrapv", |s, on| s.semantics.traps_overflow = on),
    ("-fwrapv-pointer", |s, on| s.semantics.pointers_wrap = on),
    ("-fstrict-overflow", |s, on| (s.semantics.integers_wrap, s.semantics.pointers_wrap) = (!on, !on)),
    ("-fstrict-aliasing", |s, on| s.semantics.strict_aliasing = on),
    ("-fdelete-null-pointer-checks", |s, on| s.code.delete_null_checks = on),
    ("-fexceptions", |s, on| s.semantics.exceptions = on),
    ("-fpreprocessed", |s, on| s.is_preprocessed = on),
    ("-ftrace", |s, on| s.meta.traces = on),
    // Floating point.
    ("-ffast-math", fast_math),
    ("-fcx-limited-range", |s, on| s.semantics.limited_complex_range = on),
    ("-fmath-errno", |s, on| s.semantics.math_errno = on),
    ("-ffinite-math-only", |s, on| (s.code.fast_math.no_nans, s.code.fast_math.no_infinities) = (on, on)),
    ("-fsigned-zeros", |s, on| s.code.fast_math.no_signed_zeros = !on),
    ("-fassociative-math", |s, on| s.code.fast_math.reassociate = on),
    ("-freciprocal-math", |s, on| s.code.fast_math.reciprocals = on),
    ("-funsafe-math-optimizations", |s, on| {
        let math = &mut s.code.fast_math;
        [math.reassociate, math.no_signed_zeros, math.reciprocals, math.approximate_functions] = [on; 4];
    }),
    // Optimisation.
    ("-ffuse", |s, on| s.fuse = on),
    ("-flto", |s, on| s.lto = on),
    ("-finline", |s, on| s.code.inline = on),
    ("-funroll-loops -funroll-all-loops", |s, on| s.code.unroll_loops = Some(on)),
    ("-ftree-vectorize", |s, on| (s.code.vectorize_loops, s.code.vectorize_straight_code) = (Some(on), Some(on))),
    ("-ftree-loop-vectorize -fvectorize", |s, on| s.code.vectorize_loops = Some(on)),
    ("-ftree-slp-vectorize -fslp-vectorize", |s, on| s.code.vectorize_straight_code = Some(on)),
    ("-foptimize-sibling-calls", |s, on| s.code.sibling_calls = on),
    ("-fjump-tables", |s, on| s.code.jump_tables = on),
    // The object.
    ("-fPIC -fpic", |s, on| s.code.relocation = if on { Relocation::Pic } else { Relocation::Static }),
    ("-fPIE -fpie", |s, on| s.code.relocation = if on { Relocation::Pie } else { Relocation::Static }),
    ("-fplt", |s, on| s.code.plt = on),
    ("-fsemantic-interposition", |s, on| s.code.semantic_interposition = Some(on)),
    ("-ffunction-sections", |s, on| s.code.function_sections = on),
    ("-fdata-sections", |s, on| s.code.data_sections = on),
    ("-mred-zone", |s, on| s.code.red_zone = on),
    ("-fomit-frame-pointer", |s, on| {
        s.code.frame_pointers = if on { FramePointers::None } else { FramePointers::All };
        s.chose_frame_pointers = true;
    }),
    ("-momit-leaf-frame-pointer", |s, on| {
        if s.code.frame_pointers != FramePointers::None {
            s.code.frame_pointers = if on { FramePointers::NonLeaf } else { FramePointers::All };
        }
    }),
    ("-fasynchronous-unwind-tables", |s, on| match (on, s.code.unwind_tables) {
        (true, _) => s.code.unwind_tables = UnwindTables::Asynchronous,
        (false, UnwindTables::Asynchronous) => s.code.unwind_tables = UnwindTables::None,
        (false, _) => {}
    }),
    ("-funwind-tables", |s, on| match (on, s.code.unwind_tables) {
        (true, UnwindTables::None) => s.code.unwind_tables = UnwindTables::Synchronous,
        (false, UnwindTables::Synchronous) => s.code.unwind_tables = UnwindTables::None,
        _ => {}
    }),
    ("-ftrail", |s, on| s.trail = on),
    // Hardening.
    ("-fstack-protector", |s, on| protect_stack(s, on, StackProtector::Basic)),
    ("-fstack-protector-strong", |s, on| protect_stack(s, on, StackProtector::Strong)),
    ("-fstack-protector-all", |s, on| protect_stack(s, on, StackProtector::All)),
    ("-fstack-clash-protection", |s, on| s.code.stack_clash_protection = on),
    ("-fcf-protection", |s, on| (s.code.protect_branches, s.code.protect_returns) = (on, on)),
    // Messages.
    ("-fpermissive", |s, on| s.policy.permissive = on),
    ("-fdiagnostics-color -fcolor-diagnostics", |s, on| s.appearance.colour = on),
    ("-fdiagnostics-show-caret -fcaret-diagnostics", |s, on| s.appearance.shows_source = on),
    ("-ftime-report", |s, on| s.time_report = on),
];

pub fn fast_math(settings: &mut Settings, is_on: bool) {
    settings.code.fast_math = if is_on { FastMath::ALL } else { FastMath::default() };
    settings.semantics.math_errno = !is_on;
    settings.semantics.limited_complex_range = is_on;
}

fn protect_stack(settings: &mut Settings, is_on: bool, protector: StackProtector) {
    settings.code.stack_protector = if is_on { protector } else { StackProtector::None };
}
