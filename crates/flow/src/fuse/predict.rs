//! Follows one path of gotos, remembering which segments it has stored where, to foresee the next target.
//!
//! Nothing here need be true: stores through other pointers are ignored.

use cbcc_ir::{
    Access, AliasTagId, Anchor, BlockId, Function, GlobalId, Item, Jump, LocalId, Op, Operand, Piece, Terminator, Type,
    ValueId,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::Knowledge;
use super::survey::parameters;
use super::targets::Node;

/// How many stored continuations a goto carries along, and how many things one function remembers.
const MOST_CARRIED: usize = 4;
const MOST_REMEMBERED: usize = 96;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Known {
    Number(i64),
    Segment(GlobalId),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Where {
    Parameter(usize),
    /// At an offset from where a parameter points.
    Through(usize, i64),
    /// In the member that has this alias tag, of whatever object.
    Member(AliasTagId),
}

/// What is expected on entry to a segment, in order.
pub(super) type Context = Vec<(Where, Known)>;

pub(super) struct Forecast {
    pub target: Option<GlobalId>,
    pub context: Context,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    Parameter(usize),
    Loaded(ValueId),
    Local(LocalId),
    Global(GlobalId),
    Member(AliasTagId),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Value {
    #[default]
    Unknown,
    Known(Known),
    Pointer {
        base: Base,
        offset: i64,
        is_indexed: bool,
    },
}

#[derive(Clone, Default)]
struct State {
    memory: Vec<((Base, i64), Value)>,
    has_pushed: bool,
}

impl State {
    fn get(&self, place: (Base, i64)) -> Option<Value> {
        self.memory.iter().rfind(|entry| entry.0 == place).map(|entry| entry.1)
    }

    fn set(&mut self, place: (Base, i64), value: Value) {
        self.memory.retain(|entry| entry.0 != place);
        if value != Value::Unknown && self.memory.len() < MOST_REMEMBERED {
            self.memory.push((place, value));
        }
    }
}

fn pointer(base: Base) -> Value {
    Value::Pointer { base, offset: 0, is_indexed: false }
}

struct Predictor<'a> {
    knowledge: &'a Knowledge<'a>,
    function: &'a Function,
    values: SecondaryMap<ValueId, Value>,
}

/// Forecasts each goto and each start of a chain, by its block and its place there.
pub(super) fn forecast(
    knowledge: &Knowledge,
    id: GlobalId,
    function: &Function,
    context: &Context,
) -> FxHashMap<(BlockId, usize), Forecast> {
    let mut entry = State::default();
    let own = parameters(knowledge.module, id).unwrap_or_default();
    for (position, parameter) in own.iter().enumerate() {
        entry.set((Base::Local(parameter.local), 0), pointer(Base::Parameter(position)));
    }
    for &(place, known) in context {
        let place = match place {
            Where::Parameter(position) => (Base::Local(own[position].local), 0),
            Where::Through(position, offset) => (Base::Parameter(position), offset),
            Where::Member(tag) => (Base::Member(tag), 0),
        };
        entry.set(place, Value::Known(known));
    }
    let order = function.reverse_postorder();
    let mut states: SecondaryMap<BlockId, Option<State>> = SecondaryMap::new();
    let mut is_passed: SecondaryMap<BlockId, bool> = SecondaryMap::new();
    // A loop may change anything, so its head knows nothing.
    for &block in &order {
        is_passed[block] = true;
        function.blocks[block].terminator.each_successor(|next| {
            if is_passed[next] {
                states[next] = Some(State::default());
            }
        });
    }
    states[function.entry()] = Some(entry);
    let mut predictor = Predictor { knowledge, function, values: SecondaryMap::new() };
    let mut forecasts = FxHashMap::default();
    for id in order {
        let (block, mut state) = (&function.blocks[id], states[id].take().unwrap_or_default());
        for (index, instruction) in block.instructions.iter().enumerate() {
            match &instruction.op {
                Op::StartChain(jump) => _ = forecasts.insert((id, index), predictor.jump(jump, &state)),
                op => predictor.instruction(op, instruction.result, &mut state),
            }
        }
        if let Terminator::Goto(jump) = &block.terminator {
            forecasts.insert((id, block.instructions.len()), predictor.jump(jump, &state));
        }
        block.terminator.each_successor(|next| match &mut states[next] {
            Some(other) => other.memory.retain(|entry| state.memory.contains(entry)),
            unseen => *unseen = Some(state.clone()),
        });
    }
    forecasts
}

impl Predictor<'_> {
    fn value(&self, operand: Operand) -> Value {
        match operand {
            Operand::Value(value) => self.values[value],
            Operand::Bits(ty, bits) if ty != Type::PTR && !ty.is_float() => Value::Known(Known::Number(bits as i64)),
            Operand::Local(local) => pointer(Base::Local(local)),
            Operand::Global(global) if parameters(self.knowledge.module, global).is_some() => {
                Value::Known(Known::Segment(global))
            }
            Operand::Global(global) => pointer(Base::Global(global)),
            _ => Value::Unknown,
        }
    }

    fn place(&self, address: Operand, access: Option<&Access>) -> Option<(Base, i64)> {
        let member = access
            .and_then(|access| access.tag.expand())
            .filter(|&tag| self.knowledge.targets.is_selector(Node::Tag(tag)));
        match (self.value(address), member) {
            (Value::Pointer { base: base @ Base::Local(_), offset, .. }, _)
            | (Value::Pointer { base, offset, .. }, None) => Some((base, offset)),
            (_, member) => member.map(|tag| (Base::Member(tag), 0)),
        }
    }

    fn instruction(&mut self, op: &Op, result: ValueId, state: &mut State) {
        self.values[result] = match *op {
            Op::Offset { base, index, scale, .. } => match (self.value(base), self.value(index)) {
                (Value::Pointer { base, offset, is_indexed }, Value::Known(Known::Number(count))) => Value::Pointer {
                    base,
                    offset: offset.wrapping_add(count.wrapping_mul(scale as i64)),
                    is_indexed: is_indexed || matches!(index, Operand::Value(_)),
                },
                _ => pointer(Base::Loaded(result)),
            },
            Op::Cast { value, .. } => self.value(value),
            Op::JumpRoom { .. } => pointer(Base::Loaded(result)),
            Op::Load { ty, address, ref access } => {
                let place = self.place(address, Some(access));
                let value = place.and_then(|place| state.get(place)).or_else(|| self.table_entry(address, access));
                value.unwrap_or_else(|| {
                    let fresh = if ty == Type::PTR { pointer(Base::Loaded(result)) } else { Value::Unknown };
                    place.into_iter().for_each(|place| state.set(place, fresh));
                    fresh
                })
            }
            Op::Store { value, address, ref access } => {
                let value = self.value(value);
                state.has_pushed |= matches!(value, Value::Known(Known::Segment(_)));
                return self.place(address, Some(access)).into_iter().for_each(|place| state.set(place, value));
            }
            Op::Copy { to, from, size, .. } => {
                return self.copy(self.place(to, None), self.place(from, None), size, state);
            }
            Op::Zero { to, size, .. } => return self.copy(self.place(to, None), None, size, state),
            Op::Call(ref call) => {
                // It may have changed whatever it can reach.
                let given: Vec<Base> =
                    call.arguments.iter().filter_map(|&argument| Some(self.place(argument, None)?.0)).collect();
                state.memory.retain(|((base, _), _)| {
                    !given.contains(base) && !matches!(base, Base::Global(_) | Base::Member(_))
                });
                return;
            }
            _ => return,
        };
    }

    fn copy(&self, to: Option<(Base, i64)>, from: Option<(Base, i64)>, size: u64, state: &mut State) {
        let Some(to) = to else { return };
        let inside = |whole: (Base, i64), place: (Base, i64)| {
            Some(place.1.wrapping_sub(whole.1)).filter(|&at| place.0 == whole.0 && (at as u64) < size)
        };
        let moved = state
            .memory
            .iter()
            .filter_map(|&(place, value)| Some(((to.0, to.1.wrapping_add(inside(from?, place)?)), value)));
        let moved: Vec<((Base, i64), Value)> = moved.collect();
        state.memory.retain(|&(place, _)| inside(to, place).is_none());
        moved.into_iter().for_each(|(place, value)| state.set(place, value));
    }

    /// The segment in a constant table, or the one that is stored in this slot of a member.
    fn table_entry(&self, address: Operand, access: &Access) -> Option<Value> {
        let Value::Pointer { base, offset, is_indexed } = self.value(address) else { return None };
        let segment = match base {
            Base::Global(table) => {
                let Item::Data(data) = &self.knowledge.module.globals[table].item else { return None };
                let pieces = data.contents.as_ref().filter(|_| data.is_constant || is_indexed)?;
                match pieces[pieces.binary_search_by_key(&(offset as u64), |piece| piece.0).ok()?].1 {
                    Piece::Address { base: Anchor::Global(segment), offset: 0 } => segment,
                    _ => return None,
                }
            }
            _ => *self.knowledge.targets.slots.get(&(access.field, offset)).filter(|_| is_indexed)?,
        };
        Some(self.value(Operand::Global(segment)))
    }

    fn jump(&self, jump: &Jump, state: &State) -> Forecast {
        let target =
            if let Value::Known(Known::Segment(segment)) = self.value(jump.target) { Some(segment) } else { None };
        let selects = |position: usize| {
            let parameter = target.and_then(|target| {
                Some(Node::Local(target, parameters(self.knowledge.module, target)?.get(position)?.local))
            });
            parameter.is_some_and(|parameter| self.knowledge.targets.is_selector(parameter))
        };
        let (mut context, mut stored) = (Context::new(), Context::new());
        for (position, argument) in jump.arguments.iter().enumerate().filter(|(_, argument)| argument.memory.is_none())
        {
            match self.value(argument.operand) {
                Value::Known(Known::Number(_)) if !selects(position) => {}
                Value::Known(known) => context.push((Where::Parameter(position), known)),
                Value::Pointer { base, offset: moved, .. } if self.function.type_of(argument.operand) == Type::PTR => {
                    // A pointer that moves with nothing pushed has popped the frame that it was at.
                    let popped = if matches!(base, Base::Parameter(_)) && !state.has_pushed {
                        moved.saturating_abs()
                    } else {
                        0
                    };
                    for &((own, offset), value) in &state.memory {
                        if let Value::Known(known @ Known::Segment(segment)) = value
                            && own == base
                            && !(0..popped).contains(&offset)
                            && self.knowledge.survey.facts[segment].returns_from.is_none()
                        {
                            stored.push((Where::Through(position, offset.wrapping_sub(moved)), known));
                        }
                    }
                }
                _ => {}
            }
        }
        stored.sort_by_key(|&(place, _)| if let Where::Through(_, offset) = place { offset.unsigned_abs() } else { 0 });
        context.extend(stored.into_iter().take(MOST_CARRIED));
        context.extend(state.memory.iter().filter_map(|entry| match *entry {
            ((Base::Member(tag), _), Value::Known(known)) => Some((Where::Member(tag), known)),
            _ => None,
        }));
        context.sort_unstable();
        Forecast { target, context }
    }
}
