//! What the checker reports.

catalogue! {
    // Names.
    undeclared(name): Error, "`{name}` is not declared";
    not_a_value(name): Error, "`{name}` is a type, not a value";
    not_a_type(name): Error, "`{name}` is not a type here";
    redefinition(name): Error, "`{name}` is defined twice";
    different_kind(name): Error, "`{name}` is declared again as a different kind of thing";
    conflicting_types(name, new, old): Error, "conflicting types for `{name}`: `{new}` here, but `{old}` before";
    conflicting_linkage(name): Error, "`{name}` is declared both with and without `static`";
    conflicting_threading(name): Error, "`{name}` is declared both thread-local and not";
    implicit_int(): Relaxable("implicit-int"), "this declaration has no type", help "write `int` if that is meant";
    implicit_function(name): Relaxable("implicit-function-declaration"), "function `{name}` is not declared",
        help "declare it, or include its header";
    deprecated(name, reason): Warning("deprecated-declarations"), "`{name}` is deprecated{reason}";
    unavailable(name, reason): Error, "`{name}` is unavailable{reason}";
    never_defined(name): Warning("undefined-internal"), "`{name}` is `static` and used, but never defined";
    declares_nothing(): Warning("empty-declaration"), "this declaration declares nothing";

    // Types.
    incomplete(what, ty): Error, "{what} has the incomplete type `{ty}`";
    invalid_derivation(what, ty): Error, "there can be no {what} `{ty}`";
    invalid_qualifier(qualifier, ty): Error, "`{qualifier}` cannot qualify `{ty}`";
    misplaced(what, place): Error, "{what} is not allowed {place}";
    negative_length(): Error, "the length of this array is negative";
    too_large(ty): Error, "`{ty}` is larger than any object can be";
    type_too_deep(limit): Error, "pointers, arrays and functions are nested more than {limit} deep in this type";
    too_many_parameters(limit): Error, "this has more than the limit of {limit} parameters";
    argument_too_large(ty): Error, "`{ty}` is larger than the limit of 1 GiB for an argument", help "pass its address";
    too_many_overlaps(limit): Error, "this union has more than the limit of {limit} members, counting those of the unions in it";
    variable_type(place): Error, "an array's length must be constant {place}";
    wrong_tag(name): Error, "`{name}` is the tag of a different kind of type";
    tag_in_prototype(name): Warning("visibility"), "`{name}` is declared inside a parameter list, and is unknown outside it",
        help "declare it before the function";
    duplicate_member(name): Error, "there is already a member named `{name}`";
    misplaced_flexible_array(): Error, "an array of unknown length can only be the last member of a struct";
    bit_field_type(ty): Error, "a bit-field cannot have the type `{ty}`";
    bit_field_width(least, most): Error, "the width of this bit-field must be from {least} to {most}";
    bit_int_width(least): Error, "the width of this `_BitInt` must be from {least} to 128";
    enumerator_range(name, ty): Error, "the value of `{name}` does not fit `{ty}`";
    invalid_alignment(): Error, "an alignment must be a power of two, at most 2^28";
    weaker_alignment(ty): Error, "`_Alignas` cannot lower the alignment of `{ty}`";
    void_parameter(): Error, "`void` can only be the whole parameter list";
    not_a_parameter(name): Error, "`{name}` is not a parameter of this function";
    needs_initializer(what): Error, "{what} needs an expression to initialise it";
    assertion_failed(message): Error, "static assertion failed{message}";
    unsupported(what): Error, "{what} is not supported";

    // Attributes.
    unknown_attribute(name): Warning("attributes"), "the attribute `{name}` is unknown, and has no effect";
    attribute_argument(name, wanted): Error, "the attribute `{name}` needs {wanted}";
    attribute_ignored(name, subject): Warning("attributes"), "the attribute `{name}` has no effect on {subject}";
    undefined_alias(name): Error, "`{name}` is not defined in this file, so nothing can be its alias";
    defined_alias(name): Error, "`{name}` has both an alias and a definition, or two aliases";
    unlike_alias(own, name, other): Error, "{own} cannot be an alias of `{name}`, which is {other}";
    invalid_resolver(): Error, "`ifunc` must name a function that returns a pointer";

    // Expressions.
    invalid_literal(reason): Error, "{reason}";
    odd_literal(reason): Warning("character-escape"), "{reason}";
    multi_character(reason): Warning("multichar"), "{reason}";
    mixed_encodings(): Error, "these string literals have different prefixes";
    huge_decimal(): Warning("implicitly-unsigned-literal"), "this constant is too large for any signed type, so it is unsigned";
    invalid_operand(operator, ty): Error, "`{operator}` cannot be applied to `{ty}`";
    invalid_operands(operator, left, right): Error, "`{operator}` cannot be applied to `{left}` and `{right}`";
    wrong_type(wanted, ty): Error, "expected {wanted}, found `{ty}`";
    not_assignable(): Error, "only an object can be assigned to";
    read_only(ty): Error, "this has the type `{ty}`, and cannot be assigned to";
    no_address(what): Error, "{what} has no address";
    no_member(ty, name): Error, "`{ty}` has no member named `{name}`";
    bit_field_query(operator): Error, "`{operator}` cannot be applied to a bit-field";
    not_callable(ty): Error, "`{ty}` is not a function or a segment";
    argument_count(wanted, given): Error, "expected {wanted}, found {given}";
    invalid_cast(from, to): Error, "`{from}` cannot be cast to `{to}`";
    incompatible_types(from, to): Error, "expected `{to}`, found `{from}`";
    int_conversion(from, to): Relaxable("int-conversion"), "`{from}` does not convert to `{to}` without a cast";
    incompatible_pointers(from, to): Relaxable("incompatible-pointer-types"),
        "`{from}` does not convert to `{to}` without a cast";
    old_int_conversion(from, to): Warning("int-conversion"), "`{from}` is converted to `{to}` without a cast";
    old_incompatible_pointers(from, to): Warning("incompatible-pointer-types"),
        "`{from}` is converted to `{to}` without a cast";
    pointer_sign(from, to): Optional("pointer-sign", All), "`{from}` and `{to}` point to integers of different sign";
    discarded_qualifiers(from, to): Warning("discarded-qualifiers"), "converting `{from}` to `{to}` drops a qualifier";
    distinct_pointers(left, right): Warning("compare-distinct-pointer-types"), "`{left}` is compared with `{right}`";
    pointer_and_integer(left, right): Warning("pointer-integer-compare"), "`{left}` is compared with `{right}`";
    unused_result(name): Warning("unused-result"), "the result of `{name}` should be used";
    not_constant(wanted): Error, "expected {wanted}";
    no_association(ty): Error, "this `_Generic` has no case for `{ty}`";
    duplicate_association(what): Error, "this `_Generic` already has a case for {what}";
    builtin_not_called(name): Error, "`{name}` is built in, and can only be called";

    // Initialisers.
    excess_initializers(ty): Warning("excess-initializers"), "there are more initialisers than `{ty}` has room for";
    designator_kind(ty): Error, "this designator does not suit `{ty}`";
    designator_range(ty): Error, "this index is outside `{ty}`";
    needs_braces(ty): Error, "the initialiser of `{ty}` needs braces";
    initializer_too_large(): Error, "this initialiser reaches past the limit of 2 GiB";
    too_many_parts(limit): Error, "this makes more than the limit of {limit} separate values for one initialiser";
    chain_too_long(binary, others): Error,
        "this chain is longer than the limit of {binary} binary operators, or {others} of another kind";
    inexact_constexpr(ty): Error, "this value is not exactly one of `{ty}`";

    // Statements.
    undefined_label(name): Error, "the label `{name}` is not defined";
    duplicate_case(): Error, "this `switch` already has such a case";
    jump_into(what): Error, "this jumps into {what}";
    missing_return_value(ty): Relaxable("return-mismatch"), "this function must return `{ty}`";
    unwanted_return_value(): Relaxable("return-mismatch"), "this function returns no value";

    // CbC.
    misplaced_code(): Error, "`__code` can only stand where a result type would",
        help "a pointer to a segment is written `__code (*name)(parameters)`";
    misplaced_rectype(): Error, "`__rectype` can only stand in a struct, or among the parameters of a segment";
    variadic_segment(): Error, "a segment cannot be variadic", help "pass an array and its length";
    old_style_segment(): Error, "a segment's parameters need their types inside the parentheses";
    main_segment(): Error, "`main` must be a C function", help "write `int main(void) {{ goto start(); }}`";
    unknown_segment(name): Error, "no segment or function is named `{name}`";
    segment_returns_value(): Error, "a segment cannot return a value",
        help "pass it on with a `goto`, or end the chain with a bare `return;`";
    environment_outside_function(name): Error, "`{name}` can only be used in a C function",
        help "name it in the function that starts the chain, and pass it along";
    segment_and_function(from, to): Error, "`{from}` does not convert to `{to}`: segments and C functions are entered differently",
        help "write a wrapper of the wanted kind";
    meta_of_meta(): Error, "a segment that takes a `struct cbc_jump *` cannot have a meta segment",
        help "to combine two meta segments, let one `goto` the other with its jump";
    conflicting_meta(name): Error, "an earlier attribute chose another meta segment for `{name}`, or none";
    unfit_meta(name): Error, "`-fmeta=` names `{name}`, which is not a meta segment",
        help "declare it as `__code {name}(struct cbc_jump *)`";
    not_a_segment_call(): Error, "this must be a segment with its arguments, as in a `goto`";
    segment_parameters(from, to): Error, "`{from}` does not convert to `{to}`: their parameters differ";
    segment_pointees(from, to): Warning("incompatible-segment-pointer-types"),
        "the parameters of `{from}` and `{to}` differ in type";
}
