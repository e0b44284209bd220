//! Which segments may flow to each indirect goto, through variables, members, tables and parameters.
//!
//! The answers are only guesses: members are told apart by name, and other files are not seen.

use cbcc_ir::{
    Access, AliasTagId, Anchor, Function, GlobalId, Item, Jump, LocalId, Module, Op, Operand, Piece, Role, Terminator,
    Type, ValueId,
};
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::survey::{Survey, parameters};

/// With more possible targets than this, one indirect jump is faster than a row of comparisons.
pub(super) const MOST_CANDIDATES: usize = 5;

/// Somewhere that a pointer to a segment, or a number that selects one, may be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Segment(GlobalId),
    Value(GlobalId, ValueId),
    Local(GlobalId, LocalId),
    Global(GlobalId),
    Field(u32),
    Tag(AliasTagId),
    Result(GlobalId),
    /// The argument at a position of any indirect goto with this many.
    Argument(usize, usize),
    /// Whatever pointer is stored through another.
    Memory,
}

#[derive(Default)]
pub(super) struct Targets {
    edges: FxHashMap<Node, SmallVec<[Node; 2]>>,
    /// One more than the most is kept, to say that there are too many.
    reaching: FxHashMap<Node, SmallVec<[GlobalId; 2]>>,
    /// The numbers that flow to the index of a table of pointers.
    selectors: FxHashSet<Node>,
    /// Loads from a table, by an index that is not constant.
    indexed: FxHashSet<Node>,
    /// The segment that is stored in a member at a constant offset.
    pub slots: FxHashMap<(u32, i64), GlobalId>,
    /// Those that a segment stores or passes, which are likelier than those set up once.
    pub passed_by_segments: FxHashSet<GlobalId>,
    /// The segments that data holds. No member's name is known for them.
    in_data: Vec<GlobalId>,
}

/// An address, as far as one function shows it.
#[derive(Clone, Copy, Default)]
struct Address {
    root: Option<Node>,
    offset: i64,
    index: Option<ValueId>,
}

impl Targets {
    pub fn new(module: &Module, survey: &Survey) -> Self {
        let mut targets = Self::default();
        let mut indices = Vec::new();
        for (id, global) in &module.globals {
            if let Item::Data(data) = &global.item {
                for (_, piece) in data.contents.iter().flatten() {
                    if let Piece::Address { base: Anchor::Global(segment), .. } = *piece
                        && parameters(module, segment).is_some()
                    {
                        targets.link(Node::Segment(segment), Node::Global(id));
                        targets.in_data.push(segment);
                    }
                }
            }
            if let Some(function) = global.body() {
                Scan {
                    targets: &mut targets,
                    module,
                    id,
                    function,
                    indices: &mut indices,
                    addresses: SecondaryMap::new(),
                }
                .run();
            }
        }
        targets.in_data.sort_unstable();
        targets.in_data.dedup();
        targets.in_data.truncate(MOST_CANDIDATES + 1);
        // Every `__return` flows to the same few places, and would crowd out the rest.
        let segments = module.globals.keys().filter(|&id| parameters(module, id).is_some());
        let (returns, ordinary): (Vec<GlobalId>, Vec<GlobalId>) =
            segments.partition(|&id| survey.facts[id].returns_from.is_some());
        ordinary.into_iter().chain(returns).for_each(|segment| targets.spread(segment));
        targets.find_selectors(indices);
        targets
    }

    fn link(&mut self, from: Node, to: Node) {
        self.edges.entry(from).or_default().push(to);
    }

    fn spread(&mut self, segment: GlobalId) {
        let mut pending = vec![Node::Segment(segment)];
        while let Some(node) = pending.pop() {
            let reaching = self.reaching.entry(node).or_default();
            if reaching.len() <= MOST_CANDIDATES && reaching.last() != Some(&segment) {
                reaching.push(segment);
                pending.extend(self.edges.get(&node).into_iter().flatten());
            }
        }
    }

    fn find_selectors(&mut self, indices: Vec<(Node, Node)>) {
        let mut sources: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
        for (&from, all) in &self.edges {
            all.iter().for_each(|&to| sources.entry(to).or_default().push(from));
        }
        let tables = indices.into_iter().filter(|(loaded, _)| self.reaching.contains_key(loaded));
        let (loads, mut pending): (Vec<Node>, Vec<Node>) = tables.unzip();
        self.indexed.extend(loads);
        while let Some(node) = pending.pop() {
            if self.selectors.insert(node) {
                pending.extend(sources.get(&node).into_iter().flatten());
            }
        }
    }

    pub fn is_selector(&self, node: Node) -> bool {
        self.selectors.contains(&node)
    }

    pub fn is_from_table(&self, function: GlobalId, value: ValueId) -> bool {
        self.indexed.contains(&Node::Value(function, value))
    }

    pub fn candidates(&self, function: GlobalId, value: ValueId) -> &[GlobalId] {
        self.reaching.get(&Node::Value(function, value)).map_or(&self.in_data, |reaching| reaching)
    }
}

struct Scan<'a> {
    targets: &'a mut Targets,
    module: &'a Module,
    id: GlobalId,
    function: &'a Function,
    /// Each pointer that is loaded from a table, with the index.
    indices: &'a mut Vec<(Node, Node)>,
    addresses: SecondaryMap<ValueId, Address>,
}

impl Scan<'_> {
    fn run(mut self) {
        let (function, id) = (self.function, self.id);
        for (position, parameter) in parameters(self.module, id).unwrap_or_default().iter().enumerate() {
            let count = parameters(self.module, id).map_or(0, <[_]>::len);
            self.targets.link(Node::Argument(position, count), Node::Local(id, parameter.local));
        }
        for block in function.reverse_postorder() {
            for instruction in &function.blocks[block].instructions {
                self.instruction(&instruction.op, instruction.result);
            }
            match &function.blocks[block].terminator {
                Terminator::Goto(jump) => self.jump(jump),
                Terminator::Return(values) => values.iter().for_each(|&value| self.flow(value, Node::Result(id))),
                _ => {}
            }
        }
    }

    fn flow(&mut self, operand: Operand, to: Node) {
        match operand {
            Operand::Value(value) => self.targets.link(Node::Value(self.id, value), to),
            Operand::Global(segment) if parameters(self.module, segment).is_some() => {
                self.targets.link(Node::Segment(segment), to);
                if matches!(self.function.role, Role::Segment(_)) {
                    self.targets.passed_by_segments.insert(segment);
                }
            }
            _ => {}
        }
    }

    fn address(&self, operand: Operand) -> Address {
        match operand {
            Operand::Value(value) => self.addresses[value],
            Operand::Local(local) => Address { root: Some(Node::Local(self.id, local)), ..Address::default() },
            Operand::Global(global) => Address { root: Some(Node::Global(global)), ..Address::default() },
            _ => Address::default(),
        }
    }

    fn place(address: Address, access: &Access, ty: Type) -> Option<Node> {
        match (access.field, address.root) {
            (0, Some(root)) => Some(root),
            (0, None) if ty == Type::PTR => Some(Node::Memory),
            (0, None) => access.tag.map(Node::Tag),
            (field, _) => Some(Node::Field(field)),
        }
    }

    fn instruction(&mut self, op: &Op, value: ValueId) {
        let result = Node::Value(self.id, value);
        match *op {
            Op::Offset { base, index, scale, .. } => {
                let base = self.address(base);
                self.addresses[value] = match index {
                    Operand::Bits(_, count) => {
                        Address { offset: base.offset.wrapping_add(count.wrapping_mul(scale) as i64), ..base }
                    }
                    Operand::Value(index) => Address { index: Some(index), ..base },
                    _ => base,
                };
            }
            Op::Load { ty, address, ref access } => {
                let address = self.address(address);
                let table = address.root.filter(|root| matches!(root, Node::Global(_)) && access.field != 0);
                for place in Self::place(address, access, ty).into_iter().chain(table) {
                    self.targets.link(place, result);
                }
                self.indices.extend(
                    address.index.filter(|_| ty == Type::PTR).map(|index| (result, Node::Value(self.id, index))),
                );
            }
            Op::Store { value, address, ref access } => {
                let address = self.address(address);
                if let Some(place) = Self::place(address, access, self.function.type_of(value)) {
                    self.flow(value, place);
                }
                if let (Operand::Global(segment), None, 1..) = (value, address.index, access.field) {
                    self.targets.slots.insert((access.field, address.offset), segment);
                }
            }
            Op::Cast { value, .. } => self.flow(value, result),
            Op::Select(ref operands) => operands[1..].iter().for_each(|&arm| self.flow(arm, result)),
            Op::Call(ref call) => {
                let Operand::Global(callee) = call.callee else { return };
                for (position, &argument) in call.arguments.iter().enumerate() {
                    self.flow(argument, Node::Value(callee, ValueId::new(position)));
                }
                if call.signature.results.len() == 1 {
                    self.targets.link(Node::Result(callee), result);
                }
            }
            Op::StartChain(ref jump) => self.jump(jump),
            _ => {}
        }
    }

    fn jump(&mut self, jump: &Jump) {
        for (position, argument) in jump.arguments.iter().enumerate() {
            let to = match jump.target {
                Operand::Global(target) => parameters(self.module, target)
                    .and_then(|all| all.get(position))
                    .map(|own| Node::Local(target, own.local)),
                _ => Some(Node::Argument(position, jump.arguments.len())),
            };
            to.into_iter().for_each(|to| self.flow(argument.operand, to));
        }
    }
}
