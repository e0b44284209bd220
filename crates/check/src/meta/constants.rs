//! Makes the constant objects that `<cbc/meta.h>` reads, each a row of words.

use cbcc_source::{Span, Symbol};
use cbcc_types::{Length, Type};

use crate::checker::Checker;
use crate::typed::{Anchor, GlobalId, Image, Relocation};

#[derive(Clone, Copy)]
pub(super) enum Word {
    Number(u64),
    Halves(u32, u32),
    Address(GlobalId),
}

pub(super) const NULL: Word = Word::Number(0);

impl Checker<'_> {
    pub(super) fn object_of_words(&mut self, words: &[Word]) -> GlobalId {
        let mut image = Image { size: 8 * words.len() as u64, ..Image::default() };
        for &word in words {
            let number = match word {
                Word::Number(number) => number,
                Word::Halves(first, second) => u64::from(first) | u64::from(second) << 32,
                Word::Address(global) => {
                    let address = Relocation::Address { base: Anchor::Global(global), offset: 0 };
                    image.relocations.insert(image.bytes.len() as u64, address);
                    0
                }
            };
            image.bytes.extend(number.to_le_bytes());
        }
        let ty = self.program.types.array(Type::SIZE, Length::Fixed(words.len() as u64));
        self.literal_object(ty, image, true, Span::NOWHERE)
    }

    pub(super) fn list_word(&mut self, words: &[Word]) -> Word {
        if words.is_empty() { NULL } else { Word::Address(self.object_of_words(words)) }
    }

    pub(super) fn text_word(&mut self, text: &[u8]) -> Word {
        if let Some(&known) = self.metas.texts.get(text) {
            return Word::Address(known);
        }
        let size = text.len() as u64 + 1;
        let ty = self.program.types.array(Type::CHAR, Length::Fixed(size));
        let image = Image { size, bytes: text.to_vec(), ..Image::default() };
        let object = self.literal_object(ty, image, true, Span::NOWHERE);
        self.metas.texts.insert(text.to_vec(), object);
        Word::Address(object)
    }

    pub(super) fn name_word(&mut self, name: Option<Symbol>) -> Word {
        name.map(|name| self.names.bytes(name).to_vec()).map_or(NULL, |text| self.text_word(&text))
    }
}
