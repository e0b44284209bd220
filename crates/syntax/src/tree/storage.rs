//! The arrays that hold the tree, and the typed indices into them.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::Index;

use cbcc_source::Symbol;
use cranelift_entity::{EntityRef, PrimaryMap};

use super::*;

/// A run of elements in one of the tree's arrays.
pub struct List<T> {
    start: u32,
    length: u32,
    element: PhantomData<T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = Self { start: 0, length: 0, element: PhantomData };

    pub fn len(self) -> usize {
        self.length as usize
    }

    pub fn is_empty(self) -> bool {
        self.length == 0
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> fmt::Debug for List<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}+{}", self.start, self.length)
    }
}

/// What the tree holds singly.
pub(crate) trait Node {
    type Id;

    fn store(self, nodes: &mut Nodes) -> Self::Id;
}

/// What the tree holds in lists.
pub(crate) trait Element: Copy {
    fn array(lists: &mut Lists) -> &mut Vec<Self>;
}

impl Tree {
    #[inline]
    pub(crate) fn add<T: Node>(&mut self, node: T) -> T::Id {
        node.store(&mut self.nodes)
    }

    #[inline]
    pub(crate) fn list<T: Element>(&mut self, elements: &[T]) -> List<T> {
        if elements.is_empty() {
            return List::EMPTY;
        }
        let array = T::array(&mut self.lists);
        let start = array.len() as u32;
        array.extend_from_slice(elements);
        List { start, length: elements.len() as u32, element: PhantomData }
    }
}

macro_rules! nodes {
    ($($field:ident: $id:ident => $node:ty,)*) => {
        #[derive(Default)]
        pub(crate) struct Nodes {
            $(pub(crate) $field: PrimaryMap<$id, $node>,)*
        }

        impl Tree {
            $(
                /// All of this kind, each after those inside it.
                pub fn $field(&self) -> impl Iterator<Item = ($id, &$node)> + Clone {
                    self.nodes.$field.as_values_slice().iter().enumerate().map(|(index, node)| ($id::new(index), node))
                }
            )*
        }

        $(
            /// Four bytes, also as an `Option`.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $id(NonZeroU32);

            impl EntityRef for $id {
                #[inline]
                fn new(index: usize) -> Self {
                    Self(NonZeroU32::MIN.saturating_add(index as u32))
                }

                #[inline]
                fn index(self) -> usize {
                    self.0.get() as usize - 1
                }
            }

            impl Node for $node {
                type Id = $id;

                #[inline]
                fn store(self, nodes: &mut Nodes) -> $id {
                    nodes.$field.push(self)
                }
            }

            impl Index<$id> for Tree {
                type Output = $node;

                #[inline]
                fn index(&self, id: $id) -> &$node {
                    &self.nodes.$field[id]
                }
            }
        )*
    };
}

nodes! {
    exprs: ExprId => Expr,
    generics: GenericId => Generic,
    stmts: StmtId => Stmt,
    asms: AsmId => Asm,
    declarations: DeclarationId => Declaration,
    functions: FunctionId => Function,
    static_asserts: StaticAssertId => StaticAssert,
    specifiers: SpecifiersId => Specifiers,
    type_names: TypeNameId => TypeName,
    records: RecordId => Record,
    enums: EnumId => Enum,
    init_lists: InitListId => InitList,
    designations: DesignationId => Designation,
}

macro_rules! lists {
    ($($field:ident: $element:ty,)*) => {
        #[derive(Default)]
        pub(crate) struct Lists {
            $(pub(crate) $field: Vec<$element>,)*
        }

        $(
            impl Element for $element {
                #[inline]
                fn array(lists: &mut Lists) -> &mut Vec<Self> {
                    &mut lists.$field
                }
            }

            impl Index<List<$element>> for Tree {
                type Output = [$element];

                #[inline]
                fn index(&self, list: List<$element>) -> &[$element] {
                    &self.lists.$field[list.start as usize..][..list.len()]
                }
            }
        )*
    };
}

lists! {
    exprs: ExprId,
    stmts: StmtId,
    declarations: DeclarationId,
    symbols: Symbol,
    names: Name,
    strings: Strings,
    associations: Association,
    arms: Arm,
    labels: Label,
    asm_operands: AsmOperand,
    init_declarators: InitDeclarator,
    derivations: Derivation,
    parameters: Parameter,
    init_items: InitItem,
    designators: Designator,
    attributes: Attribute,
    alignments: Operand,
    members: Member,
    fields: Field,
    enumerators: Enumerator,
}
