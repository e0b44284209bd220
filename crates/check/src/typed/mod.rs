//! The checked program.
//!
//! Invariants: every name is resolved, every conversion is explicit, integer constant expressions are folded,
//! and the size of a variable-length array is an ordinary expression over hidden variables.

mod builtin;
mod declaration;
mod expression;
mod meta;
mod statement;
mod walk;

use std::ops::Index;

use cbcc_types::Types;
use cranelift_entity::{PrimaryMap, SecondaryMap};

pub use builtin::*;
pub use declaration::*;
pub use expression::*;
pub use meta::*;
pub use statement::*;
pub use walk::Node;

macro_rules! arenas {
    ($($field:ident: $id:ident => $node:ty;)*) => {
        $(
            #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $id(u32);
            cranelift_entity::entity_impl!($id, stringify!($field));

            impl Index<$id> for Program {
                type Output = $node;

                #[inline]
                fn index(&self, id: $id) -> &$node {
                    &self.$field[id]
                }
            }
        )*

        pub struct Program {
            pub types: Types,
            $(pub $field: PrimaryMap<$id, $node>,)*
            /// File-scope assembly, in order.
            pub assembly: Vec<Vec<u8>>,
            /// Holds every [`Arguments`].
            pub arguments: Vec<ExprId>,
            /// Some function asks that its accesses may alias whatever their types, so all in the file may.
            pub puns_types: bool,
            pub jumps: Jumps,
            /// What each written expression became, before any conversion. It is kept only for optional warnings.
            pub meanings: SecondaryMap<cbcc_syntax::ExprId, OptionalExpr>,
        }

        impl Program {
            pub(crate) fn new(types: Types) -> Self {
                Self { types, meanings: SecondaryMap::new(), $($field: PrimaryMap::new(),)* assembly: Vec::new(), arguments: Vec::new(), puns_types: false, jumps: Jumps::default() }
            }
        }
    };
}

arenas! {
    globals: GlobalId => Global;
    locals: LocalId => Local;
    labels: LabelId => Label;
    expressions: ExprId => Expr;
    statements: StmtId => Stmt;
    initializers: InitializerId => Initializer;
    wide_constants: WideId => u128;
}

#[derive(Clone, Copy, Debug)]
pub struct Arguments {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Index<Arguments> for Program {
    type Output = [ExprId];

    fn index(&self, list: Arguments) -> &[ExprId] {
        &self.arguments[list.start as usize..list.end as usize]
    }
}
