//! Every attribute that has a name in gcc or clang, and how it is treated.

use super::Flag;

#[derive(Clone, Copy)]
pub(super) enum Treatment {
    Flag(Flag),
    /// `arguments.rs` reads it.
    WithArguments,
    /// A valid program means the same without it.
    Hint,
    /// It changes meaning in a way that is not implemented.
    Unsupported,
}

pub(super) fn treatment(name: &[u8]) -> Option<Treatment> {
    let flag = match name {
        b"packed" => Flag::Packed,
        b"may_alias" => Flag::MayAlias,
        b"transparent_union" => Flag::TransparentUnion,
        b"weak" => Flag::Weak,
        b"used" => Flag::Used,
        b"retain" => Flag::Retain,
        b"common" => Flag::Common,
        b"nocommon" => Flag::NoCommon,
        b"noreturn" | b"_Noreturn" => Flag::NoReturn,
        b"noinline" | b"noipa" => Flag::NoInline,
        b"always_inline" => Flag::AlwaysInline,
        b"gnu_inline" => Flag::GnuInline,
        b"pure" => Flag::Pure,
        b"const" => Flag::Const,
        b"hot" => Flag::Hot,
        b"cold" => Flag::Cold,
        b"malloc" => Flag::Malloc,
        b"returns_twice" => Flag::ReturnsTwice,
        b"returns_nonnull" => Flag::ReturnsNonnull,
        b"naked" => Flag::Naked,
        b"flatten" => Flag::Flatten,
        b"no_stack_protector" => Flag::NoStackProtector,
        b"warn_unused_result" | b"nodiscard" => Flag::MustUse,
        b"aligned" | b"mode" | b"vector_size" | b"section" | b"visibility" | b"tls_model" | b"alias" | b"weakref"
        | b"ifunc" | b"symver" | b"cleanup" | b"constructor" | b"destructor" | b"nonnull" | b"alloc_size"
        | b"target" | b"deprecated" | b"unavailable" | b"error" | b"optimize" | b"meta" | b"no_meta" => {
            return Some(Treatment::WithArguments);
        }
        b"no_sanitize" | b"no_sanitize_address" | b"no_address_safety_analysis" | b"no_sanitize_thread" => {
            return Some(Treatment::WithArguments);
        }
        b"nothrow"
        | b"leaf"
        | b"unused"
        | b"maybe_unused"
        | b"format"
        | b"format_arg"
        | b"sentinel"
        | b"access"
        | b"artificial"
        | b"fallthrough"
        | b"nonstring"
        | b"alloc_align"
        | b"assume_aligned"
        | b"noclone"
        | b"no_icf"
        | b"no_reorder"
        | b"noplt"
        | b"externally_visible"
        | b"designated_init"
        | b"warning"
        | b"no_instrument_function"
        | b"no_profile_instrument_function"
        | b"no_sanitize_undefined"
        | b"no_sanitize_coverage"
        | b"no_split_stack"
        | b"no_stack_limit"
        | b"warn_if_not_aligned"
        | b"simd"
        | b"sysv_abi"
        | b"gcc_struct"
        | b"cdecl"
        | b"stdcall"
        | b"fastcall"
        | b"regparm"
        | b"uninitialized"
        | b"unsequenced"
        | b"reproducible"
        | b"tainted_args"
        | b"indirect_return"
        | b"nocf_check" => {
            return Some(Treatment::Hint);
        }
        b"ms_abi"
        | b"ms_struct"
        | b"scalar_storage_order"
        | b"interrupt"
        | b"target_clones"
        | b"overloadable"
        | b"no_caller_saved_registers"
        | b"force_align_arg_pointer"
        | b"ext_vector_type"
        | b"address_space"
        | b"preserve_none"
        | b"preserve_most"
        | b"preserve_all"
        | b"vectorcall"
        | b"regcall"
        | b"musttail"
        | b"copy"
        | b"noinit"
        | b"persistent"
        | b"hardbool"
        | b"patchable_function_entry"
        | b"zero_call_used_regs"
        | b"stack_protect"
        | b"ms_hook_prologue" => return Some(Treatment::Unsupported),
        _ => return None,
    };
    Some(Treatment::Flag(flag))
}

fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(name)
}

pub fn has_attribute(name: &str) -> bool {
    !matches!(treatment(without_underscores(name).as_bytes()), None | Some(Treatment::Unsupported))
}

/// The value of `__has_c_attribute`.
pub fn has_c_attribute(name: &str) -> u32 {
    match name.split_once("::") {
        Some((vendor, name)) => u32::from(without_underscores(vendor) == "gnu" && has_attribute(name)),
        None => match without_underscores(name) {
            "deprecated" | "fallthrough" | "maybe_unused" | "nodiscard" | "noreturn" | "_Noreturn" | "unsequenced"
            | "reproducible" => 202311,
            _ => 0,
        },
    }
}
