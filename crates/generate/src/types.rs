//! Random C types. Each is one word `T`, with `T make_T(key)` and `int holds_T(T, key)` to make and recognise a value.

use crate::{one_in, pick};
use fastrand::Rng;

const PRELUDE: &str = r#"#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static inline unsigned long mix(unsigned long key, unsigned long part) {
  key = (key * 64 + part + 1) * 0x9e3779b97f4a7c15;
  return key ^ key >> 29;
}
"#;

/// Spellings and widths.
const INTEGERS: [(&str, u32); 11] = [
    ("char", 8),
    ("signed char", 8),
    ("unsigned char", 8),
    ("short", 16),
    ("unsigned short", 16),
    ("int", 32),
    ("unsigned", 32),
    ("long", 64),
    ("unsigned long", 64),
    ("long long", 64),
    ("_Bool", 1),
];

/// Element types, their sizes and their counts.
const VECTORS: [(&str, usize, usize); 6] =
    [("float", 4, 4), ("float", 4, 2), ("double", 8, 2), ("int", 4, 4), ("short", 2, 4), ("char", 1, 16)];

const MOST_LEAVES: usize = 40;

/// A scalar inside a value: `place` reaches it from the object `@`, and `value` makes it from 64 random bits `#`.
#[derive(Clone)]
struct Leaf {
    place: String,
    value: String,
}

impl Leaf {
    fn new(place: &str, spelling: &str) -> Leaf {
        let value = match spelling {
            "_Bool" => "# & 1".to_owned(),
            "_Float16" => "(short)# % 2000".to_owned(),
            "float" | "double" | "long double" | "_Float128" => format!("({spelling})(long)# / 8"),
            "__int128" | "unsigned __int128" => "(unsigned __int128)# << 64 | # * 3".to_owned(),
            _ => format!("({spelling})#"),
        };
        Leaf { place: place.to_owned(), value }
    }

    fn inside(&self, outer: &str) -> Leaf {
        Leaf { place: self.place.replace('@', outer), value: self.value.clone() }
    }
}

#[derive(Clone)]
pub struct Type {
    pub name: String,
    /// Whether the default argument promotions change it.
    pub promotes: bool,
    leaves: Vec<Leaf>,
}

/// The types of one program, and their definitions.
pub struct Types {
    pub source: String,
    scalars: Vec<Type>,
    /// The scalars that real signatures are mostly made of.
    common: Vec<Type>,
}

impl Types {
    pub fn new() -> Types {
        let mut types = Types { source: PRELUDE.to_owned(), scalars: Vec::new(), common: Vec::new() };
        for (spelling, bits) in INTEGERS {
            types.scalar(spelling, "", bits < 32, vec![Leaf::new("@", spelling)]);
        }
        for spelling in ["void *", "float", "double", "long double", "__int128", "unsigned __int128"] {
            types.scalar(spelling, "", spelling == "float", vec![Leaf::new("@", spelling)]);
        }
        for spelling in ["_Float16", "_Float128"] {
            types.scalar(spelling, "", false, vec![Leaf::new("@", spelling)]);
        }
        for part in ["float", "double", "long double"] {
            let leaves = vec![Leaf::new("__real__ @", part), Leaf::new("__imag__ @", part)];
            types.scalar(&format!("{part} _Complex"), "", false, leaves);
        }
        for (element, size, count) in VECTORS {
            let leaves = (0..count).map(|at| Leaf::new(&format!("@[{at}]"), element)).collect();
            types.scalar(element, &format!(" __attribute__((vector_size({})))", size * count), false, leaves);
        }
        types
    }

    fn scalar(&mut self, spelling: &str, attribute: &str, promotes: bool, leaves: Vec<Leaf>) {
        let scalar = Type { name: format!("scalar{}", self.scalars.len()), promotes, leaves };
        put!(self.source, "typedef {spelling} {}{attribute};", scalar.name);
        self.define_helpers(&scalar);
        if attribute.is_empty() && ["char", "int", "long", "void *", "float", "double"].contains(&spelling) {
            self.common.push(scalar.clone());
        }
        self.scalars.push(scalar);
    }

    /// One of `records`, or a scalar.
    pub fn choose(&self, rng: &mut Rng, records: &[Type]) -> Type {
        let choices = match rng.u32(..6) {
            0 | 1 if !records.is_empty() => records,
            2 => &self.scalars,
            _ => &self.common,
        };
        pick(rng, choices).clone()
    }

    /// Defines `count` structs and unions, of which later ones may hold earlier ones.
    pub fn records(&mut self, rng: &mut Rng, prefix: &str, count: usize) -> Vec<Type> {
        let mut records = Vec::new();
        for at in 0..count {
            let record = self.record(rng, format!("{prefix}_record{at}"), &records);
            records.push(record);
        }
        records
    }

    fn record(&mut self, rng: &mut Rng, name: String, earlier: &[Type]) -> Type {
        let is_union = one_in(rng, 5);
        let has_bit_fields = one_in(rng, 4);
        let count = *pick(rng, &[0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5, 8]);
        let mut body = String::new();
        let mut members = Vec::new();
        for at in 0..count {
            members.push(if has_bit_fields && !one_in(rng, 3) {
                bit_field(rng, &format!("m{at}"), &mut body)
            } else {
                self.member(rng, &format!("m{at}"), earlier, &mut body)
            });
        }
        let leaves = if is_union && count > 0 { pick(rng, &members).clone() } else { members.concat() };
        let attribute = match rng.u32(..16) {
            0 | 1 => "__attribute__((packed)) ".to_owned(),
            2 => format!("__attribute__((aligned({}))) ", pick(rng, &[8, 16, 32])),
            _ => String::new(),
        };
        let keyword = if is_union { "union" } else { "struct" };
        let definition = format!("typedef {keyword} {attribute}{{\n{body}}} {name};");
        if one_in(rng, 16) {
            put!(self.source, "#pragma pack(push, {})\n{definition}\n#pragma pack(pop)", pick(rng, &[1, 2, 4]));
        } else {
            put!(self.source, "{definition}");
        }
        let record = Type { name, promotes: false, leaves };
        self.define_helpers(&record);
        record
    }

    fn member(&self, rng: &mut Rng, name: &str, earlier: &[Type], body: &mut String) -> Vec<Leaf> {
        let mut element = self.choose(rng, earlier);
        if element.leaves.len() > MOST_LEAVES {
            element = self.choose(rng, &[]);
        }
        let attribute = match rng.u32(..30) {
            0 => " __attribute__((packed))",
            1 => " __attribute__((aligned(8)))",
            2 => " __attribute__((aligned(16)))",
            _ => "",
        };
        let length = *pick(rng, &[1, 2, 2, 3, 4, 7, 20]);
        let places = if one_in(rng, 5) && length * element.leaves.len() <= MOST_LEAVES {
            put!(body, "  {} {name}[{length}]{attribute};", element.name);
            (0..length).map(|at| format!("@.{name}[{at}]")).collect()
        } else {
            put!(body, "  {} {name}{attribute};", element.name);
            vec![format!("@.{name}")]
        };
        places.iter().flat_map(|place| element.leaves.iter().map(|leaf| leaf.inside(place))).collect()
    }

    fn define_helpers(&mut self, Type { name, leaves, .. }: &Type) {
        let out = &mut self.source;
        put!(out, "static inline {name} make_{name}(unsigned long key) {{\n  {name} v;\n  memset(&v, 0, sizeof v);");
        for (at, leaf) in leaves.iter().enumerate() {
            put!(out, "  {} = {};", leaf.inside("v").place, leaf.value.replace('#', &format!("mix(key, {at})")));
        }
        put!(out, "  return v;\n}}");
        put!(out, "static inline int holds_{name}({name} v, unsigned long key) {{\n  {name} e = make_{name}(key);");
        for leaf in leaves {
            put!(out, "  if ({} != {}) return 0;", leaf.inside("v").place, leaf.inside("e").place);
        }
        put!(out, "  return 1;\n}}");
    }
}

fn bit_field(rng: &mut Rng, name: &str, body: &mut String) -> Vec<Leaf> {
    let &(spelling, bits) = pick(rng, &INTEGERS);
    put!(body, "  {spelling} {name} : {};", rng.u32(1..=bits));
    if one_in(rng, 6) {
        put!(body, "  {spelling} : {};", if rng.bool() { 0 } else { rng.u32(1..=bits) });
    }
    vec![Leaf::new(&format!("@.{name}"), spelling)]
}
