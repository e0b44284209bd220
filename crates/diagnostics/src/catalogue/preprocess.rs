//! What the preprocessor reports.

catalogue! {
    binary_file(): Error, "this is a binary file, not source text: it holds a NUL byte";
    utf16_file(): Error, "this file is saved as UTF-16", help "save it as UTF-8";
    unclosed_comment(): Error, "unterminated comment", help "close it with `*/`";
    line_comment_in_c89(): Optional("comment", Pedantic), "C89 has no `//` comments";

    unexpected_token(wanted, found): Error, "expected {wanted}, found {found}";
    unknown_directive(name): Error, "unknown directive `#{name}`";
    extra_tokens(): Warning("extra-tokens"), "extra tokens at the end of this directive";
    invalid_literal_in_directive(fault): Error, "{fault}";
    error_directive(message): Error, "#error {message}";
    warning_directive(message): Warning("cpp"), "#warning {message}";

    missing_include(path): Error, "cannot find `{path}`", help "add its folder with `-I`";
    unreadable_include(path, cause): Error, "cannot read `{path}`: {cause}";
    empty_header_name(): Error, "the file name is empty";
    includes_too_deep(limit): Error, "`#include` is nested more than {limit} deep",
        help "a header that includes itself needs an include guard";
    too_much_source(limit): Error, "the source is larger than the limit of 2 GiB or {limit} inclusions";
    unknown_embed_parameter(): Error, "unknown parameter of `#embed`",
        help "there are `limit`, `prefix`, `suffix`, `if_empty` and `gnu::offset`";
    duplicate_embed_parameter(name): Error, "the parameter `{name}` is given twice";
    negative_embed_count(): Error, "a count of bytes cannot be negative";

    unclosed_conditional(): Error, "this conditional has no `#endif`";
    unmatched_directive(name): Error, "`#{name}` without `#if`";
    directive_after_else(name): Error, "`#{name}` after `#else`";
    condition_divides_by_zero(): Error, "division by zero in `#if`";
    condition_overflows(): Warning("overflow"), "integer overflow in `#if`";
    undefined_in_condition(name): Optional("undef", Alone), "`{name}` is not defined, and counts as 0";
    undefined_function_macro(name): Error, "`{name}` is not defined as a function-like macro";

    defined_as_macro(): Error, "`defined` cannot be the name of a macro";
    macro_redefined(name): Warning("macro-redefined"), "the macro `{name}` is redefined", help "`#undef` it first";
    builtin_macro_changed(name): Warning("builtin-macro-redefined"), "`{name}` is a built-in macro";
    duplicate_macro_parameter(name): Error, "the macro has two parameters named `{name}`";
    variadic_name_misplaced(name): Warning("variadic-macros"),
        "`{name}` has a meaning only in a macro whose last parameter is `...`";
    nested_va_opt(): Error, "`__VA_OPT__` cannot appear inside `__VA_OPT__`";
    paste_at_edge(): Error, "`##` needs a token on each side";

    unclosed_macro_call(name): Error, "the arguments of the macro `{name}` have no closing `)`";
    macro_argument_count(name, wanted, given): Error, "the macro `{name}` takes {wanted}, but is given {given}";
    invalid_paste(left, right): Error, "pasting `{left}` and `{right}` does not give a valid token";
    stringized_backslash(): Warning("invalid-pp-token"), "the string would end in a lone `\\`, which is dropped";
    missing_operand(name): Error, "`{name}` needs an operand in parentheses";
    date_time(name): Optional("date-time", Alone), "`{name}` may keep the build from being reproducible";
    invalid_source_date(limit): Error, "SOURCE_DATE_EPOCH must be a whole number from 0 to {limit}";
    nested_too_deeply(limit): Error, "macro calls or operators are nested more than {limit} deep";
    expansion_too_large(limit): Error, "this macro expands to more than the limit of {limit} tokens";
    too_much_expansion(limit): Error, "macros make more than the limit of {limit} tokens in all";
    result_too_large(limit): Error, "macros and repeated inclusions make the source grow past the limit of {limit} tokens";
    too_much_embedded(): Error, "`#embed` takes more than the limit of 1 GiB in all";

    poisoned(name): Error, "`{name}` is poisoned";
    pragma_error(message): Error, "{message}";
    pragma_warning(message): Warning("pragma-messages"), "{message}";
    pragma_message(message): Warning("pragma-messages"), "#pragma message: {message}";
    pragma_needs_string(): Warning("pragmas"), "this pragma needs a string, and is ignored";
    system_header_in_main_file(): Warning("pragmas"), "`system_header` has no effect outside a header";
}
