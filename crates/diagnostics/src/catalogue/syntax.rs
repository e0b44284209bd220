//! What the parser reports.

catalogue! {
    expected(wanted, found): Error, "expected {wanted}, found {found}";
    missing_semicolon(after): Error, "expected `;` after {after}";
    misspelt_keyword(name, keyword): Error, "`{name}` is not a keyword", help "did you mean `{keyword}`?";
    stray(text): Error, "stray `{text}` in the program";
    unterminated_literal(quote): Error, "missing the closing `{quote}`";
    unclosed_brace(): Error, "this `{{` is never closed";
    unopened_brace(): Error, "this `}}` closes nothing";
    nesting_limit(limit): Error, "this is nested more than {limit} levels deep";
    too_many_embedded_arguments(limit): Error, "`#embed` makes more than the limit of {limit} arguments";

    unknown_type(name): Error, "unknown type name `{name}`";
    unsupported_type(name): Error, "`{name}` is not supported";
    clashing_specifier(word): Error, "`{word}` cannot be combined with the specifiers before it";
    misplaced_specifier(what, place): Error, "{place} cannot have {what}";
    empty_enum(): Error, "an enumeration needs at least one enumerator";
    last_member_semicolon(): Warning("member-semicolon"), "expected `;` after the last member";
    lone_attributes(): Warning("attributes"), "these attributes apply to nothing";
    ellipsis_not_last(): Error, "`...` must be the last parameter";
    static_without_size(): Error, "`static` in an array declarator needs a size";
    untyped_parameters(): Relaxable("declaration-missing-parameter-type"),
        "parameter names without types are allowed only in a function definition";
    untyped_parameters_c89(): Warning("declaration-missing-parameter-type"),
        "parameter names without types mean nothing outside a function definition";
    old_style_definition(): Optional("old-style-definition", Alone), "old-style function definition",
        help "give each parameter its type inside the parentheses";
    old_style_definition_c23(): Warning("old-style-definition"), "C23 has no old-style function definitions",
        help "give each parameter its type inside the parentheses";
    nested_function(name): Error, "nested functions are not supported", help "define `{name}` at file scope";

    declaration_as_body(): Error, "a declaration cannot be the body of a statement", help "put braces around it";
    declaration_after_statement(): Optional("declaration-after-statement", Alone), "a declaration follows a statement";
    late_local_labels(): Error, "`__label__` must come first in its block";
    else_without_if(): Error, "this `else` has no `if`";
    duplicate_asm_qualifier(word): Error, "`{word}` is given twice";
    asm_labels_without_goto(): Error, "only `asm goto` takes labels";

    par_goto_needs_call(): Error, "`par goto` takes a call", help "write `par goto segment(arguments);`";
    goto_needs_call(): Error, "`goto` takes a label, `*` and an address, or a call",
        help "to jump to a code segment, write its arguments: `goto segment(...);`";
    goto_environment_operand(fixed): Error, "the environment is an ordinary argument: write `goto {fixed};`";
    if_value_needs_braces(): Error, "each arm of an `if` used as a value needs braces";
    if_value_needs_else(): Error, "an `if` used as a value needs an `else`";

    extension(what): Optional("pedantic", Pedantic), "ISO C does not allow {what}";
    newer_feature(what, standard): Optional("pedantic", Pedantic), "ISO C does not allow {what} before {standard}";
    long_long(): Optional("long-long", Pedantic), "ISO C does not allow `long long` before C99";

    unknown_pragma(name): Optional("unknown-pragmas", All), "ignoring the unknown `#pragma {name}`";
    malformed_pragma(name, form): Relaxable("pragmas"), "malformed `#pragma {name}`", help "write `#pragma {name} {form}`";
    malformed_diagnostic_pragma(): Warning("pragmas"), "ignoring a malformed diagnostic pragma",
        help "write `push`, `pop`, or one of `ignored`, `warning` and `error` with a quoted `-W` option";
    pop_without_push(name): Warning("pragmas"), "this `#pragma {name}` has no push to undo";
    unsupported_pragma(what): Relaxable("unsupported-pragma"),
        "`#pragma {what}` is not supported, and the program may mean something else without it";
    fenv_access(): Warning("unsupported-pragma"),
        "`#pragma STDC FENV_ACCESS ON` is not supported: arithmetic may be folded, or moved across `<fenv.h>` calls";
}
