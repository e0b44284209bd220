//! The first values of objects, static or in a frame.

mod walk;

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{self as syntax, StorageClass};
use cbcc_types::{Kind, Length, Qualifiers, Type};

use crate::checker::{Checker, Context};
use crate::declaration::Start;
use crate::typed::{ExprId, ExprKind, Image, Initializer, InitializerId, Part, PartKind};

/// An image holds every byte up to the last that is written.
const LARGEST_IMAGE: u64 = 1 << 31;

/// A local with this many constant parts, packed this closely, is copied from a constant instead.
const LEAST_COPIED_PARTS: usize = 8;
const MOST_BYTES_A_COPIED_PART: u64 = 16;

struct Initialized {
    /// With its length, if the initialiser gave it one.
    ty: Type,
    size: u64,
    parts: Vec<Part>,
}

impl Checker<'_> {
    fn initialize(&mut self, mut ty: Type, start: Start, is_constexpr: bool, span: Span) -> Initialized {
        if !self.types().is_array(ty) && !self.require_complete(ty, "this object", span) {
            ty = Type::ERROR;
        }
        let (parts, length, end) = self.walk(ty, start, is_constexpr);
        if let Kind::Array { element, length: Length::Unknown } = self.types().kind(ty) {
            let array = self.program.types.array(element, Length::Fixed(length));
            ty = self.limit_size(array, span);
        }
        Initialized { ty, size: self.types().size(ty).max(end), parts }
    }

    pub fn static_initializer(&mut self, ty: Type, start: Start, is_constexpr: bool, span: Span) -> (Type, Image) {
        let Initialized { ty, size, parts } =
            self.in_context(Context::Static, |checker| checker.initialize(ty, start, is_constexpr, span));
        (ty, self.required_image(size, &parts, span))
    }

    fn required_image(&mut self, size: u64, parts: &[Part], span: Span) -> Image {
        let reach = |part: &Part| match part.kind {
            PartKind::Repeat { size, count } => part.offset.saturating_add(size.saturating_mul(count)),
            _ => part.offset,
        };
        let is_broken = |part: &Part| matches!(part.kind, PartKind::Store { value, .. } if self.is_error(value));
        if parts.iter().any(|part| reach(part) > LARGEST_IMAGE) {
            self.report(says::initializer_too_large(span));
        } else if !parts.iter().any(is_broken) {
            match self.image(size, parts) {
                Ok(image) => return image,
                Err(span) => self.report(says::not_constant(span, "a constant, since this object is not in a frame")),
            }
        }
        Image { size, ..Image::default() }
    }

    pub fn local_initializer(&mut self, ty: Type, start: Start, span: Span) -> (Type, InitializerId) {
        let Initialized { ty, size, parts } = self.initialize(ty, start, false, span);
        if size > self.types().size(ty) && !self.types().is_error(ty) {
            self.report(says::misplaced(span, "an initialiser for a flexible array member", "in a frame"));
        }
        (ty, self.frame_initializer(ty, parts, span))
    }

    fn frame_initializer(&mut self, ty: Type, parts: Vec<Part>, span: Span) -> InitializerId {
        let size = self.types().size(ty);
        let is_dense = parts.len() >= LEAST_COPIED_PARTS && size <= parts.len() as u64 * MOST_BYTES_A_COPIED_PART;
        let initializer = match parts[..] {
            [Part { offset: 0, kind: PartKind::Store { value, field: None } }]
                if self.types().bare(self.ty(value)) == self.types().bare(ty) =>
            {
                Initializer::Value(value)
            }
            _ => match is_dense.then(|| self.image(size, &parts)) {
                Some(Ok(image)) => {
                    let plain = self.program.types.unqualified(ty);
                    let constant = self.literal_object(plain, image, true, span);
                    let place = self.make(ExprKind::Global(constant), plain, span);
                    Initializer::Value(self.make(ExprKind::Load(place), plain, span))
                }
                _ => Initializer::Parts(parts),
            },
        };
        self.program.initializers.push(initializer)
    }

    pub fn compound_literal(
        &mut self,
        mut ty: Type,
        specifiers: &syntax::Specifiers,
        list: syntax::InitListId,
        span: Span,
    ) -> ExprId {
        if self.types().has_variable_size(ty) {
            return self.fail(says::variable_type(span, "in a compound literal"));
        }
        if specifiers.is_thread_local {
            return self.fail(says::unsupported(span, "a thread-local compound literal"));
        }
        if specifiers.is_constexpr {
            ty = self.program.types.qualified(ty, Qualifiers::CONST);
        }
        let is_static = specifiers.storage == Some(StorageClass::Static) || specifiers.is_constexpr;
        let start = Start::Written(syntax::Initializer::List(list));
        let context = if is_static { Context::Static } else { self.context };
        let Initialized { ty, size, parts } =
            self.in_context(context, |checker| checker.initialize(ty, start, specifiers.is_constexpr, span));
        if size > self.types().size(ty) && !self.types().is_error(ty) {
            return self.fail(says::misplaced(
                span,
                "an initialiser for a flexible array member",
                "in a compound literal",
            ));
        }
        self.unnamed_object(ty, parts, is_static, span)
    }

    /// A place that holds these parts, in the frame unless it has to be static.
    pub fn unnamed_object(&mut self, ty: Type, parts: Vec<Part>, is_static: bool, span: Span) -> ExprId {
        if is_static || self.context == Context::Static {
            let image = self.required_image(self.types().size(ty), &parts, span);
            let global = self.literal_object(ty, image, self.is_read_only(ty), span);
            return self.make(ExprKind::Global(global), ty, span);
        }
        let (local, initializer) =
            (self.new_local(Symbol::EMPTY, ty, span.start), self.frame_initializer(ty, parts, span));
        self.program.locals[local].is_addressed = true;
        self.make(ExprKind::Literal { local, initializer }, ty, span)
    }
}
