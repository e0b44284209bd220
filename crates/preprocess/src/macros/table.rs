//! The macros by name.
//!
//! Invariant: a definition is never changed or freed, so a directive among a call's arguments cannot disturb the call.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

use cbcc_source::{Location, Names, Span, Symbol};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::builtin::{BUILTINS, Builtin};
use crate::Token;
use crate::token::flag;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MacroId(NonZeroU32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Object,
    /// If it is variadic, the last parameter takes the remaining arguments.
    Function {
        is_variadic: bool,
    },
    Builtin(Builtin),
    /// `#pragma GCC poison` has forbidden the name.
    Poisoned,
}

/// What a token of a macro's body stands for. A number is the index of a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Itself,
    Expanded(u32),
    /// An operand of `##`.
    Unexpanded(u32),
    Stringized(u32),
    /// `__VA_OPT__`, which governs this many of the pieces after it.
    Optional {
        length: u32,
        stringized: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub token: Token,
    pub role: Role,
    /// `##` follows.
    pub pastes: bool,
}

#[derive(Clone)]
pub struct Macro {
    pub name: Token,
    pub kind: Kind,
    pub parameters: Range<usize>,
    pub body: Range<usize>,
    /// Where the body is spelled.
    pub span: Span,
    /// The body holds nothing but tokens that stand for themselves.
    pub is_plain: bool,
    pub is_expanding: bool,
    /// What one expansion counts as against the limits, its arguments aside.
    pub weight: usize,
}

impl Macro {
    pub fn without_body(name: Token, kind: Kind) -> Self {
        Self {
            name,
            kind,
            parameters: 0..0,
            body: 0..0,
            span: Span::NOWHERE,
            is_plain: true,
            is_expanding: false,
            weight: 0,
        }
    }
}

pub struct MacroTable {
    by_name: Vec<Option<MacroId>>,
    definitions: Vec<Macro>,
    pub pieces: Vec<Piece>,
    pub parameters: Vec<Symbol>,
    /// The parameters of the macro being defined.
    pub parameter_indices: FxHashMap<Symbol, u32>,
    /// What `#pragma push_macro` saved.
    saved: FxHashMap<Symbol, Vec<Option<MacroId>>>,
    pub defined: Symbol,
    pub va_args: Symbol,
    pub va_opt: Symbol,
}

impl Index<MacroId> for MacroTable {
    type Output = Macro;

    fn index(&self, id: MacroId) -> &Macro {
        &self.definitions[id.0.get() as usize - 1]
    }
}

impl IndexMut<MacroId> for MacroTable {
    fn index_mut(&mut self, id: MacroId) -> &mut Macro {
        &mut self.definitions[id.0.get() as usize - 1]
    }
}

impl MacroTable {
    pub fn new(names: &mut Names) -> Self {
        Self {
            by_name: Vec::new(),
            definitions: Vec::with_capacity(2048),
            pieces: Vec::with_capacity(8192),
            parameters: Vec::new(),
            parameter_indices: FxHashMap::default(),
            saved: FxHashMap::default(),
            defined: names.intern(b"defined"),
            va_args: names.intern(b"__VA_ARGS__"),
            va_opt: names.intern(b"__VA_OPT__"),
        }
    }

    pub fn define_builtins(&mut self, names: &mut Names) {
        for &(name, builtin) in BUILTINS {
            let name = Token { text: names.intern(name.as_bytes()), ..Token::end(Location::NOWHERE) };
            self.define(Macro::without_body(name, Kind::Builtin(builtin)));
        }
    }

    #[inline(always)]
    pub fn find(&self, name: Symbol) -> Option<MacroId> {
        self.by_name.get(name.index()).copied().flatten()
    }

    pub fn is_defined(&self, name: Symbol) -> bool {
        self.find(name).is_some_and(|id| self[id].kind != Kind::Poisoned)
    }

    pub fn define(&mut self, definition: Macro) -> MacroId {
        let (name, id) = (definition.name.text, MacroId(NonZeroU32::MIN.saturating_add(self.definitions.len() as u32)));
        self.definitions.push(definition);
        self.bind(name, Some(id));
        id
    }

    pub fn poison(&mut self, name: Token) {
        self.define(Macro::without_body(name, Kind::Poisoned));
    }

    pub fn bind(&mut self, name: Symbol, id: Option<MacroId>) {
        if self.by_name.len() <= name.index() {
            self.by_name.resize(name.index() + 1024, None);
        }
        self.by_name[name.index()] = id;
    }

    pub fn save(&mut self, name: Symbol) {
        let current = self.find(name);
        self.saved.entry(name).or_default().push(current);
    }

    pub fn restore(&mut self, name: Symbol) {
        if let Some(saved) = self.saved.get_mut(&name).and_then(Vec::pop) {
            self.bind(name, saved);
        }
    }

    /// Disables a macro, and gives the token that enables it again.
    #[inline]
    pub fn open(&mut self, id: MacroId, spacing: u8) -> Token {
        self[id].is_expanding = true;
        Token { flags: flag::END_OF_MACRO | spacing, ..Token::end(Location(id.0.get())) }
    }

    #[inline]
    pub fn close(&mut self, end: Token) {
        self.definitions[end.location.0 as usize - 1].is_expanding = false;
    }

    /// Whether one may replace the other without a word.
    pub fn are_alike(&self, a: MacroId, b: MacroId) -> bool {
        let shape = |piece: &Piece| (piece.token.kind, piece.token.text, piece.token.flags, piece.role, piece.pastes);
        let body = |id: MacroId| self.pieces[self[id].body.clone()].iter().map(shape);
        let parameters = |id: MacroId| &self.parameters[self[id].parameters.clone()];
        self[a].kind == self[b].kind && parameters(a) == parameters(b) && body(a).eq(body(b))
    }

    /// A `#define` line for each macro.
    pub fn dump(&self, names: &Names) -> Vec<u8> {
        let mut text = Vec::new();
        for &id in self.by_name.iter().flatten() {
            if let Kind::Object | Kind::Function { .. } = self[id].kind {
                text.extend(self.spell(id, names));
                text.push(b'\n');
            }
        }
        text
    }

    /// The `#define` that makes a macro.
    pub fn spell(&self, id: MacroId, names: &Names) -> Vec<u8> {
        let definition = &self[id];
        let mut text = [b"#define ", names.bytes(definition.name.text)].concat();
        if let Kind::Function { is_variadic } = definition.kind {
            let spell = |&name: &Symbol| if name == self.va_args { b"" } else { names.bytes(name) };
            let parameters: Vec<_> = self.parameters[definition.parameters.clone()].iter().map(spell).collect();
            text.push(b'(');
            text.extend(parameters.join(&b','));
            text.extend(if is_variadic { "...)" } else { ")" }.bytes());
        }
        text.push(b' ');
        spell_pieces(&self.pieces[definition.body.clone()], names, &mut text);
        text
    }
}

fn spell_pieces(mut pieces: &[Piece], names: &Names, text: &mut Vec<u8>) {
    while let Some(piece) = pieces.split_off_first() {
        if piece.token.has(flag::SPACE) {
            text.push(b' ');
        }
        if let Role::Stringized(_) | Role::Optional { stringized: true, .. } = piece.role {
            text.push(b'#');
        }
        text.extend(piece.token.spelling(names));
        if let Role::Optional { length, .. } = piece.role {
            text.push(b'(');
            spell_pieces(pieces.split_off(..length as usize).unwrap_or_default(), names, text);
            text.push(b')');
        }
        if piece.pastes {
            text.extend(b" ##");
        }
    }
}
