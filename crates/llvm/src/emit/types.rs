//! LLVM's types and constants for the IR's.

use cbcc_ir::{Parameter, Scalar, Signature, Type};
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use smallvec::SmallVec;

use super::Value;

pub struct Types {
    context: LLVMContextRef,
    pub pointer: LLVMTypeRef,
    pub byte: LLVMTypeRef,
    pub i32: LLVMTypeRef,
    pub i64: LLVMTypeRef,
}

impl Types {
    pub fn new(context: LLVMContextRef) -> Self {
        // SAFETY: handles.
        unsafe {
            Self {
                context,
                pointer: LLVMPointerTypeInContext(context, 0),
                byte: LLVMInt8TypeInContext(context),
                i32: LLVMInt32TypeInContext(context),
                i64: LLVMInt64TypeInContext(context),
            }
        }
    }

    #[inline]
    pub fn of(&self, ty: Type) -> LLVMTypeRef {
        // SAFETY: handles.
        unsafe {
            let lane = match ty.scalar {
                Scalar::Ptr => self.pointer,
                Scalar::Int(8) => self.byte,
                Scalar::Int(32) => self.i32,
                Scalar::Int(64) => self.i64,
                Scalar::Int(bits) => LLVMIntTypeInContext(self.context, bits.into()),
                Scalar::Half => LLVMHalfTypeInContext(self.context),
                Scalar::Float => LLVMFloatTypeInContext(self.context),
                Scalar::Double => LLVMDoubleTypeInContext(self.context),
                Scalar::X87 => LLVMX86FP80TypeInContext(self.context),
                Scalar::Quad => LLVMFP128TypeInContext(self.context),
            };
            if ty.lanes == 0 { lane } else { LLVMVectorType(lane, ty.lanes.into()) }
        }
    }

    pub fn bytes(&self, count: u64) -> LLVMTypeRef {
        // SAFETY: handles.
        unsafe { LLVMArrayType2(self.byte, count) }
    }

    /// Void for no results, and a struct for several.
    pub fn results(&self, results: impl IntoIterator<Item = Type>) -> LLVMTypeRef {
        let mut types: SmallVec<[_; 4]> = results.into_iter().map(|ty| self.of(ty)).collect();
        // SAFETY: handles.
        unsafe {
            match types[..] {
                [] => LLVMVoidTypeInContext(self.context),
                [only] => only,
                _ => LLVMStructTypeInContext(self.context, types.as_mut_ptr(), types.len() as u32, 0),
            }
        }
    }

    /// The type of a function that names `parameters`, which are the first of the signature's.
    pub fn function(&self, signature: &Signature, parameters: &[Parameter]) -> LLVMTypeRef {
        let mut types: SmallVec<[_; 20]> = parameters.iter().map(|parameter| self.of(parameter.ty)).collect();
        let result = self.results(signature.results.iter().map(|result| result.ty));
        // SAFETY: handles.
        unsafe { LLVMFunctionType(result, types.as_mut_ptr(), types.len() as u32, signature.is_variadic.into()) }
    }

    /// The type of a function that takes just these arguments.
    pub fn function_taking(&self, arguments: &[Value], results: &[Type]) -> LLVMTypeRef {
        let result = self.results(results.iter().copied());
        // SAFETY: handles.
        unsafe {
            let mut types: SmallVec<[_; 8]> = arguments.iter().map(|&argument| LLVMTypeOf(argument)).collect();
            LLVMFunctionType(result, types.as_mut_ptr(), types.len() as u32, 0)
        }
    }

    #[inline]
    pub fn constant(&self, ty: Type, bits: u64) -> Value {
        let llvm_type = self.of(ty);
        // SAFETY: handles. No float is wider than the two words that it is given.
        unsafe {
            match ty.scalar {
                _ if ty.lanes != 0 => LLVMConstNull(llvm_type),
                Scalar::Int(width) => LLVMConstInt(llvm_type, bits & (u64::MAX >> 64u8.saturating_sub(width)), 0),
                Scalar::Ptr if bits == 0 => LLVMConstPointerNull(llvm_type),
                Scalar::Ptr => LLVMConstIntToPtr(LLVMConstInt(self.i64, bits, 0), llvm_type),
                _ => LLVMConstFPFromBits(llvm_type, [bits, 0].as_ptr()),
            }
        }
    }
}
