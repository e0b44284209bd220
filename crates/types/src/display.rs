//! Spells types as C does, for messages and debuggers.

use cbcc_source::{Names, Symbol};

use crate::*;

/// Through `typeof`, a short text can make parameter lists that nest and multiply without end.
const DEEPEST_PARAMETERS: usize = 3;
const MOST_PARAMETERS: usize = 32;

impl Types {
    pub fn display(&self, ty: Type, names: &Names) -> String {
        self.declare(ty, String::new(), names, &mut Vec::new())
    }

    /// Declares `declarator` to have type `ty`, inside the parameters of the `enclosing` functions.
    fn declare(&self, ty: Type, declarator: String, names: &Names, enclosing: &mut Vec<FunctionId>) -> String {
        let qualifiers = qualifier_words(ty.qualifiers());
        let grouped = |inner: String| if inner.starts_with('*') { format!("({inner})") } else { inner };
        let tagged = |keyword: &str, tag: Option<Symbol>| {
            format!("{keyword} {}", tag.map_or("<anonymous>".into(), |tag| names.text(tag)))
        };
        let base = match (self.alias(ty).and_then(|alias| alias.name), self.kind(ty)) {
            (Some(name), _) => names.text(name).into_owned(),
            (_, Kind::Pointer(to)) => {
                return self.declare(to, format!("*{qualifiers}{declarator}").trim_end().into(), names, enclosing);
            }
            (_, Kind::Array { element, length }) => {
                let length = match length {
                    Length::Fixed(length) => length.to_string(),
                    Length::Unknown => String::new(),
                    Length::Variable(_) | Length::Unspecified => "*".into(),
                };
                return self.declare(element, format!("{}[{length}]", grouped(declarator)), names, enclosing);
            }
            (_, Kind::Function(id)) if enclosing.contains(&id) => "__rectype".into(),
            (_, Kind::Function(_)) if enclosing.len() >= DEEPEST_PARAMETERS => return "...".into(),
            (_, Kind::Function(id)) => {
                let function = &self.functions[id];
                enclosing.push(id);
                let mut parameters: Vec<String> = function
                    .parameters
                    .iter()
                    .take(MOST_PARAMETERS)
                    .map(|&ty| self.declare(ty, String::new(), names, enclosing))
                    .collect();
                enclosing.pop();
                if function.is_variadic || function.parameters.len() > MOST_PARAMETERS {
                    parameters.push("...".into());
                } else if parameters.is_empty() && function.has_prototype {
                    parameters.push("void".into());
                }
                let declarator = format!("{}({})", grouped(declarator), parameters.join(", "));
                if function.is_segment {
                    return format!("__code {declarator}");
                }
                return self.declare(function.result, declarator, names, enclosing);
            }
            (_, Kind::Error) => "<error>".into(),
            (_, Kind::Void) => "void".into(),
            (_, Kind::NullPointer) => "nullptr_t".into(),
            (_, Kind::Integer(integer)) => integer_name(integer),
            (_, Kind::Float(float)) => float_name(float).into(),
            (_, Kind::Complex(part)) => format!("_Complex {}", self.display(part, names)),
            (_, Kind::Vector { element, .. }) => {
                format!("{} __attribute__((vector_size({})))", self.display(element, names), self.size(ty))
            }
            (_, Kind::Record(id)) => {
                tagged(if self.records[id].is_union { "union" } else { "struct" }, self.records[id].tag)
            }
            (_, Kind::Enum(id)) => tagged("enum", self.enums[id].tag),
        };
        let gap = if declarator.is_empty() || declarator.starts_with('[') { "" } else { " " };
        format!("{qualifiers}{base}{gap}{declarator}")
    }
}

fn qualifier_words(qualifiers: Qualifiers) -> String {
    let words = [
        (Qualifiers::CONST, "const "),
        (Qualifiers::VOLATILE, "volatile "),
        (Qualifiers::RESTRICT, "restrict "),
        (Qualifiers::ATOMIC, "_Atomic "),
        (Qualifiers::DATA, "__data "),
        (Qualifiers::OUT, "__out "),
    ];
    words.into_iter().filter(|&(qualifier, _)| qualifiers.contains(qualifier)).map(|(_, word)| word).collect()
}

fn integer_name(Integer { rank, is_signed, bits }: Integer) -> String {
    let name = match rank {
        Rank::Bool => return "_Bool".into(),
        Rank::PlainChar => return "char".into(),
        Rank::Char if is_signed => "signed char",
        Rank::Char => "char",
        Rank::BitInt => &format!("_BitInt({bits})"),
        Rank::Short => "short",
        Rank::Int => "int",
        Rank::Long => "long",
        Rank::LongLong => "long long",
        Rank::Int128 => "__int128",
    };
    if is_signed { name.into() } else { format!("unsigned {name}") }
}

fn float_name(float: Float) -> &'static str {
    match float {
        Float::Float16 => "_Float16",
        Float::Float => "float",
        Float::Float32 => "_Float32",
        Float::Float32x => "_Float32x",
        Float::Double => "double",
        Float::Float64 => "_Float64",
        Float::Float64x => "_Float64x",
        Float::LongDouble => "long double",
        Float::Float128 => "_Float128",
    }
}
