//! What lowering reports.

catalogue! {
    symbol_defined_twice(name): Error, "the symbol `{name}` is defined more than once";
    assembly_constraint(constraint, problem): Error, "invalid constraint \"{constraint}\" in `asm`: {problem}";
    assembly_template(problem): Error, "invalid `asm` template: {problem}",
        help "write `%%` for a percent sign";
    no_float_registers(): Error, "a floating-point value or a vector is passed here, but their registers are turned off",
        help "pass its address, or compile this file without `-mgeneral-regs-only` and its like";
    needs_frame(what): Error, "{what} needs a frame, which a `naked` function does not have",
        help "keep to `asm` here, and put the rest in another function";
    assembly_register(name): Error, "unknown register `{name}` in `asm`";
}
