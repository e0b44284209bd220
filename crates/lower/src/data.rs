//! Objects that are not in a frame.

use cbcc_check::typed::{Anchor, Definition, GlobalId, Image, Relocation};
use cbcc_ir::{self as ir, Align, Item, Linkage, Piece};
use cbcc_source::Symbol;

use crate::representation::object_align;
use crate::unit::Unit;

/// A run of zeros at least this long is left as a gap.
const LONG_ZERO_RUN: usize = 64;

impl Unit<'_> {
    pub fn data(&mut self, id: GlobalId) -> ir::Data {
        let global = &self.program[id];
        let mut data = ir::Data {
            size: self.types.size(global.ty),
            align: Align::new(global.align.max(1)),
            is_constant: false,
            thread_local: global.thread_local,
            contents: None,
            debug: None,
        };
        match &global.definition {
            Definition::Object { image, is_constant } if !self.options.only_segments => {
                (data.size, data.is_constant) = (data.size.max(image.size), *is_constant);
                data.contents = Some(self.contents(image));
                if global.name != Symbol::EMPTY && global.linkage != Linkage::Anonymous {
                    data.debug = self.describe_static(global);
                    // The objects of a named section are often read as one array, which padding would break.
                    if global.section.is_none() {
                        data.align = object_align(self.types, global.ty, global.align);
                    }
                }
            }
            _ => {
                let element = self.types.innermost(global.ty);
                data.is_constant = element.is_const() && !element.is_volatile() && !element.is_atomic();
            }
        }
        data
    }

    /// A constant with no name that holds `bytes`.
    pub fn constant_data(&mut self, bytes: &[u8], align: Align) -> ir::GlobalId {
        let mut pieces = Vec::new();
        push_bytes(&mut pieces, bytes, 0);
        let (size, contents) = (bytes.len() as u64, Some(pieces));
        let data = ir::Data { size, align, is_constant: true, thread_local: None, contents, debug: None };
        let id = self.reserve();
        self.generate(id, ir::Global::new(".constant".into(), Linkage::Anonymous, Item::Data(Box::new(data))));
        id
    }

    fn contents(&mut self, image: &Image) -> Vec<(u64, Piece)> {
        let between = |start: u64, end: u64| {
            image.bytes.get(start as usize..image.bytes.len().min(end as usize)).unwrap_or_default()
        };
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (&at, &relocation) in &image.relocations {
            push_bytes(&mut pieces, between(done, at), done);
            let (piece, size) = match relocation {
                Relocation::Address { base, offset } => (Piece::Address { base: self.anchor(base), offset }, 8),
                Relocation::Distance { left, right, offset, size } => {
                    (Piece::Distance { left: self.anchor(left), right: self.anchor(right), offset, size }, size)
                }
            };
            pieces.push((at, piece));
            done = at + u64::from(size);
        }
        push_bytes(&mut pieces, between(done, u64::MAX), done);
        pieces
    }

    fn anchor(&mut self, anchor: Anchor) -> ir::Anchor {
        match anchor {
            Anchor::Global(global) => ir::Anchor::Global(self.refer(global)),
            Anchor::Label(label) => {
                let function = self.program[label].function;
                let body = self.refer_to_body(function);
                self.lower_global(function);
                self.label_blocks.get(&label).map_or(ir::Anchor::Global(body), |&block| ir::Anchor::Label(body, block))
            }
        }
    }
}

fn push_bytes(pieces: &mut Vec<(u64, Piece)>, bytes: &[u8], offset: u64) {
    let mut push = |start: usize, end: usize| {
        if bytes[start..end].iter().any(|&byte| byte != 0) {
            pieces.push((offset + start as u64, Piece::Bytes(bytes[start..end].to_vec())));
        }
    };
    let mut start = 0;
    for (index, chunk) in bytes.chunks_exact(LONG_ZERO_RUN).enumerate() {
        if chunk == [0; LONG_ZERO_RUN] {
            push(start, index * LONG_ZERO_RUN);
            start = (index + 1) * LONG_ZERO_RUN;
        }
    }
    push(start, bytes.len());
}
