//! What a `naked` function cannot do, having no frame and no code that receives its arguments.

use cbcc_check::typed::{ExprKind, Function, Node, Program, StmtKind};
use cbcc_diagnostics::{Diagnostic, catalogue::lower as says};

pub(super) fn fault(program: &Program, function: &Function) -> Option<Diagnostic> {
    program.walk(Node::Statement(function.body)).find_map(|node| {
        let (span, what) = match node {
            Node::Statement(id) => match program[id].kind {
                StmtKind::Declare { .. } | StmtKind::DeclareVariable { .. } => (program[id].span, "a variable"),
                StmtKind::Jump(_) | StmtKind::Spawn(_) => (program[id].span, "a goto to a segment"),
                StmtKind::Return(_) => (program[id].span, "`return`"),
                _ => return None,
            },
            Node::Expression(id) => match program[id].kind {
                ExprKind::Local(_) => (program[id].span, "a parameter"),
                ExprKind::Literal { .. } | ExprKind::Temporary(_) => (program[id].span, "an object with no name"),
                ExprKind::ReturnSegment | ExprKind::Environment => (program[id].span, "an environment"),
                _ => return None,
            },
        };
        Some(says::needs_frame(span, what))
    })
}
