//! The flags that overrule the settings of a saved or an opened game.

use plyboard::{Level, Side};

use super::usage::Usage;
use crate::game::session::Session;
use crate::game::settings::{Opponent, Pairing, Seating, Settings};
use crate::rules::Playable;
use crate::text::clipped;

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
        let (position, saved) = (*session.position(), session.settings());
        let [first, second] = Side::BOTH.map(|side| position.side_name(side).to_lowercase());
        let side = match self.side.as_ref().map(|name| name.to_lowercase()) {
            None => None,
            Some(name) if name == "first" || name == first => Some(Side::First),
            Some(name) if name == "second" || name == second => Some(Side::Second),
            Some(name) => {
                let (name, game) = (clipped(&name, 32), position.kind());
                return Err(Usage(format!(
                    "--side {name} does not apply to {game}: choose first, second, {first} or {second}"
                )));
            }
        };
        let settings = Settings {
            seating: self.seating.or(side.map(Seating::Versus)).unwrap_or(saved.seating),
            seed: self.seed.unwrap_or(saved.seed),
            ..self.level.map_or(saved, |level| saved.paired(level))
        };
        let replaces_bot = self.level.is_some()
            || self.seating.is_some()
            || !session.facts().origin.is_players_own();
        let opponent = match (&self.weights, &session.facts().opponent) {
            (Some(_), _) if matches!(settings.level, Level::Random | Level::MonteCarlo(_)) => {
                let level = settings.level;
                return Err(Usage(format!(
                    "--weights does not apply to {level}, which evaluates nothing"
                )));
            }
            (Some(text), _) => {
                Opponent::Weighted(text.parse().map_err(|why| Usage(format!("--weights: {why}")))?)
            }
            _ if self.has_bot => Opponent::Bot,
            (_, Opponent::Bot) if replaces_bot => Opponent::Level,
            (_, saved) => saved.clone(),
        };
        session.seat(settings, opponent);
        Ok(())
    }
}
