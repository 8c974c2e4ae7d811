//! The text that the checks exchange: a row on each line, with spaces between the fields.

use anyhow::{Context, Result, anyhow};

/// The fields of each line that is neither blank nor a comment.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
        .map(|line| line.split_whitespace().collect())
}

/// The same, where every row must have `N` fields.
pub(crate) fn fixed_rows<const N: usize>(text: &str) -> Result<Vec<[&str; N]>> {
    rows(text)
        .map(|row| (row.try_into()).map_err(|row| anyhow!("expected {N} fields in {row:?}")))
        .collect()
}

pub(crate) fn number(field: &str) -> Result<u64> {
    (field.parse()).with_context(|| format!("'{field}' is not a number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_skipped_but_short_rows_are_not() {
        assert_eq!(fixed_rows("# c\n\na  b\n").unwrap(), [["a", "b"]]);
        assert!(fixed_rows::<2>("a b\nc\n").is_err());
    }
}
