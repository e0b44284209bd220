//! What lowering reports.

catalogue! {
    symbol_defined_twice(name): Error, "the symbol `{name}` is defined more than once";
    assembly_constraint(constraint, problem): Error, "invalid constraint \"{constraint}\" in `asm`: {problem}";
    assembly_template(problem): Error, "invalid `asm` template: {problem}",
        help "write `%%` for a percent sign";
    assembly_register(name): Error, "unknown register `{name}` in `asm`";
}
