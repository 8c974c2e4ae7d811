//! The output of `llvm-objdump -d --no-show-raw-insn`.

/// One line of code.
pub struct Instruction<'a> {
    /// The nearest symbol at or before it.
    pub function: &'a str,
    /// Where it was linked.
    pub address: u64,
    /// With any suffix, as in `and.w`.
    pub mnemonic: &'a str,
    /// Without the comment that may follow them.
    pub operands: &'a str,
}

/// Every instruction, in the order of the listing.
pub fn instructions(listing: &str) -> impl Iterator<Item = Instruction<'_>> {
    let mut function = "";
    listing.lines().filter_map(move |line| {
        if let Some(heading) = line.strip_suffix(">:") {
            function = heading.split_once('<')?.1;
            return None;
        }
        let (address, text) = line.split_once(':')?;
        let text = text.split("//").next()?.split(" @ ").next()?.trim();
        let (mnemonic, operands) = text.split_once('\t').unwrap_or((text, ""));
        Some(Instruction {
            function,
            address: u64::from_str_radix(address.trim(), 16).ok()?,
            mnemonic,
            operands: operands.trim(),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instruction_knows_its_function() {
        let listing =
            "a.out:\tfile format elf\n\n0010 <f>:\n  1a:   \tmov\tw0, #1  // =1\n  1e:  \tret";
        let found: Vec<_> = instructions(listing)
            .map(|each| (each.function, each.address, each.mnemonic, each.operands))
            .collect();
        assert_eq!(
            found,
            [("f", 0x1a, "mov", "w0, #1"), ("f", 0x1e, "ret", "")]
        );
    }
}
