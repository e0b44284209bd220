//! The names of the built-in functions that are more than a call to a library.

use cbcc_target::{Architecture, Target};
use cbcc_types::Type;

use super::atomic::AtomicRule;
use super::floating::FloatingRule;
use super::integer::IntegerRule;
use super::memory::MemoryRule;
use super::meta::MetaRule;
use super::processor::ProcessorRule;
use super::query::QueryRule;
use super::variadic::VariadicRule;
use crate::typed::Builtin;

/// These take a type, so the parser knows them.
pub(super) const KEYWORDS: [&str; 4] =
    ["__builtin_offsetof", "__builtin_va_arg", "__builtin_types_compatible_p", "__builtin_convertvector"];

#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// Needs only the conversions that its signature asks for.
    Plain(Builtin, &'static str),
    Query(QueryRule),
    Memory(MemoryRule),
    Meta(MetaRule),
    Variadic(VariadicRule),
    Integer(IntegerRule),
    Floating(FloatingRule),
    /// With the object's type, if the name gives its size.
    Atomic(AtomicRule, Option<Type>),
    Processor(ProcessorRule),
    Shuffle,
    ShuffleConstant,
    Unsupported,
}

/// False for the names that belong to another processor.
pub(super) fn suits(name: &str, target: &Target) -> bool {
    target.architecture == Architecture::X86_64
        || !(name.starts_with("__builtin_cpu_") || name.starts_with("__builtin_ia32_"))
}

pub(super) fn rule(name: &str, target: &Target) -> Option<Rule> {
    if !suits(name, target) {
        return Some(Rule::Unsupported);
    }
    let Some(name) = name.strip_prefix("__builtin_") else {
        return AtomicRule::named(name).map(|(rule, ty)| Rule::Atomic(rule, ty));
    };
    Some(match name {
        "expect" => Rule::Plain(Builtin::Expect, "lll"),
        "unreachable" => Rule::Plain(Builtin::Unreachable, "v"),
        "trap" => Rule::Plain(Builtin::Trap, "v"),
        "debugtrap" => Rule::Plain(Builtin::DebugTrap, "v"),
        "setjmp" => Rule::Plain(Builtin::SetJump, "ip"),
        "longjmp" => Rule::Plain(Builtin::LongJump, "vpi"),
        "cpu_is" => Rule::Processor(ProcessorRule::Is),
        "cpu_supports" => Rule::Processor(ProcessorRule::Supports),
        "cbc_pending" => Rule::Meta(MetaRule::Pending),
        "cbc_type_of" => Rule::Meta(MetaRule::DescribeType),
        "cbc_chain_data" => Rule::Meta(MetaRule::ChainData),
        "shuffle" => Rule::Shuffle,
        "shufflevector" => Rule::ShuffleConstant,
        "apply"
        | "apply_args"
        | "return"
        | "eh_return"
        | "eh_return_data_regno"
        | "eh_pointer"
        | "eh_filter"
        | "eh_copy_values"
        | "dwarf_cfa"
        | "dwarf_sp_column"
        | "init_dwarf_reg_size_table"
        | "next_arg"
        | "saveregs"
        | "clear_padding"
        | "speculation_safe_value"
        | "call_with_static_chain"
        | "stack_save"
        | "stack_restore"
        | "has_attribute" => Rule::Unsupported,
        _ => {
            return QueryRule::named(name)
                .map(Rule::Query)
                .or_else(|| MemoryRule::named(name).map(Rule::Memory))
                .or_else(|| VariadicRule::named(name).map(Rule::Variadic))
                .or_else(|| IntegerRule::named(name).map(Rule::Integer))
                .or_else(|| FloatingRule::named(name).map(Rule::Floating));
        }
    })
}

/// Each way to read `name` as a stem and the suffix of a floating type.
pub(super) fn floating_forms(name: &str) -> impl Iterator<Item = (&str, &'static str, Type)> {
    const SUFFIXES: [(&str, Type); 10] = [
        ("", Type::DOUBLE),
        ("f", Type::FLOAT),
        ("l", Type::LONG_DOUBLE),
        ("q", Type::FLOAT128),
        ("f16", Type::FLOAT16),
        ("f32", Type::FLOAT32),
        ("f64", Type::FLOAT64),
        ("f128", Type::FLOAT128),
        ("f32x", Type::FLOAT32X),
        ("f64x", Type::FLOAT64X),
    ];
    SUFFIXES.into_iter().filter_map(move |(suffix, ty)| Some((name.strip_suffix(suffix)?, suffix, ty)))
}
