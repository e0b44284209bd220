//! Parameters, and the arguments that fill them. No expression here has a side effect.

use super::{Graph, Route};
use crate::{one_in, pick};
use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Byte,
    Word,
    Long,
    Double,
    /// Points into the context, so it aliases what segments store there.
    Cell,
    Pair,
    /// Too large for the registers.
    Block,
    Continuation(usize),
    /// A struct that holds a continuation.
    Carrier(usize),
}

impl Kind {
    fn spelling(self) -> String {
        match self {
            Kind::Byte => "unsigned char".into(),
            Kind::Word => "unsigned".into(),
            Kind::Long => "unsigned long".into(),
            Kind::Double => "double".into(),
            Kind::Cell => "unsigned *".into(),
            Kind::Pair => "struct pair".into(),
            Kind::Block => "struct block".into(),
            Kind::Continuation(shape) => format!("$shape{shape}"),
            Kind::Carrier(shape) => format!("struct $carrier{shape}"),
        }
    }

    /// An `unsigned` that depends on the parameter `name`, but on no address.
    pub fn digest(self, name: &str) -> String {
        match self {
            Kind::Byte | Kind::Word => name.into(),
            Kind::Long => format!("(unsigned)({name} ^ {name} >> 32)"),
            Kind::Double => format!("(unsigned)({name} * 4)"),
            Kind::Cell => format!("*{name}"),
            Kind::Pair => format!("{name}.first * 3 + {name}.second"),
            Kind::Block => format!("(unsigned)({name}.words[0] + {name}.words[11] * 3) + (unsigned){name}.weight"),
            Kind::Continuation(_) => format!("({name} != 0)"),
            Kind::Carrier(_) => format!("{name}.value"),
        }
    }

    /// A statement that changes the parameter `name`.
    pub fn change(self, name: &str) -> String {
        match self {
            Kind::Byte | Kind::Word | Kind::Long => format!("{name} += x;"),
            Kind::Double => format!("{name} = {name} / 2 + x % 100;"),
            Kind::Cell => format!("*{name} += x;"),
            Kind::Pair => format!("{name}.second ^= x;"),
            Kind::Block => format!("{name}.words[x % 12] += x; x += {name}.words[x / 16 % 12];"),
            Kind::Continuation(shape) => format!("if (x & 2) {name} = c->slots{shape}[1];"),
            Kind::Carrier(shape) => format!("{name}.next = c->slots{shape}[0];"),
        }
    }
}

pub fn shape(rng: &mut Rng, index: usize) -> Vec<Kind> {
    let count = *pick(rng, &[0, 1, 2, 2, 3, 3, 4, 6, 14]);
    let plain = [Kind::Byte, Kind::Word, Kind::Word, Kind::Long, Kind::Double, Kind::Cell, Kind::Pair, Kind::Block];
    let kind = |_| match rng.u32(..6) {
        0 | 1 if index > 0 => Kind::Continuation(rng.usize(..index)),
        2 if index > 0 => Kind::Carrier(rng.usize(..index)),
        _ => *pick(rng, &plain),
    };
    (0..count).map(kind).collect()
}

impl Graph {
    pub(super) fn parameters(&self, shape: usize) -> String {
        let own = self.shapes[shape].iter().enumerate().map(|(at, kind)| format!("{} a{at}", kind.spelling()));
        let list = self.with_fixed(own.collect(), "struct $context *c", "exit_segment ret, void *env");
        if list.is_empty() { "void".into() } else { list }
    }

    pub(super) fn arguments(&mut self, shape: usize) -> String {
        let own = self.shapes[shape].clone().into_iter().map(|kind| self.value(kind)).collect();
        self.with_fixed(own, "c", "ret, env")
    }

    /// Adds what every segment of this graph takes.
    fn with_fixed(&self, mut list: Vec<String>, context: &str, exit: &str) -> String {
        if !self.has_global_context {
            list.insert(list.len() / 2, context.into());
        }
        if self.passes_exit_in_arguments {
            list.push(exit.into());
        }
        list.join(", ")
    }

    pub(super) fn parameter_of(&mut self, kind: Kind) -> Option<String> {
        let matching: Vec<usize> = (0..self.scope.len()).filter(|&at| self.scope[at] == kind).collect();
        self.rng.choice(matching).map(|at| format!("a{at}"))
    }

    /// An expression of exactly the type of `kind`, as a goto through an unprototyped pointer needs.
    fn value(&mut self, kind: Kind) -> String {
        if let Some(parameter) = self.parameter_of(kind).filter(|_| !one_in(&mut self.rng, 4)) {
            return parameter;
        }
        let constant = self.rng.u32(..1000);
        let word = if one_in(&mut self.rng, 4) { format!("{constant}u") } else { format!("(x + {constant})") };
        match kind {
            Kind::Byte => format!("(unsigned char){word}"),
            Kind::Word => word,
            Kind::Long => format!("{word} * 0x100000001b3ul"),
            Kind::Double => format!("{word} % 1000 / 4.0"),
            Kind::Cell => format!("&c->cells[{word} % 4]"),
            Kind::Pair => format!("(struct pair){{{word}, {}}}", self.value(Kind::Word)),
            Kind::Block => format!("(struct block){{{{x, [11] = {}}}, {word} % 64}}", self.value(Kind::Long)),
            Kind::Continuation(shape) => self.continuation(shape),
            Kind::Carrier(shape) => format!("(struct $carrier{shape}){{{word}, {}}}", self.continuation(shape)),
        }
    }

    /// A pointer to some segment of `shape`, by one of this graph's routes.
    pub(super) fn continuation(&mut self, shape: usize) -> String {
        let route = *pick(&mut self.rng, &self.routes);
        self.continuation_by(route, shape)
    }

    pub(super) fn continuation_by(&mut self, route: Route, shape: usize) -> String {
        let found = match route {
            Route::Slot => Some(format!("c->slots{shape}[{}]", pick(&mut self.rng, &["0", "1", "x >> 5 & 1"]))),
            Route::Table => Some(format!("$table{shape}[{}]", pick(&mut self.rng, &["2", "x >> 7 & 3"]))),
            Route::Global => Some(format!("$global{shape}")),
            Route::Opaque => Some(format!("(($shape{shape})c->opaque{shape})")),
            Route::Foreign => Some(format!("(($shape{shape})launder((void *){}))", self.segment(shape))),
            Route::Conditional => Some(format!("(x & 512 ? {} : {})", self.segment(shape), self.segment(shape))),
            Route::Parameter => self
                .parameter_of(Kind::Continuation(shape))
                .or_else(|| self.parameter_of(Kind::Carrier(shape)).map(|carrier| carrier + ".next")),
            Route::Direct | Route::Unprototyped | Route::Stack => None,
        };
        found.unwrap_or_else(|| self.segment(shape))
    }
}
