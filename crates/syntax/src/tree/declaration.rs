//! Declarations, declarators, initialisers and attributes.

use cbcc_source::{Span, Symbol};

use super::{DeclarationId, DesignationId, ExprId, InitListId, List, Name, Qualifiers, SpecifiersId, StmtId, Strings};

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub specifiers: SpecifiersId,
    /// Empty in `struct s;`.
    pub declarators: List<InitDeclarator>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct InitDeclarator {
    /// It always has a name.
    pub declarator: Declarator,
    pub asm_label: Option<Strings>,
    pub initializer: Option<Initializer>,
}

/// A function definition, or that of a code segment.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub specifiers: SpecifiersId,
    /// It has a name, and its [outermost](super::Tree::outermost) derivation is a function.
    pub declarator: Declarator,
    /// What stands between a K&R identifier list and the body.
    pub parameter_declarations: List<DeclarationId>,
    /// A block.
    pub body: StmtId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct StaticAssert {
    pub condition: ExprId,
    pub message: Option<Strings>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct TypeName {
    pub specifiers: SpecifiersId,
    /// As in a [`Declarator`].
    pub derivations: List<Derivation>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Declarator {
    pub name: Option<Name>,
    /// Applied first to last to the base type, they give the declared type:
    /// `*a[3]` is a pointer then an array, and `(*a)[3]` an array then a pointer.
    pub derivations: List<Derivation>,
    /// Those of the declared thing: before the declarator, after it, and `[[...]]` just after the name.
    pub attributes: List<Attribute>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Derivation {
    pub kind: DerivationKind,
    pub span: Span,
}

const _: () = assert!(size_of::<Derivation>() <= 24);

#[derive(Clone, Copy, Debug)]
pub enum DerivationKind {
    Pointer(Qualifiers),
    Array {
        size: ArraySize,
        qualifiers: Qualifiers,
        is_static: bool,
    },
    Function(Parameters),
    /// Written on the type so far: after a `*` or an opening parenthesis, or as `[[...]]` after `[]` or `()`.
    /// In `void *__attribute__((malloc)) f(void)` they are meant for the declaration.
    Attributes(List<Attribute>),
}

#[derive(Clone, Copy, Debug)]
pub enum ArraySize {
    Unspecified,
    /// `[*]`
    Star,
    Expr(ExprId),
}

#[derive(Clone, Copy, Debug)]
pub enum Parameters {
    /// `()`, in every dialect.
    Empty,
    /// `(void)` is one parameter here, since a typedef may spell it too. C23's `(...)` has none.
    Prototype { parameters: List<Parameter>, is_variadic: bool },
    /// K&R's `(a, b)`. The parser reports one that is not a definition's.
    Identifiers(List<Name>),
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub specifiers: SpecifiersId,
    pub declarator: Declarator,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Initializer {
    Expr(ExprId),
    List(InitListId),
}

#[derive(Clone, Copy, Debug)]
pub struct InitList {
    pub items: List<InitItem>,
    pub span: Span,
}

/// Designators are kept out of line, so that a huge table stays small.
#[derive(Clone, Copy, Debug)]
pub enum InitItem {
    Plain(Initializer),
    Designated(DesignationId),
}

const _: () = assert!(size_of::<InitItem>() == 8);

#[derive(Clone, Copy, Debug)]
pub struct Designation {
    /// Never empty.
    pub designators: List<Designator>,
    pub value: Initializer,
}

#[derive(Clone, Copy, Debug)]
pub enum Designator {
    Field(Name),
    Index(ExprId),
    /// `[first ... last]`
    Range(ExprId, ExprId),
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub syntax: AttributeSyntax,
    /// `__packed__` is given as `packed`.
    pub name: Name,
    /// A lone identifier, keyword or typedef name is an [`super::ExprKind::Name`], spelled as written.
    /// Empty for a `[[...]]` attribute that is neither C's nor `gnu::`.
    pub arguments: List<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeSyntax {
    /// `__attribute__((name))`
    Gnu,
    /// `[[name]]`
    Standard,
    /// `[[vendor::name]]`, with `__gnu__` given as `gnu`.
    Vendor(Symbol),
}
