//! The numbers of some games, such as `3,5-9`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, ensure};

use crate::text::is_dash;

/// The numbers of some games, as runs of numbers in order that do not overlap.
#[derive(Clone, Debug)]
pub struct Numbers(Vec<RangeInclusive<usize>>);

impl Numbers {
    /// The numbers that are in any of the `runs`.
    ///
    /// Sorting puts runs that overlap side by side, where they are joined: O(n log n) time and O(n) space.
    pub fn of(runs: impl IntoIterator<Item = RangeInclusive<usize>>) -> Numbers {
        let mut runs: Vec<RangeInclusive<usize>> = runs.into_iter().collect();
        runs.sort_by_key(|run| *run.start());
        let mut joined: Vec<RangeInclusive<usize>> = Vec::new();
        for run in runs {
            match joined.last_mut() {
                Some(last) if run.start() <= last.end() => {
                    *last = *last.start()..=*last.end().max(run.end());
                }
                _ => joined.push(run),
            }
        }
        Numbers(joined)
    }

    /// Whether `number` is among these.
    ///
    /// The runs are in order, so a binary search finds the one to ask: O(log n) time and O(1) space.
    pub fn contains(&self, number: usize) -> bool {
        let index = self.0.partition_point(|run| *run.end() < number);
        self.0.get(index).is_some_and(|run| run.contains(&number))
    }

    /// The highest of these numbers, or 0 if there is none.
    pub fn highest(&self) -> usize {
        self.0.last().map_or(0, |run| *run.end())
    }
}

impl FromStr for Numbers {
    type Err = anyhow::Error;

    /// Reads numbers and runs of numbers with commas between them, such as `3,5-9`.
    fn from_str(text: &str) -> anyhow::Result<Numbers> {
        const ADVICE: &str = "give games' numbers from 1, as in 3 or 3,5-9";
        let mut runs = Vec::new();
        for part in text.split(',') {
            let (first, last) = part.split_once(is_dash).unwrap_or((part, part));
            let first: usize = first.trim().parse().ok().context(ADVICE)?;
            let last: usize = last.trim().parse().ok().context(ADVICE)?;
            ensure!(1 <= first && first <= last, ADVICE);
            runs.push(first..=last);
        }
        Ok(Numbers::of(runs))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_may_overlap_and_come_in_any_order() {
        let numbers: Numbers = "12, 5-9,3,6–7".parse().unwrap();
        let contained: Vec<usize> = (0..20).filter(|&number| numbers.contains(number)).collect();
        assert_eq!(contained, [3, 5, 6, 7, 8, 9, 12]);
        assert_eq!(numbers.highest(), 12);
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "0", "9-5", "3,", "-3", "3-", "1-2-3", "x", "99999999999999999999999"] {
            assert!(text.parse::<Numbers>().is_err(), "{text}");
        }
    }
}
