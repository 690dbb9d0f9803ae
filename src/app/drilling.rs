//! Starting a drill, with the player's progress from disk.

use super::App;
use super::open_game::OpenGame;
use crate::drill::{Cards, Deck, Drill, Repertoire};
use crate::rules::Playable;
use crate::rules::options::Rules;
use crate::storage::drills;
use crate::text::{local_day, sentence};

impl App {
    /// Opens a drill of `repertoire`, whose games have these `rules`, at its most pressing line.
    pub fn drill<G: Playable>(
        &mut self,
        repertoire: Repertoire<G>,
        rules: Rules,
    ) -> anyhow::Result<OpenGame<G>> {
        let drill = Drill::new(repertoire, self.deck(rules))?;
        let mut game = self.start(drill.session());
        game.drill = Some(drill);
        Ok(game)
    }

    /// The player's cards for games under `rules`, which are stored if this run keeps progress.
    pub fn deck(&mut self, rules: Rules) -> Deck {
        let mut deck = Deck { cards: Cards::new(), today: local_day(), persist: None };
        let Some(folder) = self.progress_folder.clone() else { return deck };
        match drills::read(&folder, rules) {
            Ok(cards) => {
                deck.cards = cards;
                deck.persist =
                    Some(Box::new(move |name, card| drills::keep(&folder, rules, name, card)));
            }
            Err(error) => {
                self.warnings.push(sentence(&format!("{error:#}. This drill is not kept")))
            }
        }
        deck
    }
}
