//! The few things that LLVM has only in its C++ interface.
//!
//! Invariant: these names and layouts are those of LLVM 22, which the build script insists on. Tests cover each one.

use std::ffi::c_void;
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
        names
            .iter()
            .map(|name| String::from_utf8_lossy(slice::from_raw_parts(name.start, name.length)).into())
            .collect()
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
