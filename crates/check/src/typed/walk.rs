//! The children of each node, for passes that look at a whole body.

use super::{ExprId, ExprKind, Initializer, InitializerId, PartKind, Program, StmtId, StmtKind};

#[derive(Clone, Copy, Debug)]
pub enum Node {
    Statement(StmtId),
    Expression(ExprId),
}

impl Program {
    /// `root` and everything under it, each before its children. It does not recurse, as a long sum is very deep.
    pub fn walk(&self, root: Node) -> impl Iterator<Item = Node> {
        let mut pending = vec![root];
        std::iter::from_fn(move || {
            let (node, first_child) = (pending.pop()?, pending.len());
            self.push_children(node, &mut pending);
            pending[first_child..].reverse();
            Some(node)
        })
    }

    /// Appends the children of `node`, in the order of the source.
    pub fn push_children(&self, node: Node, children: &mut Vec<Node>) {
        match node {
            Node::Statement(statement) => self.push_statement_children(statement, children),
            Node::Expression(expression) => self.push_expression_children(expression, children),
        }
    }

    fn push_statement_children(&self, statement: StmtId, children: &mut Vec<Node>) {
        use Node::{Expression, Statement};
        match &self[statement].kind {
            StmtKind::Evaluate(value)
            | StmtKind::DeclareVariable { size: value, .. }
            | StmtKind::ComputedGoto(value)
            | StmtKind::Return(Some(value))
            | StmtKind::Jump(value) => children.push(Expression(*value)),
            StmtKind::Block(statements) => children.extend(statements.iter().copied().map(Statement)),
            StmtKind::Declare { initializer: Some(initializer), .. } => self.push_values(*initializer, children),
            StmtKind::If { arms, otherwise } => {
                children.extend(arms.iter().flat_map(|&(condition, body)| [Expression(condition), Statement(body)]));
                children.extend(otherwise.map(Statement));
            }
            StmtKind::Loop { condition, step, body, .. } => {
                children.extend(condition.iter().chain(step).copied().map(Expression).chain([Statement(*body)]));
            }
            StmtKind::Switch(switch) => children.extend([Expression(switch.value), Statement(switch.body)]),
            StmtKind::Spawn(spawn) => {
                let operands = [&spawn.callee].into_iter().chain(&self[spawn.arguments]).chain(&self[spawn.extents]);
                children.extend(operands.copied().map(Expression));
            }
            StmtKind::Assembly(assembly) => {
                let operands = assembly.outputs.iter().chain(&assembly.inputs);
                children.extend(operands.map(|operand| Expression(operand.expression)));
            }
            StmtKind::Declare { initializer: None, .. }
            | StmtKind::Label(_)
            | StmtKind::Goto(_)
            | StmtKind::Break
            | StmtKind::Continue
            | StmtKind::Return(None) => {}
        }
    }

    fn push_expression_children(&self, expression: ExprId, children: &mut Vec<Node>) {
        use ExprKind::*;
        let mut push = |operands: &[ExprId]| children.extend(operands.iter().copied().map(Node::Expression));
        match self[expression].kind {
            Dereference(operand)
            | Member { record: operand, .. }
            | Half { complex: operand, .. }
            | Temporary(operand)
            | Load(operand)
            | Address(operand)
            | Convert(operand)
            | Reinterpret(operand)
            | Negate(operand)
            | Complement(operand)
            | Not(operand) => push(&[operand]),
            Lane { vector: left, index: right }
            | Binary { left, right, .. }
            | Compare { left, right, .. }
            | Advance { pointer: left, index: right }
            | Distance { left, right }
            | And(left, right)
            | Or(left, right)
            | Comma(left, right)
            | Assign { target: left, value: right } => push(&[left, right]),
            Conditional { condition, then, otherwise } => push(&[condition, then, otherwise]),
            Update { target, operand, value, .. } => push(&[target, operand, value]),
            Call { callee, arguments } => {
                push(&[callee]);
                push(&self[arguments]);
            }
            Builtin { arguments, .. } => push(&self[arguments]),
            Literal { initializer, .. } => self.push_values(initializer, children),
            Block { body, value } => {
                children.push(Node::Statement(body));
                children.extend(value.expand().map(Node::Expression));
            }
            Error | Local(_) | Global(_) | Small(_) | Wide(_) | LabelAddress(_) | Current | Operand | ReturnSegment
            | Environment => {}
        }
    }

    fn push_values(&self, initializer: InitializerId, children: &mut Vec<Node>) {
        match &self[initializer] {
            Initializer::Value(value) => children.push(Node::Expression(*value)),
            Initializer::Parts(parts) => children.extend(parts.iter().filter_map(|part| match part.kind {
                PartKind::Store { value, .. } => Some(Node::Expression(value)),
                _ => None,
            })),
        }
    }
}
