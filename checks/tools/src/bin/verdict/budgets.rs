//! Holds a firmware build's figures against `checks/firmware-budgets.txt`.

use crate::Faults;
use crate::figures::Figures;
use crate::table::{number, rows};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;

struct Budget<'a> {
    build: &'a str,
    figure: String,
    limit: u64,
}

fn parse(text: &str) -> Result<Vec<Budget<'_>>> {
    let budget = |row: Vec<_>| {
        let (build, member, quantity, limit, ceiling) = match row[..] {
            [build, member, quantity, limit] => (build, member, quantity, limit, limit),
            [build, member, quantity, limit, ceiling] => (build, member, quantity, limit, ceiling),
            _ => bail!("a garbled budget: {row:?}"),
        };
        let (figure, limit) = (format!("{member} {quantity}"), number(limit)?);
        ensure!(limit <= number(ceiling)?, "{row:?} is above its ceiling");
        Ok(Budget {
            build,
            figure,
            limit,
        })
    };
    rows(text).map(budget).collect()
}

pub(crate) fn list(budgets: &str) -> Result<()> {
    let builds: BTreeSet<_> = parse(budgets)?.iter().map(|each| each.build).collect();
    builds.iter().for_each(|build| println!("{build}"));
    Ok(())
}

pub(crate) fn judge(budgets: &str, build: &str, figures: &Figures) -> Result<Faults> {
    let mut budgets = parse(budgets)?;
    budgets.retain(|budget| budget.build == build);
    ensure!(!budgets.is_empty(), "{build} has no budget: {figures:#?}");
    let mut faults = Faults::new();
    for Budget { figure, limit, .. } in budgets {
        let Some(&value) = figures.get(&figure) else {
            bail!("{build} {figure} was not measured");
        };
        println!("{build:25} {figure:20} {value:8} of {limit:8}");
        if value > limit {
            faults.push(format!("{build} {figure} is {value}, over {limit}"));
        }
    }
    Ok(faults)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults(budgets: &str) -> Result<usize> {
        let figures = Figures::from([("N stack".into(), 400)]);
        judge(budgets, "m3:O3", &figures).map(|faults| faults.len())
    }

    #[test]
    fn a_figure_may_reach_its_own_budget_but_not_pass_it() {
        assert_eq!(faults("m3:O3 N stack 400 400\nm3:Os N stack 1").unwrap(), 0);
        assert_eq!(faults("m3:O3 N stack 399").unwrap(), 1);
    }

    #[test]
    fn a_budget_cannot_pass_its_ceiling_or_go_unmeasured() {
        assert!(faults("m3:O3 N stack 401 400").is_err());
        assert!(faults("m3:O3 M stack 400").is_err());
        assert!(faults("m3:Os N stack 400").is_err());
    }
}
