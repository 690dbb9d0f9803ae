//! Leading a command along its way: it is read, permitted, handled and saved, whole or not at all.

use plyboard::{History, Level};

use super::command::Command;
use super::commit::{commit, count_help, give_advice, has_become_helped, save};
use super::controller::Controller;
use super::event::{Answer, Event};
use super::handlers::{friends, handle, playing};
use super::parse::parse;
use super::permit::{is_advice, leaves, permit, permit_move};
use super::question::Question;
use super::word::{Effect, Word};
use crate::app::advice::Advice;
use crate::app::{App, Interface};
use crate::game::facts::{Conclusion, Kept};
use crate::game::thinker::Reply;
use crate::rules::Playable;

impl<G: Playable> Controller<G> {
    /// Carries out a `line` that the player has typed.
    pub fn submit(&mut self, line: &str, app: &mut App) -> Answer<G> {
        let command = parse(line, self, app)?;
        self.apply(command, app)
    }

    /// Carries out the player's `command`. If their time has run out first, the game is lost, and a
    /// command that would have changed it comes too late.
    pub fn apply(&mut self, command: Command<G>, app: &mut App) -> Answer<G> {
        if command.word() == Some(Word::Continue) {
            // Another run may have saved or finished a game since the last look.
            self.find_offer(app);
        }
        let Some(mut events) = self.charge_clock(app) else {
            return self.all_or_nothing(app, |controller, app| obey(command, controller, app));
        };
        let would_change = command.word().is_none_or(|word| word.effect() == Effect::Changes);
        if !would_change {
            let answer = self.all_or_nothing(app, |controller, app| obey(command, controller, app));
            events.extend(answer.unwrap_or_default());
        }
        Ok(events)
    }

    /// Is called when a front end starts to show this game. It marks the game as helped if the coach
    /// is on, or if the player had advice on it before it was opened. Any letter of a friend's that came
    /// with the game is heard now.
    pub fn come_into_view(&mut self, app: &mut App) -> Vec<Event<G>> {
        self.happen(app, |controller, app| {
            if let Some(path) = controller.file.path()
                && app.unaided_games.was_advised(path, controller.session())
            {
                count_help(controller);
            }
            // A game against a friend is saved from the start, since they may have been told of it.
            if controller.session().carrier().is_some()
                && controller.session().facts().kept == Kept::No
            {
                controller.state.session.keep_as_played();
            }
            match controller.letter.take() {
                Some(letter) => friends::hear_letter(controller, &letter),
                None if controller.is_explorer() && app.interface == Interface::FullScreen => {
                    Ok(vec![Event::Openings])
                }
                None => Ok(Vec::new()),
            }
        })
    }

    /// Takes in the next piece of news from the friend of a live game, if there is any.
    pub fn hear_friend(&mut self, app: &mut App) -> Option<Vec<Event<G>>> {
        let news = self.link.as_mut()?.next_news()?;
        Some(self.happen(app, |controller, app| friends::hear_news(controller, news, app)))
    }

    /// Plays the `reply` of the computer or a bot.
    pub fn reply(&mut self, reply: Reply<G>, app: &mut App) -> Answer<G> {
        self.all_or_nothing(app, |controller, _| playing::reply(controller, reply))
    }

    /// Lets the computer play at the `level` that `auto` has found, and tells any `reason`.
    pub fn pair(&mut self, level: Level, reason: Option<String>, app: &mut App) -> Vec<Event<G>> {
        self.happen(app, |controller, _| playing::pair(controller, level, reason))
    }

    /// Counts this game as helped, if the `advice` that was shown while it waited is about the same
    /// kind of game. Returns what to tell the player.
    pub fn overhear(&mut self, advice: &Advice, app: &mut App) -> Vec<String> {
        // A game that has not begun is no different from the next new one, which nothing would count as helped.
        let game = self.session().history();
        let has_begun = *game != History::new(game.position().fresh());
        if advice.game != game.position().kind() || !has_begun {
            return Vec::new();
        }
        let before = self.session().clone();
        let events = self.happen(app, |controller, _| {
            count_help(controller);
            Ok(Vec::new())
        });
        // Whatever this game was showing before it was covered is no new advice.
        app.advice = None;
        let mut news = Vec::new();
        if has_become_helped(self.session(), &before) {
            news.push("Your waiting game now counts as helped.".into());
        }
        for event in events {
            if let Event::Warned(warning) = event {
                news.push(warning);
            }
        }
        news
    }

    /// Brings a person's running clock up to date, and saves it.
    pub fn read_clock(&mut self, app: &mut App) -> Vec<Event<G>> {
        if self.time_to_move().is_none() {
            return Vec::new();
        }
        match self.charge_clock(app) {
            Some(events) => events,
            None => save(self, app),
        }
    }

    /// Makes a `change` that no player asked for, and so that nobody needs to hear refused.
    fn happen(
        &mut self,
        app: &mut App,
        change: impl FnOnce(&mut Self, &mut App) -> Answer<G>,
    ) -> Vec<Event<G>> {
        let mut events = self.charge_clock(app).unwrap_or_default();
        events.extend(self.all_or_nothing(app, change).unwrap_or_default());
        events
    }

    /// Takes the time since the last command off a person's running clock. If that uses it up, ends
    /// the game and returns the events of that.
    fn charge_clock(&mut self, app: &mut App) -> Option<Vec<Event<G>>> {
        self.timed_person()?;
        let elapsed = self.stopwatch.elapsed();
        self.restart_stopwatch();
        let loser = self.state.session.spend(elapsed)?;
        if !self.session().settings().is_human(loser) {
            // A friend's move may be on its way, so it is for their own program to end the game.
            return None;
        }
        let answer = self.all_or_nothing(app, |controller, _| {
            controller.state.session.conclude(Conclusion::OutOfTime(loser));
            controller.state.question = None;
            controller.state.edits.clear();
            Ok(vec![Event::Changed])
        });
        answer.ok()
    }

    /// Makes a `change` and saves the game. If the change is refused half way, puts everything back.
    fn all_or_nothing(
        &mut self,
        app: &mut App,
        change: impl FnOnce(&mut Self, &mut App) -> Answer<G>,
    ) -> Answer<G> {
        let before = self.state.clone();
        let answer =
            change(self, app).and_then(|events| commit(self, &before.session, events, app));
        if answer.is_err() {
            self.state = before;
        }
        // The game is saved before the friend is told, so that a crash cannot leave it behind theirs.
        self.tell_friend();
        self.restart_stopwatch();
        answer
    }
}

/// Asks whether `command` applies, and gives it to its handler if it does.
fn obey<G: Playable>(
    command: Command<G>,
    controller: &mut Controller<G>,
    app: &mut App,
) -> Answer<G> {
    let Some(word) = command.word() else {
        permit_move(controller)?;
        return handle(command, controller, app);
    };
    permit(word, controller, app)?;
    if controller.state.has_unsaved_notes && leaves(word, controller, app) {
        let question = Question::Leave(Box::new(command));
        let asked = Event::Asked(question.text());
        controller.state.question = Some(question);
        return Ok(vec![asked]);
    }
    let events = handle(command, controller, app)?;
    if is_advice(word, controller) {
        give_advice(controller, &events, app);
    }
    Ok(events)
}
