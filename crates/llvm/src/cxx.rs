//! The few things that LLVM has only in its C++ interface.
//!
//! Invariant: these names and layouts are those of LLVM 22, which the build script insists on. Tests cover each one.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use llvm_sys::prelude::{LLVMDIBuilderRef, LLVMDiagnosticInfoRef, LLVMMetadataRef, LLVMTypeRef};

#[repr(C)]
#[derive(Clone, Copy)]
struct StringRef {
    start: *const u8,
    length: usize,
}

impl From<&str> for StringRef {
    fn from(text: &str) -> Self {
        Self { start: text.as_ptr(), length: text.len() }
    }
}

impl StringRef {
    /// # Safety
    /// The text is live.
    unsafe fn read(self) -> String {
        // SAFETY: by the caller's promise. An empty one may start at null.
        let bytes = if self.length == 0 { &[] } else { unsafe { slice::from_raw_parts(self.start, self.length) } };
        String::from_utf8_lossy(bytes).into_owned()
    }
}

/// A `std::string`. A short one points into itself, and so must be read from `short` once it has moved.
#[repr(C)]
struct Text {
    long: StringRef,
    short: [u8; 16],
}

/// An `Expected<unique_ptr<T>>`, made large enough that Rust too has it returned in memory.
#[repr(C)]
struct Expected {
    value_or_error: *mut c_void,
    flags: u8,
    spare: MaybeUninit<[usize; 2]>,
}

#[repr(C)]
struct SmallVector<T> {
    start: *mut T,
    length: u32,
    capacity: u32,
}

/// Lends `fill` a vector with more room than it can need, so that LLVM never reallocates it.
fn collect<T>(capacity: u32, fill: impl FnOnce(&mut SmallVector<T>)) -> Vec<T> {
    let mut items = Vec::with_capacity(capacity as usize);
    let mut vector = SmallVector { start: items.as_mut_ptr(), length: 0, capacity };
    fill(&mut vector);
    assert_eq!(vector.capacity, capacity);
    // SAFETY: LLVM wrote that many items, in place.
    unsafe { items.set_len(vector.length as usize) };
    items
}

#[repr(C)]
struct StringMap {
    table: *mut *mut StringMapEntry,
    buckets: u32,
    items: u32,
    tombstones: u32,
    item_size: u32,
}

/// The key's bytes follow it.
#[repr(C)]
struct StringMapEntry {
    key_length: usize,
    value: bool,
}

unsafe extern "C" {
    #[link_name = "_ZN4llvm3X8612parseArchX86ENS_9StringRefEb"]
    fn parse_arch(cpu: StringRef, only_64_bit: bool) -> u32;
    #[link_name = "_ZN4llvm3X8617getFeaturesForCPUENS_9StringRefERNS_15SmallVectorImplIS1_EEb"]
    fn get_features_for_cpu(cpu: StringRef, features: &mut SmallVector<StringRef>, with_plus: bool);
    #[link_name = "_ZN4llvm3X8621updateImpliedFeaturesENS_9StringRefEbRNS_9StringMapIbNS_15MallocAllocatorEEE"]
    fn update_implied_features(feature: StringRef, is_enabled: bool, features: &mut StringMap);
    #[link_name = "_ZN4llvm9Intrinsic21getIntrinsicSignatureEjPNS_12FunctionTypeERNS_15SmallVectorImplIPNS_4TypeEEE"]
    fn get_intrinsic_signature(id: u32, ty: LLVMTypeRef, overloads: &mut SmallVector<LLVMTypeRef>) -> bool;
    #[link_name = "_ZN4llvm17deallocate_bufferEPvmm"]
    fn deallocate_buffer(buffer: *mut c_void, size: usize, align: usize);
    #[link_name = "_ZN4llvm9DIBuilder19getOrCreateSubrangeElPNS_8MetadataE"]
    fn get_or_create_subrange(builder: LLVMDIBuilderRef, low: i64, count: LLVMMetadataRef) -> LLVMMetadataRef;
    #[link_name = "_ZN4llvm7AArch649parseArchENS_9StringRefE"]
    fn parse_arm_version(name: StringRef) -> *const c_void;
    #[link_name = "_ZN4llvm7AArch6413getArchForCpuENS_9StringRefE"]
    fn get_arm_version(cpu: StringRef) -> *const c_void;
    #[link_name = "_ZN4llvm7AArch6417getArchExtFeatureENS_9StringRefE"]
    fn get_arm_feature(modifier: StringRef) -> StringRef;
    #[link_name = "_ZN4llvm12RISCVISAInfo15parseArchStringENS_9StringRefEbb"]
    fn parse_riscv_name(name: StringRef, allows_experiments: bool, checks_their_versions: bool) -> Expected;
    #[link_name = "_ZNK4llvm12RISCVISAInfo8toStringB5cxx11Ev"]
    fn spell_riscv_name(parsed: *const c_void) -> Text;
    #[link_name = "_ZN4llvm5RISCV16getMArchFromMcpuENS_9StringRefE"]
    fn get_riscv_name(cpu: StringRef) -> StringRef;
    #[link_name = "_ZN4llvm5RISCV12parseTuneCPUENS_9StringRefEb"]
    fn parse_riscv_tuning(cpu: StringRef, is_64_bit: bool) -> bool;
    fn free(buffer: *mut c_void);
}

pub fn is_cpu(name: &str) -> bool {
    // SAFETY: it only reads the name.
    unsafe { parse_arch(name.into(), true) != 0 }
}

pub fn features_of_cpu(name: &str) -> Vec<String> {
    assert!(is_cpu(name));
    // SAFETY: the processor is known, and the names that come back are static.
    unsafe {
        let names = collect(1024, |names| get_features_for_cpu(name.into(), names, false));
        names.into_iter().map(|name| name.read()).collect()
    }
}

/// What enabling `name` enables, or what disabling it disables, which includes itself if it is known.
pub fn implied_features(name: &str, is_enabled: bool) -> Vec<String> {
    let item_size = size_of::<StringMapEntry>();
    let mut map =
        StringMap { table: ptr::null_mut(), buckets: 0, items: 0, tombstones: 0, item_size: item_size as u32 };
    let mut names = Vec::new();
    // SAFETY: `map` is an empty `StringMap<bool>`. Nothing is erased from it, so each bucket is null or an entry.
    // It is freed as its destructor would.
    unsafe {
        update_implied_features(name.into(), is_enabled, &mut map);
        for entry in (0..map.buckets as usize).map(|bucket| *map.table.add(bucket)).filter(|entry| !entry.is_null()) {
            let key = slice::from_raw_parts(entry.add(1).cast::<u8>(), (*entry).key_length);
            names.push(String::from_utf8_lossy(key).into_owned());
            deallocate_buffer(entry.cast(), item_size + key.len() + 1, align_of::<StringMapEntry>());
        }
        free(map.table.cast());
    }
    names
}

pub fn is_arm_version(name: &str) -> bool {
    // SAFETY: it only reads the name.
    unsafe { !parse_arm_version(name.into()).is_null() }
}

pub fn is_arm_cpu(name: &str) -> bool {
    // SAFETY: it only reads the name.
    unsafe { !get_arm_version(name.into()).is_null() }
}

/// `+neon` for `simd`, `-neon` for `nosimd`, and nothing for what is unknown.
pub fn arm_feature(modifier: &str) -> String {
    // SAFETY: the name that comes back is static.
    unsafe { get_arm_feature(modifier.into()).read() }
}

/// A valid name such as `rv64gc`, with every extension and its version: `rv64i2p1_m2p0_` and so on.
pub fn full_riscv_name(name: &str) -> Option<String> {
    // SAFETY: the lowest flag says which of the two the pointer is. The few bytes that LLVM allocates are not freed.
    unsafe {
        let parsed = parse_riscv_name(name.into(), false, true);
        let Text { long, short } = (parsed.flags & 1 == 0).then(|| spell_riscv_name(parsed.value_or_error))?;
        Some(if long.length < short.len() { StringRef { start: short.as_ptr(), ..long } } else { long }.read())
    }
}

/// Nothing for a processor that is unknown.
pub fn riscv_name_of_cpu(cpu: &str) -> String {
    // SAFETY: the name that comes back is static.
    unsafe { get_riscv_name(cpu.into()).read() }
}

pub fn is_riscv_tuning(name: &str) -> bool {
    // SAFETY: it only reads the name.
    unsafe { parse_riscv_tuning(name.into(), true) }
}

/// The types that choose the overload of intrinsic `id` whose function type is `ty`, if it has one.
///
/// # Safety
/// `ty` is a live function type.
pub unsafe fn intrinsic_overloads(id: u32, ty: LLVMTypeRef) -> Option<Vec<LLVMTypeRef>> {
    let mut matches = false;
    // SAFETY: by the caller's promise.
    let overloads = collect(64, |overloads| matches = unsafe { get_intrinsic_signature(id, ty, overloads) });
    matches.then_some(overloads)
}

/// The indices of an array whose length is in `variable`.
///
/// # Safety
/// Both are live, and `variable` describes one.
pub unsafe fn variable_subrange(builder: LLVMDIBuilderRef, variable: LLVMMetadataRef) -> LLVMMetadataRef {
    // SAFETY: by the caller's promise. The C interface's handles are the objects themselves.
    unsafe { get_or_create_subrange(builder, 0, variable) }
}

/// The `srcloc` of the call that a diagnostic is about, or zero.
///
/// # Safety
/// `diagnostic` is a `DiagnosticInfoSrcMgr` or a `DiagnosticInfoDontCall`. Both keep it in their seventh word.
pub unsafe fn location_cookie(diagnostic: LLVMDiagnosticInfoRef) -> u64 {
    // SAFETY: by the caller's promise.
    unsafe { *diagnostic.cast::<u64>().add(6) }
}
