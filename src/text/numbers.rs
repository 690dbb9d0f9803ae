//! Reading numbers, and writing counts.

use std::str::FromStr;

use anyhow::anyhow;
use indicatif::HumanCount;

use super::safe::clipped;

/// The most characters of a bad number that an error quotes.
const MOST_QUOTED: usize = 32;

/// Reads `text` as a number of the unsigned integer type `T`. An error quotes the text.
pub fn number<T: FromStr>(text: &str) -> anyhow::Result<T> {
    text.parse().map_err(|_| {
        let quoted = clipped(text, MOST_QUOTED);
        anyhow!("\"{quoted}\" is not a whole number, or is negative or too large")
    })
}

/// `number` with commas between its thousands.
pub fn with_commas(number: u64) -> String {
    HumanCount(number).to_string()
}

/// A count with its noun: `1 ply`, `3 plies`, `2 beans`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    if count == 1 {
        format!("1 {noun}")
    } else {
        format!("{} {}", with_commas(count), plural(noun))
    }
}

/// The plural of `noun`, for the nouns that the program counts.
fn plural(noun: &str) -> String {
    match noun {
        "ply" => "plies".into(),
        "loss" => "losses".into(),
        _ => format!("{noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_number_is_quoted_with_what_may_be_wrong() {
        assert_eq!(number::<u8>("12").unwrap(), 12);
        for text in ["six", "1.5", "-1", "256"] {
            let expected = format!("\"{text}\" is not a whole number, or is negative or too large");
            assert_eq!(number::<u8>(text).unwrap_err().to_string(), expected);
        }
    }

    #[test]
    fn counts_read_naturally() {
        assert_eq!(counted(0, "loss"), "0 losses");
        assert_eq!(counted(1, "ply"), "1 ply");
        assert_eq!(counted(999, "ply"), "999 plies");
        assert_eq!(counted(1_002_003, "node"), "1,002,003 nodes");
    }
}
