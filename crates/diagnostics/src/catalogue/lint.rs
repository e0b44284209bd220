//! Warnings of valid code that is likely a mistake. The search for one runs only if it is [`crate::Wanted`].

catalogue! {
    // What is unused.
    unused_variable(name): Optional("unused-variable", All), "`{name}` is never used",
        help "remove it, or mark it `[[maybe_unused]]`";
    unused_constant(name): Optional("unused-const-variable", All), "the constant `{name}` is never used";
    unread_variable(name): Optional("unused-but-set-variable", All), "`{name}` is assigned to, but never read";
    unused_parameter(name): Optional("unused-parameter", Extra), "the parameter `{name}` is never used",
        help "if that is meant, write `(void){name};`";
    unread_parameter(name): Optional("unused-but-set-parameter", Extra),
        "the parameter `{name}` is assigned to, but never read";
    unused_function(name): Optional("unused-function", All), "the static function `{name}` is never used";
    unused_label(name): Optional("unused-label", All), "the label `{name}` is never used";
    unused_typedef(name): Optional("unused-local-typedefs", All), "the type `{name}` is never used";
    unused_value(): Optional("unused-value", All), "this value is computed, and then not used",
        help "cast it to `void` if that is meant";

    // The flow of control.
    uninitialised(name): Optional("uninitialized", All), "`{name}` is read before it has a value",
        help "initialise it where it is declared";
    sometimes_uninitialised(name): Optional("maybe-uninitialized", All), "`{name}` may be read before it has a value",
        help "give it one on every path, or where it is declared";
    missing_return(name): Optional("return-type", All), "`{name}` can reach its end without returning a value";
    noreturn_returns(name): Optional("invalid-noreturn", All), "`{name}` is declared never to return, but can";
    falls_through(): Optional("implicit-fallthrough", Extra), "the code above falls through to this case",
        help "write `break;`, or `[[fallthrough]];` if it is meant";
    endless_recursion(name): Optional("infinite-recursion", All), "`{name}` calls itself on every path";
    returns_local_address(what): Warning("return-local-addr"), "this returns the address of {what}, which dies with the call";

    // CbC.
    code_after_goto(): Optional("unreachable-after-goto", All), "this code cannot run",
        help "to do more after a segment, pass it a continuation, or call it without `goto`";
    segment_falls_off(name): Optional("missing-goto", All), "`{name}` ends by a goto on some paths, but falls off its end on another",
        help "add the missing goto, or write `return;` to end the chain";
    unreached_segment(name): Optional("unused-segment", All), "nothing reaches the static segment `{name}`";

    // Formats.
    format_type(directive, wanted, found): Optional("format", All), "`{directive}` needs {wanted}, but is given `{found}`";
    format_missing_argument(directive): Optional("format", All), "there is no argument for `{directive}`";
    format_invalid(directive, problem): Optional("format", All), "`{directive}` {problem}";
    format_extra_argument(): Optional("format-extra-args", All), "the format does not use this argument";
    format_empty(): Optional("format-zero-length", All), "this format is empty";
    format_holds_nul(): Optional("format-contains-nul", All), "this format ends early, at a `\\0`";
    format_insecure(): Optional("format-security", Alone), "this format is not a literal, and has no arguments",
        help "to print it as it is, pass it after \"%s\"";
    format_not_literal(): Optional("format-nonliteral", Alone), "this format is not a literal, so it cannot be checked";

    // Calls.
    null_argument(name): Optional("nonnull", All), "this argument of `{name}` must not be null";
    missing_sentinel(name): Optional("format", All), "the arguments of `{name}` must end with a null pointer",
        help "pass `(char *)0` last";
    size_of_pointer_passed(name): Optional("sizeof-pointer-memaccess", All),
        "`{name}` is given the size of a pointer, not of what it points to";
    memset_nothing(): Optional("memset-transposed-args", All), "this sets no bytes", help "the value comes before the length";
    frees_object(what): Optional("free-nonheap-object", All), "this frees {what}, which was not allocated";

    // Operators.
    assignment_as_condition(): Optional("parentheses", All), "this condition is an assignment",
        help "write `==` to compare, or put it in parentheses to assign";
    comparison_as_operand(inner, outer): Optional("parentheses", All), "`{inner}` applies before `{outer}` here",
        help "add parentheses to say which is meant";
    chained_comparison(): Optional("parentheses", All), "this compares the 0 or 1 that another comparison gives",
        help "join two comparisons with `&&`, or add parentheses";
    and_within_or(): Optional("logical-op-parentheses", All), "`&&` is inside `||` without parentheses";
    mixed_bit_operators(inner, outer): Optional("bitwise-op-parentheses", All), "`{inner}` is inside `{outer}` without parentheses";
    sum_within_shift(inner, outer): Optional("shift-op-parentheses", All), "`{inner}` applies before `{outer}` here",
        help "add parentheses to say which is meant";
    not_of_left_operand(operator): Optional("logical-not-parentheses", All), "`!` applies only to the left side of `{operator}`",
        help "add parentheses to say which is meant";
    complement_of_truth(): Optional("bool-operation", All), "`~` of a truth value is never zero", help "write `!`";
    unsequenced(name): Optional("sequence-point", All), "`{name}` is changed and used again, in no defined order";
    char_subscript(): Optional("char-subscripts", All), "this index is a `char`, which may be negative",
        help "cast it to `unsigned char`";
    index_outside(index, ty): Optional("array-bounds", All), "the index {index} is outside `{ty}`";
    size_of_array_parameter(name): Optional("sizeof-array-argument", All),
        "`{name}` is a parameter, so this is the size of a pointer, not of the array";
    size_of_pointer_divided(): Optional("sizeof-pointer-div", All), "this divides the size of a pointer, so it counts no elements";
    division_by_zero(): Warning("div-by-zero"), "this divides by zero";
    negative_shift(): Warning("shift-count-negative"), "this shifts by a negative count";
    wide_shift(count, ty, bits): Warning("shift-count-overflow"), "this shifts by {count}, but `{ty}` has {bits} bits";
    constant_overflows(ty): Warning("overflow"), "this overflows `{ty}`";
    void_arithmetic(ty): Optional("pointer-arith", Alone), "arithmetic on `{ty}` is an extension";

    // Comparisons.
    mixed_signs(): Optional("sign-compare", Extra), "this compares a signed integer with an unsigned one",
        help "a negative value counts as a large one; give both sides one type";
    decided_by_type(result, ty): Optional("type-limits", Extra), "this is always {result}, given the range of `{ty}`";
    decided_by_truth(result): Optional("bool-compare", All), "this is always {result}, as a truth value is 0 or 1";
    compared_with_itself(): Optional("tautological-compare", All), "both sides of this comparison are the same";
    address_never_null(what): Optional("address", All), "the address of {what} is never null";
    string_compared(): Optional("address", All), "this compares addresses, not text", help "use `strcmp`";
    different_enums(left, right): Optional("enum-compare", All), "`{left}` is compared with `{right}`";
    float_equality(): Optional("float-equal", Alone), "floating values are compared exactly";

    // Conversions.
    constant_changes(ty, from, to): Warning("overflow"), "converting to `{ty}` changes {from} to {to}";
    pointer_to_other_size(ty): Warning("pointer-to-int-cast"), "`{ty}` does not have the size of a pointer",
        help "cast to `intptr_t` first";
    pointer_from_other_size(ty): Warning("int-to-pointer-cast"), "`{ty}` does not have the size of a pointer",
        help "cast to `intptr_t` first";
    enum_converted(from, to): Optional("enum-conversion", Extra), "`{from}` is converted to `{to}` without a cast";
    narrowed(from, to): Optional("conversion", Alone), "converting `{from}` to `{to}` may change the value";
    sign_changed(from, to): Optional("sign-conversion", Alone), "converting `{from}` to `{to}` may change the sign";
    float_narrowed(from, to): Optional("float-conversion", Alone), "converting `{from}` to `{to}` may change the value";
    float_promoted(): Optional("double-promotion", Alone), "this `float` is widened without a cast";
    cast_drops_qualifier(from, to): Optional("cast-qual", Alone), "casting `{from}` to `{to}` drops a qualifier";

    // Statements.
    dangling_else(): Optional("dangling-else", All), "an `else` belongs to the inner `if`, not to this one",
        help "put braces around the inner one";
    misleading_indentation(keyword): Optional("misleading-indentation", All),
        "this is indented as if the `{keyword}` guarded it", help "add braces, or indent it less";
    empty_body(keyword): Optional("empty-body", Extra), "this `;` is the whole body of the `{keyword}`",
        help "write `{{}}` if that is meant";
    unhandled_enumerators(names): Optional("switch", All), "this `switch` does not handle {names}",
        help "add what is missing, or a `default`";
    enumerators_left_to_default(names): Optional("switch-enum", Alone), "this `switch` has no case for {names}";
    case_outside_enum(ty): Optional("switch", All), "this case is not a value of `{ty}`";
    missing_default(): Optional("switch-default", Alone), "this `switch` has no `default`";

    // Declarations.
    missing_initializer(name, ty): Optional("missing-field-initializers", Extra),
        "the member `{name}` of `{ty}` has no initialiser", help "name the members, as in `.member = value`, to leave some out";
    missing_braces(ty): Optional("missing-braces", All), "the `{ty}` that starts here has no braces of its own";
    initializer_overridden(): Optional("override-init", Extra), "this replaces an earlier initialiser";
    qualified_result(): Optional("ignored-qualifiers", Extra), "a qualifier on a function's result has no effect";
    odd_main(): Optional("main", All), "`main` should return `int`";
    shadows(name): Optional("shadow", Alone), "`{name}` hides an outer declaration";
    no_earlier_prototype(name): Optional("missing-prototypes", Alone), "`{name}` has no earlier prototype",
        help "declare it in a header, or make it `static`";
    no_earlier_declaration(name): Optional("missing-declarations", Alone), "`{name}` has no earlier declaration",
        help "declare it in a header, or make it `static`";
    not_a_prototype(): Optional("strict-prototypes", Alone), "this says nothing of the parameters", help "write `(void)` for none";
    variable_length_array(): Optional("vla", Alone), "the length of this array is not constant";
}
