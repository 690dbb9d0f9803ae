//! The problems of a file, to practise one after another.

use plyboard::{History, Verdict};

use super::problem::Problem;
use super::progress::Attempt;
use super::series::Series;
use crate::analysis::analyst::Analyst;
use crate::analysis::value::{Value, cost};
use crate::game::contest::Standing;
use crate::game::record::{NodeId, Record};
use crate::rules::Playable;
use crate::text::clipped;

impl<G: Playable> Problem<G> {
    /// The problem that game `number` of a file sets, if it begins with a set-up that leaves
    /// something to play.
    pub fn of(record: &Record<G>, number: usize) -> Option<Self> {
        let (start, event) =
            (record.start(), record.tag("Event").filter(|title| !title.is_empty()));
        let title = event.map_or(format!("Problem {number}"), |title| clipped(title, 60));
        (*start != start.fresh() && start.outcome().is_none()).then(|| Problem {
            number,
            kind: None,
            proof: None,
            rating: None,
            task: format!("{title}: {} to play. Find the best moves.", start.mover()),
            solution: record.history_to(record.line_end(NodeId::START)),
        })
    }
}

/// The problems of a file that are still to come.
pub struct Book<G: Playable>(pub std::vec::IntoIter<Problem<G>>);

impl<G: Playable> Series<G> for Book<G> {
    /// The file's next.
    fn next(&mut self) -> anyhow::Result<Problem<G>> {
        self.0.next().ok_or(anyhow::anyhow!("that is the last problem of the file"))
    }

    /// Nothing is kept.
    fn record(&mut self, _: &Problem<G>, _: Attempt) -> anyhow::Result<()> {
        Ok(())
    }

    /// There is none.
    fn standing(&self) -> Option<Standing> {
        None
    }
}

/// What is wrong with `mv` at the end of `game`, if that is proved or clear. A book may have more
/// than one solution, or a mistake, so the move is judged on its own and not against the file's.
pub fn refute<G: Playable>(
    analyst: &mut Analyst<G>,
    game: &History<G>,
    mv: G::Move,
) -> Option<String> {
    let advice = analyst.advise(game);
    let (best, played) = (advice.first()?.1, advice.iter().find(|(other, _)| *other == mv)?.1);
    played.fault::<G>(best)?;
    if let (Value::Exact(_), Value::Exact(played)) = (best, played) {
        let result = if played.verdict() == Verdict::Draw { "only draws" } else { "loses" };
        return Some(format!("is wrong, by proof: it {result}"));
    }
    let margin = G::lead(cost::<G>(played.points::<G>(), best.points::<G>()));
    let (margin, unit) = (margin.trim_start_matches('+'), G::UNIT);
    Some(format!(
        "looks wrong, by a clear margin but without proof: another move is at least {margin} {unit} better"
    ))
}
