//! The two parsers and the rules of hearing, with no process and no port but the tests' own.

use std::net::{TcpListener, TcpStream};
use std::thread;

use plyboard::{BoardSize, Checkers, CheckersRules, History, Kalah, Outcome, Side, Variant};
use proptest::collection::vec;
use proptest::prelude::*;

use super::connection::{Connection, Failure};
use super::letter::VERSION;
use super::line::Message;
use super::*;
use crate::control::tests::seeded;
use crate::game::facts::Conclusion;
use crate::game::identity::GameId;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::game::talk::{Carrier, Proposal};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::options::{GameKind, Rules};

/// These stand for what released programs send. They must never be edited.
const MESSAGE: &str = include_str!("../../tests/data/friends-1/message.txt");
const INVITATION: &str = include_str!("../../tests/data/friends-1/invitation.txt");

/// The game from `start` in which `side` is the player's, after these `moves`.
fn game<G: Playable>(start: G, side: Side, moves: &str) -> Session<G> {
    let settings = Settings { seating: Seating::Versus(side), ..Settings::default() };
    let id = GameId::of_short(u32::MAX);
    let mut session =
        Session::against_friend(&History::new(start), settings, id, Carrier::Messages);
    for text in moves.split_whitespace() {
        session.play(session.position().parse_move(text).unwrap()).unwrap();
    }
    session
}

/// The first side's game from `start`, in which each of `choices` has picked a legal move.
fn played_out<G: Playable>(start: G, choices: &[u8]) -> Session<G> {
    let mut session = game(start, Side::First, "");
    for &choice in choices {
        if session.outcome().is_none() {
            let moves = session.position().legal_moves();
            session.play(moves[usize::from(choice) % moves.len()]).unwrap();
        }
    }
    session
}

fn text_of<G: Playable>(session: &Session<G>) -> String {
    Pasted::Letter(Letter::of(session)).text()
}

fn letter_in(text: &str) -> Letter {
    let Pasted::Letter(letter) = Pasted::read(text).unwrap() else { panic!("{text}") };
    letter
}

/// Why Green, after `ours`, refuses the letter of Red's game `theirs`.
fn refusal(ours: &str, theirs: &Session<Checkers>) -> String {
    let mut ours = game(Checkers::default(), Side::First, ours);
    hear(&mut ours, &Letter::of(theirs)).unwrap_err().to_string()
}

#[test]
fn a_message_and_an_invitation_of_version_1_are_read() {
    let letter = letter_in(MESSAGE);
    let russian =
        Checkers::new(CheckersRules::new(BoardSize::Eight).with_variant(Variant::Russian));
    assert_eq!(letter.rules().unwrap(), russian.game_rules());
    assert_eq!(
        &letter.history(&russian).unwrap(),
        game(russian, Side::First, "c3-d4 f6-e5 d4:f6").history()
    );
    assert_eq!((letter.sender(), letter.proposal), (Side::First, Some(Proposal::Draw)));
    let Pasted::Invitation(invitation) = Pasted::read(INVITATION).unwrap() else { panic!() };
    assert_eq!(invitation.addresses, ["127.0.0.1:4000".parse().unwrap()]);
}

#[test]
fn a_letter_carries_every_set_of_rules() {
    for rules in GameKind::ALL.into_iter().flat_map(Rules::families) {
        let mut all = vec![rules];
        for option in rules.kind().game().options {
            all.extend(option.values().filter_map(|value| rules.with(option.name, value).ok()));
        }
        for rules in all {
            let text = each_game!(rules.start(), start => text_of(&played_out(start, &[1, 2, 3])));
            assert_eq!(letter_in(&text).rules().unwrap(), rules);
        }
    }
}

#[test]
fn a_letter_may_not_change_the_past_or_act_for_the_receiver() {
    let reds = |moves| game(Checkers::default(), Side::Second, moves);
    assert!(refusal("b1-c2", &reds("b1-a2 c4-d3")).contains("it has B1-A2 where B1-C2 was played"));
    assert!(refusal("b1-c2", &reds("b1-c2 c4-d3 c2-b3")).contains("moves for you"));
    for conclusion in [
        Conclusion::Resigned(Side::First),
        Conclusion::OutOfTime(Side::First),
        Conclusion::DrawAgreed,
    ] {
        let mut ended = reds("b1-c2");
        ended.conclude(conclusion);
        assert!(refusal("b1-c2", &ended).contains("did not agree"), "{conclusion:?}");
    }
    let mut taken_back = reds("");
    taken_back.talk_mut().take_backs = 1;
    assert!(refusal("b1-c2", &taken_back).contains("did not ask"));
    let giveaway = Checkers::new(CheckersRules::new(BoardSize::Four).with_giveaway(true));
    assert!(refusal("", &game(giveaway, Side::Second, "")).contains("other rules"));
}

#[test]
fn a_move_that_crosses_a_resignation_is_taken_back() {
    let mut green = game(Checkers::default(), Side::First, "b1-c2 c4-d3 c2-b3");
    let mut red = game(Checkers::default(), Side::Second, "b1-c2 c4-d3");
    red.conclude(Conclusion::Resigned(Side::Second));
    assert_eq!(hear(&mut red, &Letter::of(&green)).unwrap(), []);
    assert_eq!(hear(&mut green, &Letter::of(&red)).unwrap(), [Tiding::Concluded]);
    assert_eq!((green.history(), green.result()), (red.history(), red.result()));
}

/// Has both sides hear each other's letters, which cross, until they must agree. Returns their result.
#[track_caller]
fn settled(mut green: Session<Checkers>, mut red: Session<Checkers>) -> Option<Outcome> {
    for _ in 0..2 {
        let greens = Letter::of(&green);
        hear(&mut green, &Letter::of(&red)).unwrap();
        hear(&mut red, &greens).unwrap();
    }
    assert_eq!((green.played_line(), green.result()), (red.played_line(), red.result()));
    green.result()
}

#[test]
fn of_two_endings_that_cross_the_earlier_stands_or_else_the_first_sides() {
    let ended = |side, moves| {
        let mut session = game(Checkers::default(), side, moves);
        session.conclude(Conclusion::Resigned(side));
        session
    };
    let green_wins = Some(Outcome::Win(Side::First));
    let red_wins = Some(Outcome::Win(Side::Second));
    assert_eq!(settled(ended(Side::First, "b1-c2"), ended(Side::Second, "b1-c2")), red_wins);
    assert_eq!(settled(ended(Side::First, "b1-c2"), ended(Side::Second, "")), green_wins);
}

#[test]
fn an_ending_that_crosses_a_take_back_is_heard() {
    for (has_red_resigned, winner) in [(false, Side::Second), (true, Side::First)] {
        let mut green = game(Checkers::default(), Side::First, "b1-c2 c4-d3");
        green.talk_mut().propose(Proposal::TakeBack);
        green.conclude(Conclusion::Resigned(Side::First));
        let mut red = game(Checkers::default(), Side::Second, "b1-c2 c4-d3");
        red.take_back_to(0);
        red.talk_mut().take_backs = 1;
        if has_red_resigned {
            red.conclude(Conclusion::Resigned(Side::Second));
        }
        assert_eq!(settled(green, red), Some(Outcome::Win(winner)));
    }
}

#[test]
fn a_shortened_quotation_does_not_spoil_a_whole_message() {
    assert_eq!(letter_in(&format!("{MESSAGE} > {}...", &MESSAGE[..30])), letter_in(MESSAGE));
}

#[test]
fn another_version_says_who_must_upgrade() {
    for (version, advice) in [("2", "you must upgrade"), ("0", "they must upgrade")] {
        for text in [MESSAGE, INVITATION] {
            let error = Pasted::read(&text.replacen('1', version, 1)).unwrap_err();
            assert!(error.to_string().contains(advice), "{error}");
        }
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let guest = thread::spawn(move || Connection::call(stream, &[7; 32], VERSION + 1).err());
    let failure = Connection::answer(listener.accept().unwrap().0, &[7; 32]).err().unwrap();
    assert!(failure.to_string().contains("you must upgrade"));
    assert!(matches!(guest.join().unwrap(), Some(Failure::Version(VERSION))));
}

#[test]
fn no_change_of_one_character_is_read_as_something_else() {
    for text in [MESSAGE.trim(), INVITATION.trim()] {
        for place in 0..text.len() {
            let (before, after) = text.split_at(place);
            let mut damaged = vec![format!("{before}{}", &after[1..])];
            for other in ('a'..='z').chain('0'..='9') {
                damaged.push(format!("{before}{other}{}", &after[1..]));
                damaged.push(format!("{before}{other}{after}"));
            }
            for read in damaged.iter().filter_map(|damaged| Pasted::read(damaged).ok()) {
                assert_eq!(read.text(), text);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_4x4_game_fits_in_120_characters_and_is_read_back(choices in vec(any::<u8>(), 0..60)) {
        let session = played_out(Checkers::default(), &choices);
        let text = text_of(&session);
        prop_assert!(text.len() < 120);
        prop_assert_eq!(&letter_in(&text).history(&Checkers::default()).unwrap(), session.history());
    }

    #[test]
    fn a_message_survives_a_chat(choices in vec(any::<u8>(), 0..60), width in 1..80usize) {
        let session = played_out(Kalah::default(), &choices);
        let text = text_of(&session);
        let lines: Vec<_> = text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        let earlier = text_of(&played_out(Kalah::default(), &[]));
        let mail = format!("Voilà, “{}”. See you at 8\r\n> > {earlier}", lines.join(" \u{200b}\r\n> ").to_uppercase());
        prop_assert_eq!(letter_in(&mail), Letter::of(&session));
    }

    #[test]
    fn text_that_is_no_message_is_refused(text in "\\PC{0,9}ply[mi]1(00[0-9]{2})?[a-z2-7 é]{0,99}") {
        prop_assert!(Pasted::read(&text).is_err());
    }

    /// The checksum and the cipher are left out here, as a friend's own program could make those.
    #[test]
    fn changed_bytes_never_panic_or_move_for_the_player(changes in vec((any::<usize>(), 0..40u8), 1..3)) {
        let reds = game(Checkers::default(), Side::Second, "b1-c2 c4-d3");
        let mut bytes = postcard::to_stdvec(&Message::Report(Box::new(Report::of(&reds)))).unwrap();
        for (place, byte) in changes {
            let place = place % bytes.len();
            bytes[place] = byte;
        }
        if let Ok(Message::Report(report)) = postcard::from_bytes(&bytes) {
            let _ = report.letter.first_session(&Checkers::default(), Carrier::Connection, report.time_control());
            let mut green = game(Checkers::default(), Side::First, "b1-c2");
            let first_move = green.history().moves()[0];
            if hear_report(&mut green, &report).is_ok() && green.result().is_none() {
                prop_assert_eq!(green.history().moves()[0], first_move);
                prop_assert!(green.history().moves().len() <= 2);
            }
        }
    }
}
