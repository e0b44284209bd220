//! Owns one LLVM context, module and target machine, and writes the module out.

use std::ffi::{CStr, CString};
use std::sync::Once;
use std::{ptr, slice};

use cbcc_target::{Architecture, TARGETS};
use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer;
use llvm_sys::comdat::*;
use llvm_sys::core::*;
use llvm_sys::error_handling::LLVMInstallFatalErrorHandler;
use llvm_sys::prelude::*;
use llvm_sys::support::LLVMParseCommandLineOptions;
use llvm_sys::target::*;
use llvm_sys::target_machine::*;
use llvm_sys::{LLVMLinkage, LLVMUnnamedAddr};

use crate::messages::{self, Inbox, Message};
use crate::{CodeModel, Compiled, Level, Options, Output, Relocation};

pub struct Machine {
    pub context: LLVMContextRef,
    pub module: LLVMModuleRef,
    pub target: LLVMTargetMachineRef,
    /// Boxed, since the context holds its address.
    inbox: Box<Inbox>,
}

/// Text with a zero byte in it is cut there, as C would.
pub fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// Each back end takes time to start, so only the one in use is.
fn start_back_end(architecture: Architecture) {
    let steps: [unsafe extern "C" fn(); 5] = match architecture {
        Architecture::X86_64 => [
            LLVMInitializeX86TargetInfo,
            LLVMInitializeX86Target,
            LLVMInitializeX86TargetMC,
            LLVMInitializeX86AsmPrinter,
            LLVMInitializeX86AsmParser,
        ],
        Architecture::AArch64 => [
            LLVMInitializeAArch64TargetInfo,
            LLVMInitializeAArch64Target,
            LLVMInitializeAArch64TargetMC,
            LLVMInitializeAArch64AsmPrinter,
            LLVMInitializeAArch64AsmParser,
        ],
        Architecture::RiscV64 => [
            LLVMInitializeRISCVTargetInfo,
            LLVMInitializeRISCVTarget,
            LLVMInitializeRISCVTargetMC,
            LLVMInitializeRISCVAsmPrinter,
            LLVMInitializeRISCVAsmParser,
        ],
    };
    // SAFETY: this runs once, before any use of the back end.
    steps.into_iter().for_each(|step| unsafe { step() });
}

fn start_llvm(options: &Options) {
    // Debuggers build a better index than `.debug_names`, which costs time and space.
    let mut arguments = vec![c"cbcc".as_ptr(), c"-accel-tables=Disable".as_ptr()];
    arguments.extend(crate::sanitize::LLVM_OPTIONS.map(CStr::as_ptr));
    if options.intel_syntax {
        arguments.push(c"-x86-asm-syntax=intel".as_ptr());
    }
    // SAFETY: this runs once, before any other use of LLVM's options. The strings are static.
    unsafe {
        LLVMInstallFatalErrorHandler(Some(messages::die));
        LLVMParseCommandLineOptions(arguments.len() as i32, arguments.as_ptr(), c"".as_ptr());
    }
}

impl Machine {
    pub fn new(options: &Options, output: Output) -> Self {
        static START: Once = Once::new();
        static BACK_ENDS: [Once; TARGETS.len()] = [const { Once::new() }; TARGETS.len()];
        let architecture = options.target.architecture;
        BACK_ENDS[architecture as usize].call_once(|| start_back_end(architecture));
        START.call_once(|| start_llvm(options));
        let level = match options.level {
            Level::O0 => LLVMCodeGenOptLevel::LLVMCodeGenLevelNone,
            Level::O1 => LLVMCodeGenOptLevel::LLVMCodeGenLevelLess,
            Level::O2 | Level::Os | Level::Oz => LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault,
            Level::O3 => LLVMCodeGenOptLevel::LLVMCodeGenLevelAggressive,
        };
        let relocation = match options.relocation {
            Relocation::Static => LLVMRelocMode::LLVMRelocStatic,
            Relocation::Pie | Relocation::Pic => LLVMRelocMode::LLVMRelocPIC,
        };
        let model = match options.code_model {
            CodeModel::Tiny => LLVMCodeModel::LLVMCodeModelTiny,
            CodeModel::Small => LLVMCodeModel::LLVMCodeModelSmall,
            CodeModel::Kernel => LLVMCodeModel::LLVMCodeModelKernel,
            CodeModel::Medium => LLVMCodeModel::LLVMCodeModelMedium,
            CodeModel::Large => LLVMCodeModel::LLVMCodeModelLarge,
        };
        let triple = c_string(options.target.triple);
        let (cpu, features) = (c_string(options.processor.cpu()), c_string(&options.processor.feature_string()));
        let inbox = Box::<Inbox>::default();
        // SAFETY: the strings outlive the calls, and the inbox outlives the context.
        unsafe {
            let (mut kind, mut error) = (ptr::null_mut(), ptr::null_mut());
            assert_eq!(LLVMGetTargetFromTriple(triple.as_ptr(), &mut kind, &mut error), 0, "LLVM has every target");
            let choices = LLVMCreateTargetMachineOptions();
            LLVMTargetMachineOptionsSetCPU(choices, cpu.as_ptr());
            LLVMTargetMachineOptionsSetFeatures(choices, features.as_ptr());
            LLVMTargetMachineOptionsSetABI(choices, c_string(options.abi_name()).as_ptr());
            LLVMTargetMachineOptionsSetCodeGenOptLevel(choices, level);
            LLVMTargetMachineOptionsSetRelocMode(choices, relocation);
            LLVMTargetMachineOptionsSetCodeModel(choices, model);
            let target = LLVMCreateTargetMachineWithOptions(kind, triple.as_ptr(), choices);
            LLVMDisposeTargetMachineOptions(choices);
            let context = LLVMContextCreate();
            LLVMContextSetDiscardValueNames(context, (!options.keeps_names(output)).into());
            LLVMContextSetDiagnosticHandler(context, Some(messages::receive), ptr::from_ref(&*inbox).cast_mut().cast());
            let module = LLVMModuleCreateWithNameInContext(c"".as_ptr(), context);
            LLVMSetTarget(module, triple.as_ptr());
            let layout = LLVMCreateTargetDataLayout(target);
            LLVMSetModuleDataLayout(module, layout);
            LLVMDisposeTargetData(layout);
            Self { context, module, target, inbox }
        }
    }

    pub fn verify(&self) -> Result<(), Vec<Message>> {
        let mut report = ptr::null_mut();
        // SAFETY: the module is live, and LLVM always sets the report.
        let (is_broken, report) = unsafe {
            let status = LLVMVerifyModule(self.module, LLVMVerifierFailureAction::LLVMReturnStatusAction, &mut report);
            (status != 0, messages::take(report))
        };
        if is_broken { Err(Message::unplaced(format!("LLVM rejects the code: {}", report.trim_end()))) } else { Ok(()) }
    }

    pub fn select_fast(&self) {
        // SAFETY: the target machine is live.
        unsafe {
            LLVMSetTargetMachineGlobalISel(self.target, 0);
            LLVMSetTargetMachineFastISel(self.target, 1);
        }
    }

    /// The C interface has no switch for a section per symbol. A group that is never deduplicated has that effect.
    pub fn separate_sections(&self, options: &Options) {
        type Step = unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef;
        // SAFETY: walks the module's own lists, and adds nothing to them.
        unsafe {
            for (is_wanted, mut global, next) in [
                (options.function_sections, LLVMGetFirstFunction(self.module), LLVMGetNextFunction as Step),
                (options.data_sections, LLVMGetFirstGlobal(self.module), LLVMGetNextGlobal as Step),
            ] {
                while is_wanted && !global.is_null() {
                    self.separate_section(global);
                    global = next(global);
                }
            }
        }
    }

    /// # Safety
    /// `global` is a function or a variable of the module.
    unsafe fn separate_section(&self, global: LLVMValueRef) {
        use LLVMLinkage::*;
        // SAFETY: by the caller's promise. LLVM ends every name with a zero byte.
        unsafe {
            let section = LLVMGetSection(global);
            if LLVMIsDeclaration(global) != 0 || (!section.is_null() && *section != 0) {
                return;
            }
            let is_mergeable = LLVMIsAFunction(global).is_null()
                && LLVMGetUnnamedAddress(global) == LLVMUnnamedAddr::LLVMGlobalUnnamedAddr
                && !LLVMIsAConstantDataArray(LLVMGetInitializer(global)).is_null()
                && LLVMIsConstantString(LLVMGetInitializer(global)) != 0;
            let mut length = 0;
            let name = LLVMGetValueName2(global, &mut length);
            match LLVMGetLinkage(global) {
                _ if length == 0 => return,
                LLVMCommonLinkage | LLVMAvailableExternallyLinkage | LLVMAppendingLinkage => return,
                LLVMPrivateLinkage if is_mergeable => return,
                // A group is named by a symbol.
                LLVMPrivateLinkage => LLVMSetLinkage(global, LLVMInternalLinkage),
                _ => {}
            }
            let group = LLVMGetOrInsertComdat(self.module, name);
            LLVMSetComdatSelectionKind(group, LLVMComdatSelectionKind::LLVMNoDuplicatesComdatSelectionKind);
            LLVMSetComdat(global, group);
        }
    }

    pub fn write(self, output: Output) -> Result<Compiled, Vec<Message>> {
        let bytes = match output {
            // SAFETY: the module is live, and the text is freed after it is copied.
            Output::LlvmText => unsafe {
                let text = LLVMPrintModuleToString(self.module);
                let bytes = CStr::from_ptr(text).to_bytes().to_vec();
                LLVMDisposeMessage(text);
                bytes
            },
            // SAFETY: the module is live, and the buffer is new.
            Output::Bitcode => unsafe { take_buffer(LLVMWriteBitcodeToMemoryBuffer(self.module)) },
            Output::Assembly => self.generate(LLVMCodeGenFileType::LLVMAssemblyFile)?,
            Output::Object => self.generate(LLVMCodeGenFileType::LLVMObjectFile)?,
        };
        let errors = self.inbox.errors.take();
        if errors.is_empty() { Ok(Compiled { bytes, warnings: self.inbox.warnings.take() }) } else { Err(errors) }
    }

    fn generate(&self, kind: LLVMCodeGenFileType) -> Result<Vec<u8>, Vec<Message>> {
        let (mut error, mut buffer) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: LLVM sets the error when it fails, and the buffer when it does not.
        unsafe {
            if LLVMTargetMachineEmitToMemoryBuffer(self.target, self.module, kind, &mut error, &mut buffer) != 0 {
                return Err(Message::unplaced(messages::take(error)));
            }
            Ok(take_buffer(buffer))
        }
    }
}

/// # Safety
/// `buffer` is live, and is not used again.
unsafe fn take_buffer(buffer: LLVMMemoryBufferRef) -> Vec<u8> {
    // SAFETY: by the caller's promise.
    unsafe {
        let bytes = slice::from_raw_parts(LLVMGetBufferStart(buffer).cast(), LLVMGetBufferSize(buffer)).to_vec();
        LLVMDisposeMemoryBuffer(buffer);
        bytes
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: whatever refers to these borrows `self`. The context frees its module.
        unsafe {
            LLVMContextDispose(self.context);
            LLVMDisposeTargetMachine(self.target);
        }
    }
}
