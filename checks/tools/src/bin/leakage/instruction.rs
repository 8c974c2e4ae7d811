//! What the models need to know of an instruction, taken from its disassembly.

use crate::emulator::{LR, SP};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Shift {
    #[default]
    None,
    Left(u32),
    Right(u32),
    Signed(u32),
    Rotate(u32),
    /// The amount is an operand, so the shifter's output is the instruction's result.
    ByRegister,
}

impl Shift {
    fn parse(name: &str, amount: &str) -> Option<Self> {
        let amount = amount.strip_prefix('#')?;
        let amount = match amount.strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16),
            None => amount.parse(),
        };
        let kind = match name.get(..3)? {
            "lsl" => Self::Left,
            "lsr" => Self::Right,
            "asr" => Self::Signed,
            "ror" => Self::Rotate,
            _ => return None,
        };
        Some(kind(amount.ok()?))
    }

    pub(crate) fn apply(self, value: u32) -> Option<u32> {
        Some(match self {
            Self::None => value,
            Self::Left(by) => value << by,
            Self::Right(by) => value.checked_shr(by).unwrap_or(0),
            Self::Signed(by) => (value as i32 >> by.min(31)) as u32,
            Self::Rotate(by) => value.rotate_right(by),
            Self::ByRegister => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Instruction {
    /// A bit for each register that it may write, apart from sp and pc.
    pub(crate) writes: u16,
    /// The registers that it puts on the two operand buses. An address or a constant is taken to
    /// leave a bus as it was, which keeps more pairs of secrets next to each other.
    pub(crate) a: Option<u8>,
    pub(crate) b: Option<u8>,
    pub(crate) shift: Shift,
    /// Whether what it writes comes from the arithmetic unit, and not from memory.
    pub(crate) computes: bool,
}

fn register(word: &str) -> Option<u8> {
    match word {
        "lr" => Some(LR),
        _ => word.strip_prefix('r')?.parse().ok().filter(|&n| n < SP),
    }
}

impl Instruction {
    /// An instruction that this misjudges is caught when the model's registers go stale.
    pub(crate) fn parse(mnemonic: &str, operands: &str) -> Self {
        let words = operands.split([' ', ',', '[', ']', '{', '}', '!']);
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let registers: Vec<_> = words.iter().filter_map(|word| register(word)).collect();
        let is = |names: &[&str]| names.iter().any(|name| mnemonic.starts_with(name));
        let mask = |registers: &[u8]| registers.iter().fold(0, |mask, n| mask | 1 << n);
        let writing = |writes| Self {
            writes,
            ..Self::default()
        };

        if matches!(mnemonic, "bl" | "blx") {
            return writing(1 << LR);
        }
        if registers.is_empty() || is(&["bx", "cb", "tb", "push"]) {
            return writing(0);
        }
        if is(&["ld", "st", "pop"]) {
            return writing(mask(&registers));
        }
        let results = match words[0] {
            "sp" | "pc" => 0,
            _ if is(&["cmp", "cmn", "tst", "teq"]) => 0,
            _ if is(&["umull", "smull", "umlal", "smlal"]) => 2,
            _ => 1,
        };
        let shift = match words[..] {
            [.., name, amount] => Shift::parse(name, amount).or(Shift::parse(mnemonic, amount)),
            _ => None,
        };
        let is_shift = is(&["lsl", "lsr", "asr", "ror"]);
        let is_unary = is(&["mov", "mvn", "uxt", "sxt", "rev", "rbit", "clz", "adr"])
            || shift.is_some() && is_shift;
        let shift = shift.or(is_shift.then_some(Shift::ByRegister));
        // With two operands, the first is a source as well as the result.
        let reads_result = !is_unary && words.len() == 2 || is(&["bfi", "bfc"]);
        let mut sources = registers[if reads_result { 0 } else { results }..]
            .iter()
            .copied();
        Self {
            writes: mask(&registers[..results]),
            a: if is_unary { None } else { sources.next() },
            b: sources.next(),
            shift: shift.unwrap_or_default(),
            computes: true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_reach_the_right_buses() {
        for (mnemonic, operands, expected) in [
            (
                "and.w",
                "r1, r12, lr, ror #9",
                (2, Some(12), Some(14), Shift::Rotate(9)),
            ),
            ("eors", "r0, r3", (1, Some(0), Some(3), Shift::None)),
            (
                "bic",
                "r0, r3, #0x30303030",
                (1, Some(3), None, Shift::None),
            ),
            (
                "lsrs",
                "r2, r5, #0x10",
                (4, None, Some(5), Shift::Right(16)),
            ),
            ("rors", "r3, r2", (8, Some(3), Some(2), Shift::ByRegister)),
            ("mov", "r1, r8", (2, None, Some(8), Shift::None)),
            ("bfi", "r3, r0, #8, #8", (8, Some(3), Some(0), Shift::None)),
            ("cmp", "r0, r1", (0, Some(0), Some(1), Shift::None)),
            ("pop", "{r4, pc}", (16, None, None, Shift::None)),
        ] {
            let Instruction {
                writes,
                a,
                b,
                shift,
                ..
            } = Instruction::parse(mnemonic, operands);
            assert_eq!((writes, a, b, shift), expected, "{mnemonic} {operands}");
        }
    }
}
