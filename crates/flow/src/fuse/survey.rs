//! Which functions may take part in fusion, and what each would cost.

use cbcc_ir::{
    Anchor, Function, Global, GlobalId, Inline, Item, Jump, Linkage, Module, Op, Operand, Passing, Piece, Role,
    SegmentParameter, Terminator, Visibility,
};
use cranelift_entity::SecondaryMap;

use crate::Options;

/// A dispatcher is at most this many instructions.
const DISPATCHER_SIZE: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Facts {
    obstacle: Option<&'static str>,
    pub size: usize,
    /// The bytes of its locals that will not become registers.
    pub frame: u64,
    pub allocates: bool,
    /// It names `cbc_chain_data`, which a chain lacks while it runs inside a C function.
    pub needs_chain: bool,
    pub scans_bytes: bool,
    /// It is small, and does nothing but go on through a pointer.
    pub is_dispatcher: bool,
    /// The function whose `__return` it is.
    pub returns_from: Option<GlobalId>,
}

pub(super) struct Survey {
    pub facts: SecondaryMap<GlobalId, Facts>,
}

pub(super) fn parameters(module: &Module, segment: GlobalId) -> Option<&[SegmentParameter]> {
    if let Role::Segment(parameters) = &module.globals[segment].body()?.role { Some(parameters) } else { None }
}

/// Whether the arguments of `jump`, made in `function`, would arrive in the parameters of `segment`.
pub(super) fn accepts(module: &Module, segment: GlobalId, function: &Function, jump: &Jump) -> bool {
    parameters(module, segment).is_some_and(|parameters| {
        parameters.len() == jump.arguments.len()
            && parameters.iter().zip(&jump.arguments).all(|(parameter, argument)| {
                match (&parameter.passing, &argument.memory) {
                    (Passing::Memory(wanted), Some((given, _))) => wanted == given,
                    (&Passing::Scalar(wanted), None) => {
                        let given = function.type_of(argument.operand);
                        wanted == given || !wanted.is_float() && given == cbcc_ir::Type::I32 && wanted.bits() < 32
                    }
                    _ => false,
                }
            })
    })
}

impl Survey {
    pub fn new(module: &Module, options: &Options) -> Self {
        let mut facts: SecondaryMap<GlobalId, Facts> = SecondaryMap::new();
        for (id, global) in &module.globals {
            if let Some(function) = global.body() {
                facts[id] = Facts { obstacle: obstacle(module, global, function, options), ..measure(function) };
            }
        }
        for global in module.globals.values() {
            let Item::Data(data) = &global.item else { continue };
            for (_, piece) in data.contents.iter().flatten() {
                if let Piece::Address { base: Anchor::Label(owner, _), .. }
                | Piece::Distance { left: Anchor::Label(owner, _), .. } = *piece
                {
                    facts[owner].obstacle = Some(LABELS);
                }
            }
        }
        Self { facts }
    }

    pub fn obstacle(&self, function: GlobalId) -> Option<&'static str> {
        self.facts[function].obstacle
    }
}

const LABELS: &str = "it takes the address of a label";

fn measure(function: &Function) -> Facts {
    let counts = |op: &Op| !matches!(op, Op::Describe { .. } | Op::Begin(_) | Op::End(_)) && !crate::trail::is_mark(op);
    let size = function.instructions().filter(|instruction| counts(&instruction.op)).count() + function.layout.len();
    let is_indirect =
        |end: &Terminator| matches!(end, Terminator::Goto(jump) if !matches!(jump.target, Operand::Global(_)));
    Facts {
        obstacle: None,
        scans_bytes: super::scanning::scans_bytes(function),
        size,
        frame: function.locals.values().filter(|local| local.scalar.is_none()).map(|local| local.size).sum(),
        allocates: function.instructions().any(|instruction| matches!(instruction.op, Op::Allocate { .. })),
        needs_chain: function.instructions().any(|instruction| matches!(instruction.op, Op::ChainData)),
        is_dispatcher: size <= DISPATCHER_SIZE && function.terminators().all(is_indirect),
        returns_from: function
            .terminators()
            .find_map(|end| if let Terminator::Leave { function, .. } = *end { Some(function) } else { None }),
    }
}

pub(crate) fn obstacle(
    module: &Module,
    global: &Global,
    function: &Function,
    options: &Options,
) -> Option<&'static str> {
    let attributes = &global.routine()?.attributes;
    let is_segment = matches!(function.role, Role::Segment(_));
    let is_exported = !global.is_local() && global.visibility == Visibility::Default;
    if is_segment && (global.linkage == Linkage::Weak || options.interposable && is_exported) {
        return Some("another definition may replace it");
    }
    if is_segment && attributes.inline == Inline::Never {
        return Some("it is `noinline`");
    }
    if attributes.naked || !attributes.target.is_empty() || global.section.is_some() {
        return Some("it has a `naked`, `target` or `section` attribute");
    }
    let mut has_labels =
        function.terminators().any(|end| matches!(end, Terminator::Computed { .. } | Terminator::AssemblyGoto(_)));
    function.each_operand(|operand| has_labels |= matches!(operand, Operand::Label(_)));
    if has_labels {
        return Some(LABELS);
    }
    function.instructions().find_map(|instruction| match &instruction.op {
        Op::Call(call) => match call.callee {
            Operand::Global(callee) if module.globals[callee].routine()?.attributes.returns_twice => {
                Some("it calls `setjmp`")
            }
            _ => None,
        },
        Op::Intrinsic(intrinsic) if ["address", "sjlj"].iter().any(|word| intrinsic.name.contains(word)) => {
            Some("it looks at its own frame")
        }
        // A label in the text would be defined again by each copy.
        Op::Assembly(assembly) if is_segment && assembly.template.contains(&b':') => {
            Some("its assembly may define a label")
        }
        _ => None,
    })
}
