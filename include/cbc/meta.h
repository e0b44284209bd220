/* Meta segments, and jumps as values. See docs/meta.md. */
#ifndef __CBC_META_H
#define __CBC_META_H

#include <stddef.h>
#include <stdint.h>

enum cbc_kind {
  CBC_SIGNED,
  CBC_UNSIGNED,
  CBC_BOOL,
  CBC_CHARACTER, /* plain char */
  CBC_FLOAT,
  CBC_COMPLEX,
  CBC_POINTER,
  CBC_STRING, /* a pointer to plain char */
  CBC_CODE,   /* a pointer to a segment or a function */
  CBC_ARRAY,  /* or a vector */
  CBC_STRUCT,
  CBC_UNION
};

struct cbc_type {
  const char *name; /* as C spells it */
  size_t size;
  enum cbc_kind kind;
  unsigned bits;                    /* that hold a scalar's value */
  size_t count;                     /* of elements, members or enumerators */
  const struct cbc_type *element;   /* of an array or a complex number */
  const struct cbc_member *members; /* of a struct or a union, or an enumeration's constants */
  size_t __is_dense;
};

struct cbc_member {
  const char *name; /* null for an anonymous struct or union */
  const struct cbc_type *type;
  size_t offset;
  unsigned shift, width; /* of a bit-field, from the lowest bit at `offset`; otherwise zero */
  int64_t value;         /* of an enumerator */
};

struct cbc_argument {
  const char *name; /* of the target's parameter, or "" */
  const struct cbc_type *type;
  void *value; /* lies in the jump, and may be changed */
};

/* The compiler lays out these four. */
struct __cbc_slot {
  const char *__name;
  const struct cbc_type *__type;
  size_t __offset;
};

struct __cbc_site {
  const char *__from, *__to, *__file;
  unsigned __line, __is_dense;
  size_t __size, __alignment, __count;
  const struct __cbc_slot *__slots;
};

/* A file with a meta segment, -ftrace or cbc_pending has one for each of its segments. The linker joins them. */
struct __cbc_segment {
  __code (*__address)();
  const char *__names; /* its own and then each parameter's, with a zero after each */
  unsigned __parameters;
  unsigned __is_unwatched; /* it has gotos, none goes to a meta segment, and it is not no_meta */
};

extern const struct __cbc_segment __start_cbc_segments[] __attribute__((__weak__, __visibility__("hidden")));
extern const struct __cbc_segment __stop_cbc_segments[] __attribute__((__weak__, __visibility__("hidden")));

/* The arguments follow it, so assignment does not copy a jump. */
struct cbc_jump {
  __code (*__resume)(struct cbc_jump *, void (*)(struct cbc_jump *));
  __code (*__target)();
  const struct __cbc_site *__site;
};

/* The jump that `goto call;` would take. It lasts until the function or segment is left. */
#define cbc_pending(...) ((struct cbc_jump *)__builtin_cbc_pending(__VA_ARGS__))
/* The type of an expression, which is not evaluated. */
#define cbc_type_of(...) ((const struct cbc_type *)__builtin_cbc_type_of(__VA_ARGS__))
/* In a segment, a `void *` that belongs to the running chain. It starts as null. */
#define cbc_chain_data (*(void **)__builtin_cbc_chain_data())

/* A copy on the heap, or null if there is no memory. */
struct cbc_jump *cbc_jump_copy(const struct cbc_jump *jump);
void cbc_jump_free(struct cbc_jump *copy);

/* Both go by the target and the bits of the arguments, padding aside, and not by where the goto is. */
int cbc_jump_equal(const struct cbc_jump *left, const struct cbc_jump *right);
uint64_t cbc_jump_hash(const struct cbc_jump *jump);

/* Each writes as `snprintf` does: `target(name=value, ...)`, or one value. */
size_t cbc_jump_format(char *buffer, size_t size, const struct cbc_jump *jump);
size_t cbc_value_format(char *buffer, size_t size, const struct cbc_type *type, const void *value);

static __inline__ const struct __cbc_segment *
__cbc_scan_segments(const struct __cbc_segment *entry, const struct __cbc_segment *end, __code (*address)()) {
  while (entry != end && entry->__address != address) entry++;
  return entry == end ? 0 : entry;
}

/* The runtime also looks in shared libraries and among symbols. */
#if __STDC_HOSTED__
const struct __cbc_segment *__cbc_find_segment(__code (*address)());
const char *__cbc_symbol_name(__code (*address)());
#else
#define __cbc_find_segment(address) __cbc_scan_segments(__start_cbc_segments, __stop_cbc_segments, address)
#define __cbc_symbol_name(address) "?"
#endif

/* "?" if the program holds no name for it. */
static __inline__ const char *cbc_segment_name(__code (*segment)()) {
  const struct __cbc_segment *entry = __cbc_find_segment(segment);
  return entry ? entry->__names : __cbc_symbol_name(segment);
}

static __inline__ const char *__cbc_parameter_name(__code (*segment)(), size_t index) {
  const struct __cbc_segment *entry = __cbc_find_segment(segment);
  const char *name = entry && index < entry->__parameters ? entry->__names : 0;
  size_t zeros = 0;
  while (name && zeros <= index) zeros += !*name++;
  return name ? name : "";
}

static __inline__ __code cbc_resume(struct cbc_jump *jump) { goto jump->__resume(jump, 0); }
static __inline__ __code cbc_resume_and_free(struct cbc_jump *copy) { goto copy->__resume(copy, cbc_jump_free); }

static __inline__ const char *cbc_jump_from(const struct cbc_jump *jump) { return jump->__site->__from; }
static __inline__ const char *cbc_jump_file(const struct cbc_jump *jump) { return jump->__site->__file; }
static __inline__ int cbc_jump_line(const struct cbc_jump *jump) { return (int)jump->__site->__line; }
static __inline__ __code (*cbc_jump_target(const struct cbc_jump *jump))() { return jump->__target; }
static __inline__ size_t cbc_jump_count(const struct cbc_jump *jump) { return jump->__site->__count; }
static __inline__ size_t cbc_jump_size(const struct cbc_jump *jump) { return jump->__site->__size; }
static __inline__ size_t cbc_jump_alignment(const struct cbc_jump *jump) { return jump->__site->__alignment; }

static __inline__ const char *cbc_jump_to(const struct cbc_jump *jump) {
  return jump->__site->__to ? jump->__site->__to : cbc_segment_name(jump->__target);
}

/* Every member is null if there is no such argument. */
static __inline__ struct cbc_argument cbc_jump_argument(const struct cbc_jump *jump, size_t index) {
  struct cbc_argument argument = {0, 0, 0};
  if (index < jump->__site->__count) {
    const struct __cbc_slot *slot = &jump->__site->__slots[index];
    argument.name = slot->__name ? slot->__name : __cbc_parameter_name(jump->__target, index);
    argument.type = slot->__type;
    argument.value = (char *)jump + slot->__offset;
  }
  return argument;
}

/* `buffer` has at least the jump's size and its alignment. */
static __inline__ struct cbc_jump *cbc_jump_copy_to(void *buffer, const struct cbc_jump *jump) {
  return (struct cbc_jump *)__builtin_memmove(buffer, jump, jump->__site->__size);
}

#endif
