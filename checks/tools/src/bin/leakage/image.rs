//! The linked firmware: its flash, and its disassembly by `llvm-objdump -d --no-show-raw-insn`.

use crate::instruction::Instruction;
use anyhow::{Context, Result, ensure};
use skinny_romulus_tools::listing;
use std::collections::BTreeMap;

#[derive(Clone)]
pub(crate) struct Image {
    pub(crate) flash: Vec<u8>,
    /// By half of the address.
    pub(crate) instructions: Vec<Instruction>,
    text: BTreeMap<u32, String>,
    symbols: BTreeMap<u32, String>,
}

impl Image {
    pub(crate) fn new(flash: Vec<u8>, listing: &str) -> Self {
        let mut instructions = vec![Instruction::default(); flash.len() / 2];
        let (mut text, mut symbols) = (BTreeMap::new(), BTreeMap::new());
        let mut function = "";
        for each in listing::instructions(listing) {
            let (address, mnemonic) = (each.address as u32, each.mnemonic);
            if each.function != function {
                function = each.function;
                symbols.insert(address, function.to_owned());
            }
            // A branch also names its target, and that name could pass for a register.
            let operands = each.operands.split(" <").next().unwrap_or_default();
            instructions[address as usize / 2] = Instruction::parse(mnemonic, operands);
            text.insert(address, format!("{mnemonic} {operands}"));
        }
        Self {
            flash,
            instructions,
            text,
            symbols,
        }
    }

    /// The address of the symbol that ends with `name`. The library's have a prefix that varies.
    pub(crate) fn symbol(&self, name: &str) -> Result<u32> {
        let found = self.symbols.iter().find(|(_, each)| each.ends_with(name));
        Ok(*found.with_context(|| format!("the image has no {name}"))?.0)
    }

    pub(crate) fn describe(&self, address: u32) -> String {
        let symbol = self.symbols.range(..=address).next_back();
        let symbol = symbol.map_or("", |(_, name)| name);
        format!("{address:#x} in {symbol}: {}", self.text[&address])
    }

    /// This image with one half of one gate reordered, so that it computes the same but one
    /// product replaces the other in a register:
    ///
    /// ```text
    /// t = u & v0;  t ^= z;  z = u & v1;  z ^= t    becomes
    /// t = u & v0;  z ^= t;  t = u & v1;  z ^= t
    /// ```
    pub(crate) fn with_misordered_gate(&self) -> Result<Self> {
        let code: Vec<_> = self.text.range(self.symbol("masked_encrypt")?..).collect();
        let is_gate = |lines: &&[(&u32, &String)]| {
            let mut pairs = lines.iter().zip(["bic", "eor", "and", "eor"]);
            pairs.all(|((_, text), mnemonic)| text.starts_with(mnemonic))
        };
        let gate = code.windows(4).find(is_gate).context("found no gate")?;
        let [first, second, third, fourth] = [0, 1, 2, 3].map(|n| *gate[n].0 as usize);
        let t = self.instructions[first / 2].writes;
        ensure!(
            self.instructions[second / 2].writes == t,
            "the gate has changed"
        );

        let mut image = self.clone();
        image
            .flash
            .copy_within(fourth..fourth + (third - second), second);
        image.instructions[second / 2] = self.instructions[fourth / 2];
        // The low half of a 32-bit instruction's last byte names its result.
        image.flash[third + 3] = self.flash[third + 3] & 0xf0 | t.trailing_zeros() as u8;
        image.instructions[third / 2].writes = t;
        Ok(image)
    }
}
