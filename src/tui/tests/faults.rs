//! What the full screen keeps in sight, and what it counts, when one view covers another.

use super::*;
use crate::control::tests::app_in;
use crate::control::word::Word;

/// A 4x4 game with these `settings`, which is saved in `folder`.
fn saved_in(folder: &Path, settings: Settings) -> Rig {
    let app = App { interface: Interface::FullScreen, ..app_in(folder) };
    let game = app.start(Session::new(&History::new(Checkers::default()), settings));
    Rig::playing_in(game, app, MONO)
}

/// The text of the first game that was saved in `folder`.
fn saved_game(folder: &Path) -> String {
    let saved = crate::storage::folder::list(folder, "").unwrap();
    let mut texts = saved.iter().map(|saved| std::fs::read_to_string(&saved.path).unwrap());
    texts.find(|text| text.contains("plyboard medium")).unwrap()
}

#[test]
fn advice_is_help_in_the_game_beneath_by_whatever_road_it_came() {
    for (keys, is_help) in [
        ("enter\n", false),
        ("n\n↓↓↓↓←\n", false),
        ("enter\ntry d1-c2 c4-d3\n", true),
        ("enter\nengine\n", true),
        ("enter\ntree\n", true),
        ("n\n↓↓↓↓←\ns", true),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut rig = saved_in(folder.path(), Settings::default());
        rig.play("d1-c2\n").play(keys);
        // It is on disk at once, so that ending the program does not lose it.
        assert_eq!(saved_game(folder.path()).contains("PlyboardHelped"), is_help, "{keys}");
    }
    let mut rig = Rig::new(Checkers::default());
    rig.play("d1-c2\n").play("enter\nengine\n").play("close\n").expect("now counts as helped");
}

#[test]
fn a_game_that_was_left_is_offered_beside_new() {
    for keys in ["rematch\n", "n\n\n"] {
        let folder = tempfile::tempdir().unwrap();
        let mut rig = saved_in(folder.path(), Settings::default());
        rig.play("d1-c2\n").play(keys).expect("Unfinished game").expect("move 1 of 20");
        for (width, height) in [(80, 24), (40, 12)] {
            let screen = rig.screen(width, height);
            let bar = screen.lines().last().unwrap();
            assert!(bar.contains("continue") && bar.contains(" new "), "{screen}");
        }
        rig.play("continue\n").expect("move 2 of 20");
    }
}

#[test]
fn a_running_clock_stays_in_sight_under_every_view() {
    let settings =
        Settings { seating: Seating::TwoPlayer, clock: "5+0".parse().ok(), ..Settings::default() };
    for keys in ["n\n", "?", "t\n", "stats\n", "setup\n", "enter\n", "tag\n", "ballots\n"] {
        let mut rig = Rig::with(Checkers::default(), settings, MONO);
        rig.play("d1-c2\nc4-d3\n").lacks("is running").play(keys);
        for (width, height) in [(80, 24), (40, 12)] {
            let screen = rig.screen(width, height);
            assert!(screen.contains("Green's clock is running: "), "{keys}\n{screen}");
        }
        assert!(rig.shell.next_wake().is_some(), "{keys}");
    }
}

#[test]
fn the_cursor_still_moves_for_whoever_has_offered_a_draw() {
    let mut rig = two_player(Checkers::default());
    rig.play("draw\n").expect("Does Red accept?").expect("yes  no");
    rig.play("\n←↑\n").expect("Green played B1-A2").lacks("accept?");
}

#[test]
fn keys_that_are_typed_while_a_list_loads_wait_for_it() {
    let games = "[GameType \"21,B,4,4,A0,1\"]\n[Round \"2999\"]\n1. b1-c2 *\n\n".repeat(3000);
    // The rig does not let the list take in any game before these keys.
    Rig::open("club.pdn", &games, MONO).press("2999\n").expect("Game 2999");
    Rig::open("club.pdn", &games, MONO).press("↓↓\n").expect("Game 3 ");
    Rig::open("club.pdn", &games, MONO)
        .input(Input::Key(KeyCode::End))
        .press("\n")
        .expect("Game 3000");
}

#[test]
fn a_word_that_is_not_suggested_leaves_the_screen_as_it_was() {
    let game = || two_player(Checkers::default());
    let situations =
        [(game(), "d1-c2\n"), (game(), RED_WINS), (game(), "d1-c2\nreview\n"), (puzzle(), "")];
    for (mut rig, keys) in situations {
        let before = rig.play(keys).text();
        let mut refused = 0;
        for word in Word::all().map(Word::text) {
            let typed = rig.play(word).text();
            let is_suggested = typed.lines().last().unwrap().trim_start().starts_with(word);
            if is_suggested {
                rig.play("~");
            } else {
                assert_ne!(rig.play("\n").text(), before, "{word} got no answer");
                assert_eq!(rig.play("x~").text(), before, "{word}");
                refused += 1;
            }
        }
        assert!(refused > 10);
    }
}

#[cfg(unix)]
#[test]
fn the_views_of_saved_games_say_that_their_folder_cannot_be_read() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    for keys in ["games\n", "enter\nopenings\n", "puzzle mistakes\n"] {
        let mut app = App { interface: Interface::FullScreen, ..app_in(not_a_folder.path()) };
        app.home = Some(not_a_folder.path().into());
        let game = app.start(Session::new(&History::new(Checkers::default()), Settings::default()));
        Rig::playing_in(game, app, MONO).play(keys).expect("annot read").lacks("No games yet");
    }
}
