//! `analyze --compare`: the nodes that each way of searching visits, by depth.

use std::io::Write;

use plyboard::{History, Limit, TreeSearch, Weights};
use serde_json::json;

use crate::cli::output::Output;
use crate::lesson::variants::Variant;
use crate::rules::Playable;
use crate::text::grouped;

/// Prints the counts for `game` at each depth up to `deepest`. A way of searching that has passed
/// [`Variant::MOST_COUNTED`] is not tried deeper.
pub fn run<G: Playable>(
    game: &History<G>,
    weights: &Weights<G>,
    deepest: u8,
    as_json: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    let rows = (1..=deepest).scan([Some(0); 3], |counts, depth| {
        for (count, variant) in counts.iter_mut().zip(Variant::ALL) {
            if count.is_some() {
                *count = variant.count(TreeSearch::new(depth), weights, game, &Limit::default());
            }
        }
        counts.iter().any(Option::is_some).then_some((depth, *counts))
    });
    if as_json {
        let rows = Vec::from_iter(rows.map(|(depth, [all, pruned, ordered])| {
            json!({ "depth": depth, "minimax": all, "alpha_beta": pruned, "ordered": ordered })
        }));
        return out.json(&json!({ "position": game.position().to_string(), "compare": rows }));
    }
    let [first, second, third] = Variant::ALL.map(Variant::name);
    writeln!(out, "Nodes visited from {}\n", game.position())?;
    writeln!(out, "depth {first:>12} {second:>12} {third:>14} {:>7}", "saved")?;
    for (depth, counts) in rows {
        let too_many = || format!(">{}", grouped(Variant::MOST_COUNTED));
        let [first, second, third] = counts.map(|count| count.map_or_else(too_many, grouped));
        let saved = counts[0].zip(counts[2]).map_or("-".into(), |(all, fewest)| {
            format!("{:.1}%", 100.0 * (1.0 - fewest as f64 / all as f64))
        });
        writeln!(out, "{depth:>5} {first:>12} {second:>12} {third:>14} {saved:>7}")?;
        out.flush()?;
    }
    Ok(())
}
