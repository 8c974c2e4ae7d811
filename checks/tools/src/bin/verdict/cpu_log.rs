//! The registers that QEMU prints under `-d cpu`, for Arm, aarch64 and RISC-V.

use anyhow::{Context, Result};

/// The text of one dump.
pub(crate) struct State<'a>(&'a str);

pub(crate) fn states(log: &str) -> impl Iterator<Item = State<'_>> {
    // Every dump begins with the same register as the first.
    let first = log
        .trim_start()
        .split(['=', ' '])
        .next()
        .unwrap_or_default();
    let mut starts: Vec<_> = log.match_indices(first).map(|(at, _)| at).collect();
    starts.retain(|&at| {
        !first.is_empty() && log[..at].chars().last().is_none_or(char::is_whitespace)
    });
    starts.push(log.len());
    (1..starts.len()).map(move |index| State(&log[starts[index - 1]..starts[index]]))
}

impl State<'_> {
    /// `register` is named as llvm-objdump names it. The log has no vector registers, so a
    /// multiplication in one is an error.
    pub(crate) fn get(&self, register: &str) -> Result<u64> {
        let numbered = register.strip_prefix(['r', 'w', 'x']);
        let labels = match (register, numbered.and_then(|n| n.parse::<u8>().ok())) {
            ("pc", _) => vec!["R15=".into(), "PC=".into(), "pc ".into()],
            ("lr", _) => vec!["R14=".into()],
            (_, Some(number)) => vec![format!("R{number:02}="), format!("X{number:02}=")],
            (name, None) => vec![format!("/{name} ")],
        };
        let digits = (labels.iter())
            .find_map(|label: &String| self.0.split_once(label)?.1.split_whitespace().next())
            .with_context(|| format!("QEMU does not log {register}, so it may hold a secret"))?;
        let value = u64::from_str_radix(digits, 16)?;
        Ok(match register.starts_with('w') {
            true => value & 0xffff_ffff,
            false => value,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(log: &str, register: &str) -> Vec<u64> {
        states(log)
            .map(|state| state.get(register).unwrap())
            .collect()
    }

    #[test]
    fn each_architecture_is_read() {
        let arm = "R00=1 R14=e R15=10\nPSR=0\nR00=2 R14=f R15=20\n";
        assert_eq!(
            [values(arm, "pc"), values(arm, "lr")],
            [[0x10, 0x20], [0xe, 0xf]]
        );
        let aarch64 = " PC=40 X01=500000003\n";
        assert_eq!(
            [values(aarch64, "x1"), values(aarch64, "w1")],
            [[0x5_0000_0003], [3]]
        );
        let riscv = " pc   80\n mepc  0\n x9/s1  9 x26/s10  a\n pc   84\n x9/s1  b";
        assert_eq!(
            [values(riscv, "pc"), values(riscv, "s1")],
            [[0x80, 0x84], [9, 0xb]]
        );
    }

    #[test]
    fn a_vector_register_is_an_error() {
        assert!(State(" PC=40 X01=5").get("v1.4s").is_err());
    }
}
