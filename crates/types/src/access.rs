//! What a pointer to a data segment allows. `__data` and `__out` qualify only what a pointer points to.

use crate::*;

/// In the order that a task's record lists its data segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// `__data T *`
    Update,
    /// `const __data T *`
    Read,
    /// `__out T *`
    Produce,
}

impl Types {
    /// `None` unless `pointer` points to a data segment.
    #[inline]
    pub fn access(&self, pointer: Type) -> Option<Access> {
        let contents = self.innermost(self.pointee(pointer)?);
        match contents.qualifiers() {
            _ if !contents.is_data() => None,
            _ if contents.is_const() => Some(Access::Read),
            qualifiers if qualifiers.contains(Qualifiers::OUT) => Some(Access::Produce),
            _ => Some(Access::Update),
        }
    }

    /// Without `__data` and `__out`, on the elements of an array too.
    #[inline]
    pub fn without_access(&mut self, ty: Type) -> Type {
        let innermost = self.innermost(ty);
        if !innermost.is_data() {
            return ty;
        }
        let plain = self.unqualified(ty);
        self.qualified(plain, innermost.qualifiers().without(Qualifiers::ACCESS))
    }

    /// The plain pointer that a pointer to a data segment converts to. Any other pointer stays as it is.
    #[inline]
    pub fn plain_pointer(&mut self, pointer: Type) -> Type {
        let Some(contents) = self.access(pointer).and(self.pointee(pointer)) else { return pointer };
        let plain = self.without_access(contents);
        self.pointer(plain)
    }
}
