//! Reads one file's typed tree for its gotos, and for where it puts the addresses of code.

use cbcc_check::typed::{
    Anchor, Arguments, Definition, ExprId, ExprKind, Function, Global, GlobalId, Image, Initializer, InitializerId,
    LocalId, Node, PartKind, Program, Relocation, Spawn, StmtKind,
};
use cbcc_ir::{Linkage, Role, Terminator};
use cbcc_source::{Location, Span};
use cbcc_types::{FieldId, Kind, Type, Types};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::flows::{CallId, Cell, Class, Shape};
use crate::model::{Data, Goto, GotoKind, NodeId, NodeKind, Position};
use crate::survey::{File, Name, Survey};

pub(crate) struct Scan<'a> {
    number: usize,
    file: File<'a>,
    program: &'a Program,
    types: &'a Types,
    survey: &'a mut Survey,
    calls: FxHashMap<ExprId, CallId>,
    /// The addresses that are used only to reach what they point to.
    followed: FxHashSet<ExprId>,
}

impl<'a> Scan<'a> {
    pub fn new(number: usize, file: File<'a>, survey: &'a mut Survey) -> Self {
        let (program, types) = (file.program, &file.program.types);
        Self { number, file, program, types, survey, calls: FxHashMap::default(), followed: FxHashSet::default() }
    }

    pub fn run(mut self) {
        let ends_chain = |body: &&cbcc_ir::Function| {
            let returns = |block| matches!(body.blocks[block].terminator, Terminator::Return(_));
            matches!(body.role, Role::Segment(_)) && body.reverse_postorder().into_iter().any(returns)
        };
        let bodies = self.file.module.globals.values().filter_map(|global| global.body());
        let enders: FxHashSet<Location> = bodies.filter(ends_chain).map(|body| body.location).collect();
        for (id, global) in &self.program.globals {
            match &global.definition {
                Definition::Function(function) => {
                    let node = self.code(id);
                    let shown = self.survey.gotos.len();
                    self.function(id, function);
                    // What a system header defines passes pointers on, but is not drawn.
                    if self.file.sources.is_system(global.span.start) {
                        self.survey.gotos.truncate(shown);
                        continue;
                    }
                    self.survey.nodes[node].position = self.position(global.span);
                    self.survey.nodes[node].ends_chain |= enders.contains(&global.span.start);
                    self.survey.own_segments.extend(self.types.is_segment(global.ty).then_some(node));
                }
                Definition::Object { image, .. } => self.image(id, image),
                _ => {}
            }
        }
    }

    fn name(&self, id: GlobalId) -> Name {
        let global = &self.program[id];
        let is_private = matches!(global.linkage, Linkage::Internal | Linkage::Anonymous);
        (is_private.then_some(self.number), self.file.names.text(global.name).into_owned())
    }

    fn position(&self, span: Span) -> Option<Position> {
        let position = self.file.sources.position(span.start)?;
        Some(Position { file: position.path.display().to_string(), line: position.line })
    }

    /// An expression as it is written, on one line.
    fn text(&self, expression: ExprId) -> String {
        let (sources, span) = (self.file.sources, self.file.sources.as_written(self.program[expression].span));
        let bytes = sources.position(span.start).and_then(|start| {
            let length = span.end.0.checked_sub(span.start.0)?;
            sources.file(start.file).text.get(start.offset as usize..)?.get(..length as usize)
        });
        String::from_utf8_lossy(bytes.unwrap_or_default()).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn code(&mut self, mut id: GlobalId) -> NodeId {
        if let Definition::Alias(real) = self.program[id].definition {
            id = real;
        }
        let ty = self.program[id].ty;
        let kind = if self.types.is_segment(ty) { NodeKind::Segment } else { NodeKind::Function };
        let node = self.survey.node(self.name(id), kind);
        if self.survey.shapes[node].as_ref().is_none_or(|shape| shape.classes.is_none()) {
            self.survey.shapes[node] = self.shape(ty);
        }
        node
    }

    fn shape(&self, code: Type) -> Option<Shape> {
        let function = self.types.function(code)?;
        let classes = || function.parameters.iter().map(|&ty| self.class(ty)).collect();
        let is_exact = function.has_prototype && !function.is_variadic;
        Some(Shape { is_segment: function.is_segment, classes: is_exact.then(classes) })
    }

    fn class(&self, ty: Type) -> Class {
        match self.types.kind(ty) {
            Kind::Integer(_) | Kind::Enum(_) => Class::Integer,
            Kind::Float(_) => Class::Float,
            Kind::Pointer(_) | Kind::NullPointer => Class::Pointer,
            _ => Class::Other,
        }
    }

    fn may_hold_code(&self, ty: Type) -> bool {
        let pointee = self.types.pointee(self.types.innermost(ty));
        pointee.is_some_and(|to| self.types.is_void(to) || self.types.function(to).is_some())
    }

    fn variable(&mut self, id: GlobalId) -> Cell {
        match self.name(id) {
            // Static locals and literals share names.
            (Some(file), _) => self.survey.named_cell((Some(file), id.to_string())),
            name => self.survey.named_cell(name),
        }
    }

    fn local(&self, local: LocalId) -> Cell {
        Cell::Local { file: self.number, local: local.as_u32() }
    }

    /// Files know a struct by its tag, or without one by the name of its first member.
    fn member(&mut self, field: FieldId) -> Cell {
        let (record, names) = (&self.types.records[self.types.fields[field].record], self.file.names);
        let tag = record.tag.or_else(|| self.types.fields[record.fields().next()?].name);
        let member = self.types.fields[field].name.filter(|_| !record.is_union);
        let [tag, member] = [tag, member].map(|name| name.map(|name| names.text(name)).unwrap_or_default());
        self.survey.named_cell((None, format!("{tag}.{member}")))
    }

    fn image(&mut self, id: GlobalId, image: &Image) {
        for (&offset, relocation) in &image.relocations {
            let Relocation::Address { base: Anchor::Global(target), .. } = *relocation else { continue };
            let target_type = self.program[target].ty;
            if self.types.function(target_type).is_some() {
                let member = self.member_at(self.program[id].ty, offset);
                let cell = if let Some(field) = member { self.member(field) } else { self.variable(id) };
                let code = self.code(target);
                self.survey.flows.link(Cell::Code(code), cell);
            } else if self.may_hold_code(target_type) {
                let table = self.variable(target);
                self.expose(table);
            }
        }
    }

    /// The innermost member that holds the byte at `offset`.
    fn member_at(&self, ty: Type, offset: u64) -> Option<FieldId> {
        let record = self.types.record(self.types.innermost(ty))?;
        let offset = if self.types.is_array(ty) { offset.checked_rem(record.size)? } else { offset };
        let fields = record.fields().filter(|&field| self.types.fields[field].offset <= offset);
        let field = fields.max_by_key(|&field| self.types.fields[field].offset)?;
        self.member_at(self.types.fields[field].ty, offset - self.types.fields[field].offset).or(Some(field))
    }

    /// Notes that pointers may read and write `cell`.
    fn expose(&mut self, cell: Cell) {
        self.survey.flows.link(cell, Cell::Memory);
        self.survey.flows.link(Cell::Memory, cell);
    }

    fn function(&mut self, id: GlobalId, function: &Function) {
        let (program, own) = (self.program, self.code(id));
        for (at, &(local, _)) in function.parameters.iter().enumerate() {
            self.survey.flows.link(Cell::Parameter(own, at), self.local(local));
        }
        let mut jump = None;
        for node in program.walk(Node::Statement(function.body)) {
            match node {
                Node::Statement(statement) => match program[statement].kind {
                    StmtKind::Declare { local, initializer: Some(values) } => self.initialise(id, local, values),
                    StmtKind::Return(Some(value)) => self.flow(id, value, Cell::Result(own)),
                    StmtKind::Spawn(ref spawn) => self.spawn(id, spawn, program[statement].span),
                    StmtKind::Jump(call) => jump = Some(call),
                    _ => {}
                },
                Node::Expression(expression) => match program[expression].kind {
                    ExprKind::Literal { local, initializer } => self.initialise(id, local, initializer),
                    ExprKind::Assign { target, value } if self.may_hold_code(program[target].ty) => {
                        let cell = self.place(target);
                        self.flow(id, value, cell);
                    }
                    ExprKind::Dereference(pointer) => _ = self.followed.insert(self.base(pointer)),
                    ExprKind::Address(place)
                        if self.may_hold_code(program[place].ty) && !self.followed.contains(&expression) =>
                    {
                        let cell = self.place(place);
                        self.expose(cell);
                    }
                    ExprKind::Call { callee, arguments } => {
                        self.call(id, expression, callee, arguments, jump == Some(expression));
                    }
                    _ => {}
                },
            }
        }
    }

    fn initialise(&mut self, function: GlobalId, local: LocalId, initializer: InitializerId) {
        match &self.program[initializer] {
            Initializer::Value(value) => self.flow(function, *value, self.local(local)),
            Initializer::Parts(parts) => {
                for part in parts {
                    if let PartKind::Store { value, field } = part.kind {
                        let cell = if let Some(field) = field { self.member(field) } else { self.local(local) };
                        self.flow(function, value, cell);
                    }
                }
            }
        }
    }

    fn call_id(&mut self, call: ExprId, callee: ExprId, arguments: Arguments) -> CallId {
        let shape = self.call_shape(callee, arguments, None);
        *self.calls.entry(call).or_insert_with(|| self.survey.flows.add_call(shape))
    }

    fn call_shape(&self, callee: ExprId, arguments: Arguments, last: Option<Class>) -> Shape {
        let classes = self.program[arguments].iter().map(|&argument| self.class(self.program[argument].ty));
        Shape { is_segment: self.points_to_segment(callee), classes: Some(classes.chain(last).collect()) }
    }

    fn points_to_segment(&self, callee: ExprId) -> bool {
        self.types.pointee(self.program[callee].ty).is_some_and(|to| self.types.is_segment(to))
    }

    fn call(&mut self, function: GlobalId, expression: ExprId, callee: ExprId, arguments: Arguments, is_goto: bool) {
        let (program, call) = (self.program, self.call_id(expression, callee, arguments));
        self.pass(function, call, callee, arguments);
        // Such as `exit`, but not what `assert` and its like call.
        let never_returns = self.named(callee).is_some_and(|global| {
            global.attributes.as_ref().is_some_and(|attributes| attributes.machine.no_return)
                && !self.file.sources.is_system(program[callee].span.start)
        });
        let kind = match (self.points_to_segment(callee), is_goto) {
            (true, true) => GotoKind::Jump,
            (true, false) => GotoKind::Start,
            (false, true) => GotoKind::Exit,
            (false, false) if never_returns && self.types.is_segment(program[function].ty) => GotoKind::Exit,
            (false, false) => return,
        };
        let goto = self.goto(kind, function, callee, program[expression].span);
        self.survey.gotos.push((call, goto));
    }

    fn spawn(&mut self, function: GlobalId, spawn: &Spawn, span: Span) {
        let index = (!self.program[spawn.extents].is_empty()).then_some(Class::Other);
        let shape = self.call_shape(spawn.callee, spawn.arguments, index);
        let call = self.survey.flows.add_call(shape);
        self.pass(function, call, spawn.callee, spawn.arguments);
        let passed = self.program[spawn.arguments].iter().zip(&spawn.accesses);
        let data = passed.filter_map(|(&value, &access)| Some(Data { name: self.text(value), access: access?.into() }));
        let goto = Goto { data: data.collect(), ..self.goto(GotoKind::Parallel, function, spawn.callee, span) };
        self.survey.gotos.push((call, goto));
    }

    fn pass(&mut self, function: GlobalId, call: CallId, callee: ExprId, arguments: Arguments) {
        self.flow(function, callee, Cell::Target(call));
        for (at, &argument) in self.program[arguments].iter().enumerate() {
            self.flow(function, argument, Cell::Argument(call, at));
        }
    }

    /// The code that `callee` names, unless that is reached through a pointer.
    fn named(&self, callee: ExprId) -> Option<&'a Global> {
        let ExprKind::Address(place) = self.program[self.base(callee)].kind else { return None };
        if let ExprKind::Global(id) = self.program[place].kind { Some(&self.program[id]) } else { None }
    }

    fn goto(&mut self, kind: GotoKind, function: GlobalId, callee: ExprId, span: Span) -> Goto {
        let (from, through) = (self.code(function), self.named(callee).is_none().then(|| self.text(callee)));
        Goto { kind, from, to: Vec::new(), through, data: Vec::new(), position: self.position(span) }
    }

    /// What a pointer is made from by casts and arithmetic.
    fn base(&self, mut pointer: ExprId) -> ExprId {
        while let ExprKind::Convert(inner) | ExprKind::Advance { pointer: inner, .. } = self.program[pointer].kind {
            pointer = inner;
        }
        pointer
    }

    fn place(&mut self, place: ExprId) -> Cell {
        match self.program[place].kind {
            ExprKind::Local(local) | ExprKind::Literal { local, .. } => self.local(local),
            ExprKind::Global(id) => self.variable(id),
            ExprKind::Member { field, .. } => self.member(field),
            ExprKind::Dereference(pointer) if let ExprKind::Address(whole) = self.program[self.base(pointer)].kind => {
                self.place(whole)
            }
            _ => Cell::Memory,
        }
    }

    /// Notes that the code which `value` may point to reaches `to`.
    fn flow(&mut self, function: GlobalId, value: ExprId, to: Cell) {
        let (program, mut pending) = (self.program, vec![value]);
        while let Some(value) = pending.pop() {
            let from = match program[value].kind {
                _ if !self.may_hold_code(program[value].ty) => continue,
                ExprKind::Convert(inner) | ExprKind::Comma(_, inner) | ExprKind::Assign { value: inner, .. } => {
                    pending.push(inner);
                    continue;
                }
                ExprKind::Block { value, .. } => {
                    pending.extend(value.expand());
                    continue;
                }
                ExprKind::Conditional { then, otherwise, .. } => {
                    pending.extend([then, otherwise]);
                    continue;
                }
                ExprKind::Address(place) if self.types.function(program[place].ty).is_some() => {
                    match program[place].kind {
                        ExprKind::Global(id) => Cell::Code(self.code(id)),
                        ExprKind::Dereference(pointer) => {
                            pending.push(pointer);
                            continue;
                        }
                        _ => continue,
                    }
                }
                ExprKind::Load(place) => self.place(place),
                ExprKind::Call { callee, arguments } => Cell::Outcome(self.call_id(value, callee, arguments)),
                // The atomic operations, which take the address of what they read.
                ExprKind::Builtin { .. } => Cell::Memory,
                ExprKind::ReturnSegment => {
                    let node = self.survey.node(self.name(function), NodeKind::Return);
                    self.survey.nodes[node].position = self.position(program[function].span);
                    self.survey.shapes[node] = self.types.pointee(program[value].ty).and_then(|ty| self.shape(ty));
                    Cell::Code(node)
                }
                _ => continue,
            };
            self.survey.flows.link(from, to);
        }
    }
}
