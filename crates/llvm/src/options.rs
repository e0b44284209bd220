//! What the command line may ask of the code generator.

use std::path::PathBuf;

use cbcc_ir::{Sanitizer, TlsModel};
use cbcc_target::{Architecture, Target};

use crate::Processor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    LlvmText,
    Bitcode,
    Assembly,
    Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    O0,
    O1,
    O2,
    O3,
    Os,
    Oz,
}

impl Level {
    pub fn optimises(self) -> bool {
        self != Self::O0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relocation {
    Static,
    Pie,
    Pic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeModel {
    Tiny,
    Small,
    Kernel,
    Medium,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FramePointers {
    None,
    NonLeaf,
    /// Saving and restoring one at every goto can take longer than the segment's own work.
    OutsideSegments,
    All,
}

/// Numbered as LLVM's `uwtable` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnwindTables {
    None = 0,
    Synchronous = 1,
    Asynchronous = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackProtector {
    None,
    Basic,
    Strong,
    All,
}

/// The liberties that may be taken with floating point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FastMath {
    pub reassociate: bool,
    pub no_nans: bool,
    pub no_infinities: bool,
    pub no_signed_zeros: bool,
    pub reciprocals: bool,
    pub contract: bool,
    pub approximate_functions: bool,
}

impl FastMath {
    pub const ALL: Self = Self {
        reassociate: true,
        no_nans: true,
        no_infinities: true,
        no_signed_zeros: true,
        reciprocals: true,
        contract: true,
        approximate_functions: true,
    };
}

#[derive(Clone, Debug)]
pub struct Options {
    pub target: &'static Target,
    pub level: Level,
    pub relocation: Relocation,
    pub code_model: CodeModel,
    pub processor: Processor,
    /// RISC-V's ABI without floating-point registers.
    pub soft_floats: bool,
    pub frame_pointers: FramePointers,
    pub red_zone: bool,
    pub function_sections: bool,
    pub data_sections: bool,
    pub unwind_tables: UnwindTables,
    pub stack_protector: StackProtector,
    pub stack_clash_protection: bool,
    /// `-fcf-protection=branch`, or `-mbranch-protection=bti`.
    pub protect_branches: bool,
    /// `-fcf-protection=return`, or `-mbranch-protection=pac-ret`.
    pub protect_returns: bool,
    pub sanitizer: Option<Sanitizer>,
    pub fast_math: FastMath,
    /// No function is taken for the C library's.
    pub no_builtins: bool,
    /// These functions are not taken for the C library's.
    pub no_builtin_names: Vec<String>,
    /// Without it, only `always_inline` functions are inlined.
    pub inline: bool,
    /// `None` leaves it to the level, as for the next two.
    pub unroll_loops: Option<bool>,
    pub vectorize_loops: Option<bool>,
    pub vectorize_straight_code: Option<bool>,
    pub sibling_calls: bool,
    pub jump_tables: bool,
    pub delete_null_checks: bool,
    /// Whether another object may replace a shared library's exported definitions. With `None`, as in clang, calls
    /// allow for it but inlining does not.
    pub semantic_interposition: Option<bool>,
    pub plt: bool,
    /// The most general model that thread-locals get.
    pub tls_model: TlsModel,
    /// Used when the module has debug information.
    pub dwarf_version: u32,
    pub compilation_folder: PathBuf,
    /// Replaces the start of paths in debug information. The last that matches wins.
    pub prefix_map: Vec<(PathBuf, PathBuf)>,
    /// LLVM holds this for the whole process, so the first compilation decides it.
    pub intel_syntax: bool,
    /// Runs LLVM's verifier on what it is given.
    pub verify: bool,
}

impl Options {
    /// The address sanitizer names variables in its reports.
    pub(crate) fn keeps_names(&self, output: Output) -> bool {
        output == Output::LlvmText || self.sanitizer == Some(Sanitizer::Address)
    }

    /// Empty where LLVM knows only one.
    pub(crate) fn abi_name(&self) -> &'static str {
        match (self.target.architecture, self.soft_floats) {
            (Architecture::RiscV64, true) => "lp64",
            (Architecture::RiscV64, false) => "lp64d",
            _ => "",
        }
    }

    /// What a command line with no options means.
    pub fn new(target: &'static Target) -> Self {
        Self {
            target,
            level: Level::O0,
            relocation: Relocation::Pie,
            code_model: CodeModel::Small,
            processor: Processor::baseline(target),
            soft_floats: false,
            frame_pointers: FramePointers::None,
            red_zone: true,
            function_sections: false,
            data_sections: false,
            unwind_tables: UnwindTables::Asynchronous,
            stack_protector: StackProtector::None,
            stack_clash_protection: false,
            protect_branches: false,
            protect_returns: false,
            sanitizer: None,
            fast_math: FastMath::default(),
            no_builtins: false,
            no_builtin_names: Vec::new(),
            inline: true,
            unroll_loops: None,
            vectorize_loops: None,
            vectorize_straight_code: None,
            sibling_calls: true,
            jump_tables: true,
            delete_null_checks: true,
            semantic_interposition: None,
            plt: true,
            tls_model: TlsModel::General,
            // Valgrind before 3.20 cannot read the forms that LLVM uses in version 5.
            dwarf_version: 4,
            compilation_folder: PathBuf::new(),
            prefix_map: Vec::new(),
            intel_syntax: false,
            verify: false,
        }
    }
}
