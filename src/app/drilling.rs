//! Starting a drill, with the player's progress from disk.

use anyhow::Context;

use super::App;
use super::open_game::AnyOpenGame;
use super::overrides::read_side;
use crate::drill::{Cards, Drill, Repertoire, Schedule};
use crate::pdn::find::Selection;
use crate::rules::Playable;
use crate::rules::any::{each_game, if_same_game, map_game};
use crate::rules::options::Rules;
use crate::storage::drills;
use crate::text::{counted, local_day, sentence};

impl App {
    /// Opens a drill of `games` for the side with this name. A file may mix games and a drill cannot, so
    /// it takes those under the same rules as the first. It adds a warning about whatever it leaves out.
    pub fn drill(&mut self, games: &Selection, side: &str) -> anyhow::Result<AnyOpenGame> {
        let first = games.hits().find_map(|hit| hit.game.session);
        let first = first.with_context(|| format!("{} has no such game to drill", games.name))?;
        let rules = each_game!(&first, session => session.position().game_rules());
        let mut repertoire =
            map_game!(first, session => Repertoire::new(read_side(side, session.position())?));
        let mut others = 0_usize;
        for hit in games.hits() {
            self.warnings
                .extend(hit.game.error.map(|error| format!("{}: {error}", hit.collection.name)));
            let Some(any) = hit.game.session else { continue };
            if each_game!(&any, session => session.position().game_rules()) != rules {
                others += 1;
                continue;
            }
            if_same_game!(&mut repertoire, any, (repertoire, session) => {
                repertoire.add(session.record().clone())?;
            });
        }
        if others > 0 {
            let others = counted(others, "game");
            self.warnings.push(format!(
                "The drill is of {rules}, and leaves out {others} under other rules."
            ));
        }
        Ok(map_game!(repertoire, repertoire => {
         let drill = Drill::new(repertoire, self.schedule(rules))?;
         let mut game = self.start(drill.session());
         game.drill = Some(drill);
         game
        }))
    }

    /// The player's cards for games under `rules`, which are stored if this run keeps progress.
    fn schedule(&mut self, rules: Rules) -> Schedule {
        let mut schedule = Schedule { cards: Cards::new(), today: local_day(), persist: None };
        let Some(folder) = self.progress_folder.clone() else { return schedule };
        match drills::read(&folder, rules) {
            Ok(cards) => {
                schedule.cards = cards;
                schedule.persist =
                    Some(Box::new(move |name, card| drills::keep(&folder, rules, name, card)));
            }
            Err(error) => {
                self.warnings.push(sentence(&format!("{error:#}. This drill is not kept")))
            }
        }
        schedule
    }
}
