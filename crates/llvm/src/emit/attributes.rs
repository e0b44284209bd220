//! What LLVM is told about functions, their parameters and their calls.
//!
//! Each attribute makes LLVM rebuild a list, so those that only help the optimiser are left out at `-O0`.

use cbcc_ir::{Align, Convention, Effects, Heat, Inline, Mode, Parameter, Routine, Signature, Type};
use cbcc_source::Location;
use cbcc_target::Architecture;
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex, LLVMCallConv};
use rustc_hash::FxHashMap;

use super::{Emitter, Value};
use crate::{FramePointers, Level, Options, Output, Processor, StackProtector, UnwindTables};

pub const WHOLE: u32 = LLVMAttributeFunctionIndex;
/// LLVM keeps each list that it rebuilds, so its memory grows as the square of the parameters with attributes.
const MOST_PROMISES: u32 = 256;

/// Values of `memory(...)`, which has two bits for each of six kinds of memory. Arguments' come first.
pub const TOUCHES_NOTHING: u64 = 0;
const ONLY_READS: u64 = 0b01_01_01_01_01_01;
const TOUCHES_ARGUMENTS: u64 = 0b11;

/// Processors fetch this many aligned bytes at a time, and many a segment is no longer.
const SEGMENT_ALIGN: u32 = 32;

/// A function or a call.
#[derive(Clone, Copy)]
pub enum Holder {
    Function(Value),
    Call(Value),
}

impl Holder {
    pub fn add(self, index: u32, attribute: LLVMAttributeRef) {
        // SAFETY: handles.
        unsafe {
            match self {
                Self::Function(function) => LLVMAddAttributeAtIndex(function, index, attribute),
                Self::Call(call) => LLVMAddCallSiteAttribute(call, index, attribute),
            }
        }
    }
}

pub struct Cache {
    context: LLVMContextRef,
    numbered: FxHashMap<(&'static str, u64), LLVMAttributeRef>,
    /// What the options give to every definition.
    common: Vec<LLVMAttributeRef>,
    /// For definitions with no `target` attribute.
    processor: Vec<LLVMAttributeRef>,
}

pub fn kind(name: &str) -> u32 {
    // SAFETY: it only reads the name.
    let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
    assert_ne!(kind, 0, "LLVM has the attribute {name}");
    kind
}

impl Cache {
    pub fn new(context: LLVMContextRef, options: &Options, output: Output) -> Self {
        let mut cache = Self { context, numbered: FxHashMap::default(), common: Vec::new(), processor: Vec::new() };
        let (math, is_arm) = (options.fast_math, options.target.architecture == Architecture::AArch64);
        let flags = [
            ("noredzone", !options.red_zone),
            ("optsize", matches!(options.level, Level::Os | Level::Oz)),
            ("minsize", options.level == Level::Oz),
            ("null_pointer_is_valid", !options.delete_null_checks),
        ];
        let texts = [
            ("frame-pointer", "all", options.frame_pointers == FramePointers::All),
            ("frame-pointer", "non-leaf", options.frame_pointers == FramePointers::NonLeaf),
            ("probe-stack", "inline-asm", options.stack_clash_protection),
            ("branch-target-enforcement", "", options.protect_branches && is_arm),
            ("sign-return-address", "non-leaf", options.protect_returns && is_arm),
            ("no-builtins", "", options.no_builtins),
            ("disable-tail-calls", "true", !options.sibling_calls),
            ("no-jump-tables", "true", !options.jump_tables),
            ("no-trapping-math", "true", options.level.optimises()),
            ("no-nans-fp-math", "true", math.no_nans),
            ("no-infs-fp-math", "true", math.no_infinities),
            ("no-signed-zeros-fp-math", "true", math.no_signed_zeros),
        ];
        let mut common: Vec<_> = flags.iter().filter(|flag| flag.1).map(|(name, _)| cache.flag(name)).collect();
        common.extend(texts.iter().filter(|text| text.2).map(|(key, value, _)| cache.text(key, value)));
        common.extend(options.no_builtin_names.iter().map(|name| cache.text(&format!("no-builtin-{name}"), "")));
        if options.unwind_tables != UnwindTables::None {
            common.push(cache.number("uwtable", options.unwind_tables as u64));
        }
        cache.common = common;
        // The target machine knows all but the tuning. Other tools that read the module do not.
        if matches!(output, Output::LlvmText | Output::Bitcode) || options.processor.is_tuned() {
            cache.processor = cache.describe(&options.processor).into();
        }
        cache
    }

    fn describe(&self, processor: &Processor) -> [LLVMAttributeRef; 3] {
        [
            self.text("target-cpu", processor.cpu()),
            self.text("target-features", &processor.feature_string()),
            self.text("tune-cpu", processor.tune()),
        ]
    }

    pub fn number(&mut self, name: &'static str, value: u64) -> LLVMAttributeRef {
        // SAFETY: handles.
        let create = || unsafe { LLVMCreateEnumAttribute(self.context, kind(name), value) };
        *self.numbered.entry((name, value)).or_insert_with(create)
    }

    pub fn flag(&mut self, name: &'static str) -> LLVMAttributeRef {
        self.number(name, 0)
    }

    pub fn align(&mut self, align: Align) -> LLVMAttributeRef {
        self.number("align", align.bytes())
    }

    pub fn typed(&self, name: &str, ty: LLVMTypeRef) -> LLVMAttributeRef {
        // SAFETY: handles.
        unsafe { LLVMCreateTypeAttribute(self.context, kind(name), ty) }
    }

    fn text(&self, key: &str, value: &str) -> LLVMAttributeRef {
        let (key_length, value_length) = (key.len() as u32, value.len() as u32);
        // SAFETY: handles. LLVM copies the strings.
        unsafe {
            LLVMCreateStringAttribute(
                self.context,
                key.as_ptr().cast(),
                key_length,
                value.as_ptr().cast(),
                value_length,
            )
        }
    }
}

impl Emitter<'_> {
    pub(super) fn add_flag(&mut self, holder: Holder, index: u32, name: &'static str) {
        holder.add(index, self.attributes.flag(name));
    }

    pub(super) fn convention(&self, signature: &Signature) -> u32 {
        match signature.convention {
            Convention::C => LLVMCallConv::LLVMCCallConv as u32,
            Convention::Jump => {
                self.has_jump_convention.set(true);
                self.options.target.jump.llvm_convention
            }
        }
    }

    /// With `promises`, what is known of the values is added to how they are passed.
    pub(super) fn signature_attributes(&mut self, holder: Holder, signature: &Signature, promises: bool) {
        for (index, parameter) in (1..).zip(&signature.parameters) {
            self.parameter_attributes(holder, index, parameter, promises && index <= MOST_PROMISES);
        }
        if let [result] = &signature.results[..] {
            self.parameter_attributes(holder, LLVMAttributeReturnIndex, result, promises);
        }
    }

    fn parameter_attributes(&mut self, holder: Holder, index: u32, parameter: &Parameter, promises: bool) {
        let is_result_address = matches!(parameter.mode, Mode::Result { .. });
        match parameter.mode {
            Mode::Plain => {}
            Mode::SignExtend => self.add_flag(holder, index, "signext"),
            Mode::ZeroExtend => self.add_flag(holder, index, "zeroext"),
            Mode::Copied { align, .. } => holder.add(index, self.attributes.align(align)),
            Mode::OnStack { size, align } | Mode::Result { size, align } => {
                let name = if is_result_address { "sret" } else { "byval" };
                holder.add(index, self.attributes.typed(name, self.types.bytes(size)));
                holder.add(index, self.attributes.align(align));
            }
        }
        if !promises {
            return;
        }
        let is_pointer = parameter.ty == Type::PTR;
        for (name, holds) in [
            ("noundef", parameter.is_defined),
            ("noalias", is_pointer && parameter.is_restrict),
            ("nonnull", is_pointer && parameter.is_nonnull && self.options.delete_null_checks),
            ("writable", is_result_address),
            ("dead_on_unwind", is_result_address),
        ] {
            if holds {
                self.add_flag(holder, index, name);
            }
        }
    }

    /// What callers need to know.
    pub(super) fn declaration_attributes(&mut self, function: Value, routine: &Routine) {
        let (holder, attributes) = (Holder::Function(function), &routine.attributes);
        self.signature_attributes(holder, &routine.signature, self.optimises());
        for (name, holds) in [
            ("nounwind", true),
            ("noreturn", attributes.no_return),
            ("returns_twice", attributes.returns_twice),
            ("nobuiltin", attributes.no_builtin),
            ("hot", attributes.heat == Heat::Hot),
            ("cold", attributes.heat == Heat::Cold),
            ("willreturn", attributes.effects != Effects::Any && !attributes.no_return),
        ] {
            if holds {
                self.add_flag(holder, WHOLE, name);
            }
        }
        if attributes.effects != Effects::Any {
            let in_memory = |parameter: &Parameter| parameter.mode.object_align().is_some();
            let own = if attributes.effects == Effects::Pure { ONLY_READS } else { TOUCHES_NOTHING };
            let passing = if routine.signature.parameters.iter().any(in_memory) { TOUCHES_ARGUMENTS } else { 0 };
            holder.add(WHOLE, self.attributes.number("memory", own | passing));
        }
        if let Some((size, count)) = attributes.allocation_size {
            let packed = u64::from(size) << 32 | u64::from(count.unwrap_or(u32::MAX));
            // LLVM takes zero for no attribute.
            if packed != 0 {
                holder.add(WHOLE, self.attributes.number("allocsize", packed));
            }
        }
        if let Some(reason) = &attributes.forbidden {
            holder.add(WHOLE, self.attributes.text("dontcall-error", reason));
        }
    }

    pub(super) fn definition_attributes(&mut self, function: Value, routine: &Routine, location: Location) {
        let (holder, attributes) = (Holder::Function(function), &routine.attributes);
        self.attributes.common.iter().for_each(|&attribute| holder.add(WHOLE, attribute));
        let is_segment = routine.signature.convention == Convention::Jump;
        if self.options.frame_pointers == FramePointers::OutsideSegments && !is_segment {
            holder.add(WHOLE, self.attributes.text("frame-pointer", "all"));
        }
        if is_segment && matches!(self.options.level, Level::O1 | Level::O2 | Level::O3) {
            // SAFETY: handles.
            unsafe { LLVMSetAlignment(function, LLVMGetAlignment(function).max(SEGMENT_ALIGN)) };
        }
        let inline = match attributes.inline {
            _ if attributes.naked => Some("noinline"),
            Inline::Always => Some("alwaysinline"),
            Inline::Never => Some("noinline"),
            _ if !self.options.inline => Some("noinline"),
            Inline::Hint => Some("inlinehint"),
            Inline::Unsaid => None,
        };
        self.must_inline |= inline == Some("alwaysinline");
        let protector = match self.options.stack_protector {
            _ if attributes.no_stack_protector || attributes.naked => None,
            StackProtector::None => None,
            StackProtector::Basic => Some("ssp"),
            StackProtector::Strong => Some("sspstrong"),
            StackProtector::All => Some("sspreq"),
        };
        let naked = attributes.naked.then_some("naked");
        let small = (attributes.heat == Heat::Cold && self.optimises()).then_some("optsize");
        let sanitizer =
            self.options.sanitizer.filter(|kind| !attributes.naked && !attributes.unsanitized.contains(kind));
        for name in [inline, protector, naked, small, sanitizer.map(crate::sanitize::attribute)].into_iter().flatten() {
            self.add_flag(holder, WHOLE, name);
        }
        if attributes.target.is_empty() {
            return self.attributes.processor.iter().for_each(|&attribute| holder.add(WHOLE, attribute));
        }
        let mut processor = self.options.processor.clone();
        for argument in &attributes.target {
            if let Err(item) = processor.apply_attribute(argument) {
                self.error(location, format!("unknown item `{item}` in attribute `target`"));
            }
        }
        self.attributes.describe(&processor).into_iter().for_each(|attribute| holder.add(WHOLE, attribute));
    }
}
