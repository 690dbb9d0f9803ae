//! The flags that overrule the settings of a saved or an opened game.

use plyboard::{Level, Side};

use super::usage::Usage;
use crate::game::session::Session;
use crate::game::settings::{Opponent, Pairing, Seating, Settings};
use crate::rules::Playable;
use crate::text::clipped;

/// The most characters of an unknown side's name that an error quotes.
const LONGEST_QUOTED: usize = 32;

/// The settings that were given as flags. They overrule those of a saved game.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub level: Option<Pairing>,
    /// `first`, `second`, or a side's name.
    pub side: Option<String>,
    pub seating: Option<Seating>,
    pub seed: Option<u64>,
    /// Changes to the weights, as text.
    pub weights: Option<String>,
    pub has_bot: bool,
}

impl Overrides {
    /// Changes who plays in `session`, or says which flag does not fit its game.
    pub fn apply<G: Playable>(&self, session: &mut Session<G>) -> Result<(), Usage> {
        let changes_players = self.level.is_some()
            || self.side.is_some()
            || self.seating.is_some()
            || self.weights.is_some()
            || self.has_bot;
        if changes_players
            && session.is_friends_game_on()
            && session.facts().origin.is_players_own()
        {
            return Err(Usage(
                "this game is against a friend, so no flag may change who plays it".into(),
            ));
        }
        let settings = self.settings(session)?;
        let opponent = self.opponent(session, settings.level)?;
        session.seat(settings, opponent);
        Ok(())
    }

    /// The settings of `session`, with those that were given as flags put in their place.
    fn settings<G: Playable>(&self, session: &Session<G>) -> Result<Settings, Usage> {
        let mut settings = session.settings();
        if let Some(pairing) = self.level {
            settings = settings.paired(pairing);
        }
        if let Some(name) = &self.side {
            settings.seating = Seating::Versus(read_side(name, session.position())?);
        }
        if let Some(seating) = self.seating {
            settings.seating = seating;
        }
        if let Some(seed) = self.seed {
            settings.seed = seed;
        }
        Ok(settings)
    }

    /// Who is to make the computer's moves in `session`, when that is played at `level`.
    fn opponent<G: Playable>(
        &self,
        session: &Session<G>,
        level: Level,
    ) -> Result<Opponent<G>, Usage> {
        if let Some(text) = &self.weights {
            if matches!(level, Level::Random | Level::MonteCarlo(_)) {
                return Err(Usage(format!(
                    "--weights does not apply to {level}, which evaluates nothing"
                )));
            }
            let weights = text.parse().map_err(|why| Usage(format!("--weights: {why}")))?;
            return Ok(Opponent::Weighted(weights));
        }
        if self.has_bot {
            return Ok(Opponent::Bot);
        }
        // A bot or a friend keeps their seat only in the player's own game, and only if no flag says who plays.
        let facts = session.facts();
        let says_who_plays = self.level.is_some() || self.seating.is_some();
        let is_guest = matches!(facts.opponent, Opponent::Bot | Opponent::Friend(_));
        if is_guest && (says_who_plays || !facts.origin.is_players_own()) {
            return Ok(Opponent::Level);
        }
        Ok(facts.opponent.clone())
    }
}

/// Reads the `name` given to `--side`: `first`, `second`, or a side's name in the game of `position`.
pub fn read_side<G: Playable>(name: &str, position: &G) -> Result<Side, Usage> {
    let name = name.to_lowercase();
    let first = position.side_name(Side::First).to_lowercase();
    let second = position.side_name(Side::Second).to_lowercase();
    if name == "first" || name == first {
        Ok(Side::First)
    } else if name == "second" || name == second {
        Ok(Side::Second)
    } else {
        let name = clipped(&name, LONGEST_QUOTED);
        let game = position.game_name();
        Err(Usage(format!(
            "--side {name} does not apply to {game}: choose first, second, {first} or {second}"
        )))
    }
}
