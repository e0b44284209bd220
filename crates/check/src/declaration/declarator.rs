//! The type that a declarator makes of its base.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Standard, Symbol};
use cbcc_syntax::{self as syntax, ArraySize, Derivation, DerivationKind, List, Name, Parameters};
use cbcc_types::{FunctionType, Kind, Length, Qualifiers, Type, Types};

use super::specifiers::Base;
use crate::attribute::{Attribute, AttributeKind, Flag};
use crate::checker::{Checker, Context};
use crate::scope::Meaning;
use crate::typed::{ExprKind, LocalId};

/// This many of type `char` take LLVM 2 GiB, which grows as their square.
const MOST_PARAMETERS: usize = 20_000;

/// What a declarator is for, where that changes how its outermost derivation is read.
pub(super) enum Purpose<'a> {
    Ordinary,
    Parameter,
    /// The parameters become these variables, and their scope stays open.
    Definition(&'a mut Vec<LocalId>),
}

impl Checker<'_> {
    /// Attributes that belong to the declaration are added to `attributes`.
    pub fn derive(&mut self, base: &Base, steps: List<Derivation>, attributes: &mut Vec<Attribute>) -> Type {
        self.derive_for(Purpose::Ordinary, base, steps, attributes)
    }

    pub(super) fn derive_for(
        &mut self,
        mut purpose: Purpose,
        base: &Base,
        steps: List<Derivation>,
        attributes: &mut Vec<Attribute>,
    ) -> Type {
        let tree = self.tree;
        let steps = &tree[steps];
        let is_shape = |step: &Derivation| !matches!(step.kind, DerivationKind::Attributes(_));
        let next_is_function = |rest: &[Derivation]| {
            rest.iter().find(|step| is_shape(step)).map(|step| matches!(step.kind, DerivationKind::Function(_)))
        };
        let mut ty = self.reshape(base.ty, attributes);
        let mut is_code = base.is_code;
        if is_code && next_is_function(steps) != Some(true) {
            self.report(says::misplaced_code(base.span));
            (ty, is_code) = (Type::ERROR, false);
        }
        let outermost = steps.iter().rposition(is_shape);
        for (index, step) in steps.iter().enumerate() {
            let purpose = match Some(index) == outermost {
                true => std::mem::replace(&mut purpose, Purpose::Ordinary),
                false => Purpose::Ordinary,
            };
            ty = match step.kind {
                DerivationKind::Pointer(_) if self.types().is_error(ty) => ty,
                DerivationKind::Pointer(qualifiers) => {
                    let pointer = self.program.types.pointer(ty);
                    self.qualify(pointer, qualifiers, step.span)
                }
                DerivationKind::Array { size, qualifiers, is_static } => {
                    let array = self.array_of(ty, size, step.span);
                    match purpose {
                        Purpose::Parameter => {
                            let pointer = self.adjust_parameter(array);
                            self.qualify(pointer, qualifiers, step.span)
                        }
                        _ if is_static || !qualifiers.is_empty() => {
                            let what = "`static` or a qualifier inside `[]`";
                            self.report(says::misplaced(step.span, what, "except on a parameter's first dimension"));
                            array
                        }
                        _ => array,
                    }
                }
                DerivationKind::Function(parameters) => {
                    self.function_of(ty, std::mem::take(&mut is_code), parameters, purpose, step.span)
                }
                DerivationKind::Attributes(list) => {
                    let adjoins_name =
                        next_is_function(&steps[index..]).is_none_or(|is| is && outermost == Some(index + 1));
                    self.inner_attributes(ty, list, adjoins_name, attributes, step.span)
                }
            };
        }
        if self.types().depth(ty) > syntax::NESTING_LIMIT {
            self.report(says::type_too_deep(base.span, syntax::NESTING_LIMIT));
            return Type::ERROR;
        }
        ty
    }

    fn inner_attributes(
        &mut self,
        ty: Type,
        list: List<syntax::Attribute>,
        adjoins_name: bool,
        of_declaration: &mut Vec<Attribute>,
        span: Span,
    ) -> Type {
        let mut attributes = Vec::new();
        self.read_attributes(list, &mut attributes);
        let ty = self.reshape(ty, &attributes);
        let describes_type = |attribute: &mut Attribute| match attribute.kind {
            AttributeKind::Aligned(_) => !adjoins_name,
            AttributeKind::Flag(Flag::MayAlias) | AttributeKind::Mode(_) | AttributeKind::VectorSize(_) => true,
            _ => false,
        };
        let of_type: Vec<Attribute> = attributes.extract_if(.., describes_type).collect();
        match adjoins_name {
            true => of_declaration.append(&mut attributes),
            false => self.warn_of_strays(&attributes, "a type", |_| false),
        }
        self.alias(None, ty, &of_type, span.start)
    }

    fn array_of(&mut self, element: Type, size: ArraySize, span: Span) -> Type {
        let length = match size {
            ArraySize::Unspecified => Some(Length::Unknown),
            ArraySize::Star if self.context == Context::Prototype => Some(Length::Unspecified),
            ArraySize::Star => {
                self.report(says::misplaced(span, "`[*]`", "outside a prototype"));
                None
            }
            ArraySize::Expr(length) => self.array_length(length),
        };
        let Some(length) = length.filter(|_| !self.types().is_error(element)) else { return Type::ERROR };
        if self.types().function(element).is_some() {
            self.report(says::invalid_derivation(span, "array of", self.show(element)));
            return Type::ERROR;
        }
        if !self.require_complete(element, "an array's element", span) {
            return Type::ERROR;
        }
        let array = self.program.types.array(element, length);
        self.limit_size(array, span)
    }

    pub fn limit_size(&mut self, ty: Type, span: Span) -> Type {
        if self.types().size(ty) < Types::LARGEST_SIZE {
            return ty;
        }
        self.report(says::too_large(span, self.show(ty)));
        Type::ERROR
    }

    fn array_length(&mut self, written: syntax::ExprId) -> Option<Length> {
        let length = self.integer_value(written)?;
        let span = self.span(length);
        match (self.known_integer(length), self.context) {
            (Some(fixed), _) if fixed >= 0 => return Some(Length::Fixed(u64::try_from(fixed).unwrap_or(u64::MAX))),
            (Some(_), _) => self.report(says::negative_length(span)),
            (None, Context::Static) => self.report(says::variable_type(span, "outside a function")),
            (None, Context::Prototype) => return Some(Length::Unspecified),
            (None, Context::Running) => {
                let local = self.new_local(Symbol::EMPTY, Type::SIZE, span.start);
                let (target, value) =
                    (self.make(ExprKind::Local(local), Type::SIZE, span), self.convert(length, Type::SIZE));
                let store = self.make(ExprKind::Assign { target, value }, Type::SIZE, span);
                self.pending_sizes.push(store);
                return Some(Length::Variable(local.as_u32()));
            }
        }
        None
    }

    fn function_of(
        &mut self,
        mut result: Type,
        is_segment: bool,
        list: Parameters,
        purpose: Purpose,
        span: Span,
    ) -> Type {
        if matches!(self.types().kind(result), Kind::Array { .. } | Kind::Function(_)) {
            self.report(says::invalid_derivation(span, "function that returns", self.show(result)));
            result = Type::ERROR;
        }
        let variables = if let Purpose::Definition(variables) = purpose { Some(variables) } else { None };
        let is_definition = variables.is_some();
        let (written, has_prototype, is_variadic) = match list {
            Parameters::Prototype { parameters, is_variadic } => (parameters, true, is_variadic),
            Parameters::Empty => (List::EMPTY, self.since(Standard::C23) && !is_segment, false),
            Parameters::Identifiers(_) => (List::EMPTY, false, false),
        };
        if is_segment && is_variadic {
            self.report(says::variadic_segment(span));
        }
        if written.len() > MOST_PARAMETERS {
            self.report(says::too_many_parameters(span, MOST_PARAMETERS));
        }
        if is_segment {
            self.segments.enclosing.push(None);
        }
        self.scopes.open();
        let context = if is_definition { Context::Running } else { Context::Prototype };
        let parameters = self.in_context(context, |checker| checker.parameters(written, is_variadic, variables));
        if !is_definition {
            self.scopes.close();
        }
        let function =
            FunctionType { result: result.unqualified(), parameters, has_prototype, is_variadic, is_segment };
        if is_segment
            && let Some(Some(recursive)) = self.segments.enclosing.pop()
            && let Kind::Function(id) = self.types().kind(recursive)
        {
            self.program.types.functions[id] = function;
            return recursive;
        }
        self.program.types.intern_function(function)
    }

    fn parameters(
        &mut self,
        list: List<syntax::Parameter>,
        is_variadic: bool,
        mut variables: Option<&mut Vec<LocalId>>,
    ) -> Vec<Type> {
        let tree = self.tree;
        let mut types = Vec::with_capacity(list.len());
        for parameter in &tree[list] {
            let specifiers = &tree[parameter.specifiers];
            let base = self.specifiers(specifiers);
            let mut ty = self.parameter_type(&base, &parameter.declarator);
            self.refuse_data_object(ty, parameter.span);
            if self.types().is_void(ty) {
                if list.len() == 1 && !is_variadic && parameter.declarator.name.is_none() && ty == ty.unqualified() {
                    break;
                }
                self.report(says::void_parameter(parameter.span));
                ty = Type::ERROR;
            }
            match (&mut variables, parameter.declarator.name) {
                (Some(variables), name) => {
                    let name = name.unwrap_or(Name { symbol: Symbol::EMPTY, span: parameter.span });
                    variables.push(self.declare_parameter(name, ty, specifiers.storage));
                }
                (None, Some(name)) => self.declare_once(name, Meaning::Parameter(ty)),
                (None, None) => {}
            }
            types.push(ty.unqualified().with(if ty.is_atomic() { Qualifiers::ATOMIC } else { Qualifiers::NONE }));
        }
        types
    }

    pub(super) fn parameter_type(&mut self, base: &Base, declarator: &syntax::Declarator) -> Type {
        if base.is_inferred {
            self.report(says::misplaced(base.span, "an inferred type", "on a parameter"));
        }
        let mut attributes = base.attributes.clone();
        self.read_attributes(declarator.attributes, &mut attributes);
        let ty = self.derive_for(Purpose::Parameter, base, declarator.derivations, &mut attributes);
        self.warn_of_strays(&attributes, "a parameter", |_| false);
        self.adjust_parameter(ty)
    }

    fn adjust_parameter(&mut self, ty: Type) -> Type {
        match self.types().kind(ty) {
            Kind::Array { element, .. } => self.program.types.pointer(element),
            Kind::Function(_) => self.program.types.pointer(ty),
            _ => ty,
        }
    }
}
