//! Reads attributes and their arguments.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_ir::{Sanitizer, TlsModel, Visibility};
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{self as syntax, AttributeSyntax, List, Name, Strings};
use cbcc_types::Type;

use super::table::{Treatment, has_c_attribute, treatment};
use super::{Attribute, AttributeKind, Flag, Mode};
use crate::checker::Checker;
use crate::typed::ExprKind;

const LARGEST_ALIGNMENT: i128 = 1 << 28;

/// What the arguments should have been.
type Wanted = &'static str;

impl Checker<'_> {
    /// Adds those of `list` that have an effect.
    #[inline]
    pub fn read_attributes(&mut self, list: List<syntax::Attribute>, attributes: &mut Vec<Attribute>) {
        let tree = self.tree;
        for attribute in &tree[list] {
            if let Some(kind) = self.attribute(attribute) {
                attributes.push(Attribute { name: attribute.name, kind });
            }
        }
    }

    fn attribute(&mut self, attribute: &syntax::Attribute) -> Option<AttributeKind> {
        let Name { symbol, span } = attribute.name;
        let is_ours = match attribute.syntax {
            AttributeSyntax::Gnu => true,
            AttributeSyntax::Standard => has_c_attribute(&self.names.text(symbol)) != 0,
            AttributeSyntax::Vendor(vendor) => self.names.bytes(vendor) == b"gnu",
        };
        let tree = self.tree;
        let arguments = &tree[attribute.arguments];
        // Under any vendor's name, one that changes meaning must not pass as merely unknown.
        let known =
            treatment(self.names.bytes(symbol)).filter(|known| is_ours || matches!(known, Treatment::Unsupported));
        let complaint = match known {
            Some(Treatment::Hint) => return None,
            // With arguments it only names the deallocator.
            Some(Treatment::Flag(Flag::Malloc)) if !arguments.is_empty() => return None,
            Some(Treatment::Flag(flag)) => return Some(AttributeKind::Flag(flag)),
            Some(Treatment::WithArguments) => match self.attribute_arguments(attribute.name, arguments) {
                Ok(kind) => return kind,
                Err(wanted) => says::attribute_argument(span, self.spell(symbol), wanted),
            },
            Some(Treatment::Unsupported) => {
                says::unsupported(span, format_args!("the attribute `{}`", self.spell(symbol)))
            }
            None => says::unknown_attribute(span, self.spell(symbol)),
        };
        self.report(complaint);
        None
    }

    fn attribute_arguments(
        &mut self,
        name: Name,
        arguments: &[syntax::ExprId],
    ) -> Result<Option<AttributeKind>, Wanted> {
        use AttributeKind as Kind;
        Ok(Some(match (self.names.bytes(name.symbol), arguments) {
            (b"nonnull", _) => Kind::Nonnull(self.parameter_numbers(arguments)?),
            (b"alloc_size", [_] | [_, _]) => {
                let numbers = self.parameter_numbers(arguments)?;
                Kind::AllocationSize(numbers[0], numbers.get(1).copied())
            }
            (b"aligned", []) => Kind::Aligned(self.options.target.largest_align),
            (b"aligned", &[align]) => return Ok(self.alignment(align).map(Kind::Aligned)),
            (b"vector_size", &[size]) => Kind::VectorSize(self.small_argument(size)?.into()),
            (b"mode", &[mode]) => Kind::Mode(self.mode(mode)?),
            (b"section", &[section]) => Kind::Section(self.string_argument(section)?),
            (b"symver", &[version]) => Kind::SymbolVersion(self.string_argument(version)?),
            (b"visibility", &[visibility]) => Kind::Visibility(match self.string_argument(visibility)?.as_str() {
                "default" => Visibility::Default,
                "protected" => Visibility::Protected,
                "hidden" | "internal" => Visibility::Hidden,
                _ => return Err("one of \"default\", \"protected\", \"hidden\" and \"internal\""),
            }),
            (b"tls_model", &[model]) => Kind::TlsModel(match self.string_argument(model)?.as_str() {
                "global-dynamic" => TlsModel::General,
                "local-dynamic" => TlsModel::LocalDynamic,
                "initial-exec" => TlsModel::InitialExec,
                "local-exec" => TlsModel::LocalExec,
                _ => return Err("one of \"global-dynamic\", \"local-dynamic\", \"initial-exec\" and \"local-exec\""),
            }),
            (b"alias", &[target]) => Kind::Alias(self.symbol_argument(target)?),
            (b"ifunc", &[resolver]) => Kind::Resolver(self.symbol_argument(resolver)?),
            (b"weakref", []) => Kind::WeakReference(None),
            (b"weakref", &[target]) => Kind::WeakReference(Some(self.symbol_argument(target)?)),
            (b"cleanup", &[function]) => {
                let function = self.expression(function);
                match (self.program[function].kind, self.types().function(self.ty(function))) {
                    (ExprKind::Error, _) => return Ok(None),
                    (ExprKind::Global(global), Some(ty)) if !ty.is_segment => Kind::Cleanup(global),
                    _ => return Err("the name of a C function"),
                }
            }
            (b"no_sanitize_address" | b"no_address_safety_analysis", []) => Kind::Unsanitized(vec![Sanitizer::Address]),
            (b"no_sanitize_thread", []) => Kind::Unsanitized(vec![Sanitizer::Thread]),
            (b"no_sanitize", [_, ..]) => {
                let lists: Result<Vec<String>, Wanted> = arguments.iter().map(|&a| self.string_argument(a)).collect();
                let lists = lists?.join(",");
                let is_named = |wanted: &str| lists.split(',').any(|name| name == wanted || name == "all");
                let known = [("address", Sanitizer::Address), ("thread", Sanitizer::Thread)];
                Kind::Unsanitized(known.iter().filter(|(name, _)| is_named(name)).map(|&(_, kind)| kind).collect())
            }
            (b"meta", &[meta]) => return Ok(self.meta_argument(meta)?.map(|meta| Kind::Meta(Some(meta)))),
            (b"no_meta", []) => Kind::Meta(None),
            (b"constructor", []) => Kind::Constructor(u16::MAX),
            (b"destructor", []) => Kind::Destructor(u16::MAX),
            (b"constructor", &[priority]) => Kind::Constructor(self.small_argument(priority)?),
            (b"destructor", &[priority]) => Kind::Destructor(self.small_argument(priority)?),
            (b"target", [_, ..]) => {
                let options: Result<Vec<String>, Wanted> = arguments.iter().map(|&a| self.string_argument(a)).collect();
                Kind::Target(options?.join(","))
            }
            (b"deprecated", [] | [_]) => Kind::Deprecated(self.reason(arguments)?),
            (b"unavailable", [] | [_]) => Kind::Unavailable(self.reason(arguments)?),
            (b"error", &[message]) => Kind::Forbidden(self.string_argument(message)?),
            (b"optimize", _) => {
                self.optimize_attribute(arguments, name.span);
                return Ok(None);
            }
            _ => return Err("a different number of arguments"),
        }))
    }

    /// The operand of `aligned` or `_Alignas`. Zero asks for nothing.
    pub fn alignment(&mut self, expression: syntax::ExprId) -> Option<u64> {
        let align = self.integer_constant(expression).filter(|&align| align != 0)?;
        if !(1..=LARGEST_ALIGNMENT).contains(&align) || align.count_ones() != 1 {
            self.report(says::invalid_alignment(self.tree[expression].span));
            return None;
        }
        Some(align as u64)
    }

    fn small_argument(&mut self, argument: syntax::ExprId) -> Result<u16, Wanted> {
        u16::try_from(self.integer_constant(argument).unwrap_or(1)).map_err(|_| "a number from 0 to 65535")
    }

    fn parameter_numbers(&mut self, arguments: &[syntax::ExprId]) -> Result<Vec<u32>, Wanted> {
        let number = |&argument: &syntax::ExprId| {
            u32::from(self.small_argument(argument)?).checked_sub(1).ok_or("parameters numbered from 1")
        };
        arguments.iter().map(number).collect()
    }

    fn string_argument(&mut self, argument: syntax::ExprId) -> Result<String, Wanted> {
        match self.tree[self.tree.without_parentheses(argument)] {
            syntax::Expr { kind: syntax::ExprKind::String(pieces), span } => {
                Ok(self.message_text(Strings { pieces, span }))
            }
            _ => Err("a string"),
        }
    }

    fn symbol_argument(&mut self, argument: syntax::ExprId) -> Result<Symbol, Wanted> {
        let name = self.string_argument(argument)?;
        Ok(self.names.intern(name.as_bytes()))
    }

    fn reason(&mut self, arguments: &[syntax::ExprId]) -> Result<String, Wanted> {
        arguments.first().map_or(Ok(String::new()), |&reason| Ok(format!(": {}", self.string_argument(reason)?)))
    }

    fn mode(&self, argument: syntax::ExprId) -> Result<Mode, Wanted> {
        const WANTED: Wanted = "a scalar machine mode, such as `SI` or `DF`";
        let syntax::ExprKind::Name(name) = self.tree[argument].kind else { return Err(WANTED) };
        Ok(match self.names.text(name).trim_matches('_') {
            "QI" | "byte" => Mode::Integer { size: 1 },
            "HI" => Mode::Integer { size: 2 },
            "SI" => Mode::Integer { size: 4 },
            "DI" | "word" | "pointer" | "unwind_word" => Mode::Integer { size: 8 },
            "TI" => Mode::Integer { size: 16 },
            "HF" => Mode::Float(Type::FLOAT16),
            "SF" => Mode::Float(Type::FLOAT),
            "DF" => Mode::Float(Type::DOUBLE),
            "XF" => Mode::Float(Type::LONG_DOUBLE),
            "TF" => Mode::Float(Type::FLOAT128),
            "HC" => Mode::Complex(Type::FLOAT16),
            "SC" => Mode::Complex(Type::FLOAT),
            "DC" => Mode::Complex(Type::DOUBLE),
            "XC" => Mode::Complex(Type::LONG_DOUBLE),
            "TC" => Mode::Complex(Type::FLOAT128),
            _ => return Err(WANTED),
        })
    }

    /// `optimize` is a hint unless it would define what is otherwise undefined.
    fn optimize_attribute(&mut self, arguments: &[syntax::ExprId], span: Span) {
        const CHANGES: [&str; 5] =
            ["wrapv", "trapv", "no-strict-overflow", "rounding-math", "no-delete-null-pointer-checks"];
        for &argument in arguments {
            let options = self.string_argument(argument).unwrap_or_default();
            let mut options = options.split(',').map(|option| option.trim_start_matches("-f"));
            self.program.puns_types |= options.clone().any(|option| option == "no-strict-aliasing");
            if let Some(option) = options.find(|option| CHANGES.contains(option)) {
                let complaint = says::unsupported(span, format_args!("`optimize(\"{option}\")`"));
                self.report(complaint.help(format_args!("compile the file with `-f{option}`")));
            }
        }
    }
}
