//! Asks which x86 processor is running the program. The answers are in variables that libgcc fills in.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_ir::Linkage;
use cbcc_syntax::BinaryOp;
use cbcc_types::{Length, Type};

use super::Call;
use crate::checker::Checker;
use crate::typed::{ExprId, ExprKind};

#[derive(Clone, Copy)]
pub(super) enum ProcessorRule {
    Is,
    Supports,
}

/// The maker, two words for the model, and the first features.
const MODEL: &str = "__cpu_model";
const MORE_FEATURES: &str = "__cpu_features2";
const MAKERS: &str = "- intel amd";

/// A word's variable, its index, and the name of each of its bits from the lowest.
const FEATURES: [(&str, i128, &str); 4] = [
    (
        MODEL,
        3,
        "cmov mmx popcnt sse sse2 sse3 ssse3 sse4.1 sse4.2 avx avx2 sse4a fma4 xop fma avx512f bmi bmi2 aes pclmul \
         avx512vl avx512bw avx512dq avx512cd avx512er avx512pf avx512vbmi avx512ifma avx5124vnniw avx5124fmaps \
         avx512vpopcntdq avx512vbmi2",
    ),
    (
        MORE_FEATURES,
        0,
        "gfni vpclmulqdq avx512vnni avx512bitalg avx512bf16 avx512vp2intersect - - adx abm - - - - - - - f16c \
         - - - - - - - lzcnt movbe - - - osxsave",
    ),
    (
        MORE_FEATURES,
        1,
        "- - - - - rdrnd rdseed - - - sha - - - vaes - - xsave - - - - - - - - - - - avxvnni avx512fp16 x86-64",
    ),
    (MORE_FEATURES, 2, "x86-64-v2 x86-64-v3 x86-64-v4"),
];

impl Checker<'_> {
    pub(super) fn processor_builtin(&mut self, rule: ProcessorRule, call: Call) -> Option<ExprId> {
        let ([argument], span) = (self.exact_operands(call)?, call.span);
        let Some(name) = self.known_text(argument).map(|name| String::from_utf8_lossy(name).into_owned()) else {
            return self.reject(says::not_constant(self.span(argument), "a string literal"));
        };
        let position = |names: &str| names.split(' ').position(|other| other == name && name != "-");
        let test = match rule {
            ProcessorRule::Is => position(MAKERS).map(|maker| (MODEL, 0, BinaryOp::Equal, maker as i128)),
            ProcessorRule::Supports => FEATURES
                .iter()
                .find_map(|&(variable, index, names)| Some((variable, index, BinaryOp::BitAnd, 1 << position(names)?))),
        };
        let Some((variable, index, op, operand)) = test else {
            return self.reject(says::unsupported(self.span(argument), format_args!("the name `{name}`")));
        };
        let (symbol, ty) =
            (self.names.intern(variable.as_bytes()), self.program.types.array(Type::UNSIGNED, Length::Unknown));
        let global = self.new_global(symbol, ty, Linkage::External, span);
        let [index, operand, zero] = [index, operand, 0].map(|number| self.constant(Type::UNSIGNED, number, span));
        let words = self.make(ExprKind::Global(global), ty, span);
        let words = self.decay(words);
        let address = self.binary(BinaryOp::Add, words, index, span);
        let word = self.dereference(address, span);
        let word = self.decay(word);
        let answer = self.binary(op, word, operand, span);
        Some(self.binary(BinaryOp::NotEqual, answer, zero, span))
    }
}
