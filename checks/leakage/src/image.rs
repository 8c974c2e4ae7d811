//! The linked firmware: its flash, and its disassembly by `llvm-objdump -d --no-show-raw-insn`.

use crate::instruction::Instruction;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Image {
    pub flash: Vec<u8>,
    /// By half of the address.
    pub instructions: Vec<Instruction>,
    text: BTreeMap<u32, String>,
    symbols: BTreeMap<u32, String>,
}

impl Image {
    pub fn new(flash: Vec<u8>, listing: &str) -> Self {
        let mut instructions = vec![Instruction::default(); flash.len() / 2];
        let (mut text, mut symbols) = (BTreeMap::new(), BTreeMap::new());
        for line in listing.lines() {
            let Some((address, rest)) = line.trim().split_once([':', ' ']) else {
                continue;
            };
            let Ok(address) = u32::from_str_radix(address, 16) else {
                continue;
            };
            if let Some(name) = rest.strip_suffix(">:") {
                symbols.insert(address, name[1..].to_owned());
            } else {
                let rest = rest.split(['@', '<']).next().unwrap_or(rest).trim();
                let (mnemonic, operands) = rest.split_once('\t').unwrap_or((rest, ""));
                instructions[address as usize / 2] = Instruction::parse(mnemonic, operands);
                text.insert(address, format!("{mnemonic} {operands}"));
            }
        }
        Self {
            flash,
            instructions,
            text,
            symbols,
        }
    }

    /// The address of the symbol that ends with `name`. The library's have a prefix that varies.
    pub fn symbol(&self, name: &str) -> Result<u32> {
        let found = self.symbols.iter().find(|(_, each)| each.ends_with(name));
        Ok(*found.with_context(|| format!("the image has no {name}"))?.0)
    }

    pub fn describe(&self, address: u32) -> String {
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
    pub fn with_misordered_gate(&self) -> Result<Self> {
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
