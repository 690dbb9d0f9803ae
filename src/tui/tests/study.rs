//! The study view and the list of games.

use super::*;

/// A rig that has opened a file with this `text`.
fn opened(text: &str) -> Rig {
    Rig::open("club.pdn", text, MONO)
}

/// A 4x4 game, which is quick to judge.
fn small(tags: &str, moves: &str) -> String {
    format!("[GameType \"21,B,4,4,A0,1\"]\n{tags}\n{moves} *\n\n")
}

/// A rig that studies a short game with comments and a variation.
fn annotated() -> Rig {
    let moves = "1. b1-c2 {A sound start.} a4-b3 (1... c4-d3 {Risky.} 2. c2-b3) 2. c2-d3";
    opened(&small("[Event \"Club\"]", moves))
}

/// A rig that reviews a game which Green has lost by a mistake at its first move.
fn lost() -> Rig {
    let mut rig = two_player(Checkers::default());
    rig.play(RED_WINS).play("review\n");
    rig
}

#[test]
fn screens() {
    assert_snapshot!("mistake", lost().text());
    assert_snapshot!("variation", annotated().play("←\tengine\n").text());
    assert_snapshot!("list", file(MONO).play("").text());
}

#[test]
fn the_review_opens_on_the_first_mistake_and_leads_to_its_lines_and_another_try() {
    let mut rig = lost();
    rig.expect("Green's B1-A2 (loses in 3) threw away a draw").expect("punished by");
    rig.play("better\n").expect("Green played B1-C2").expect("variation, move 1");
    rig.play("out\n←").expect("Green's B1-A2").play("why\n").expect("A4-B3: wins in 3");
    rig.play("retry\n").expect("Green to move").play("d1-c2\n").play("return\n").expect(" start");
    rig.expect("1. D1-C2");
    lost().play("\n").expect("Green to move. Pick a piece");
}

#[test]
fn the_review_tells_the_end_as_the_game_did() {
    let mut rig = lost();
    rig.input(Input::Key(KeyCode::End))
        .expect("Red wins (all Green's pieces are captured)")
        .lacks("wins in");
}

#[test]
fn variations_are_made_left_promoted_and_deleted() {
    let mut rig = annotated();
    rig.play("←←").expect("A sound start.").play("c4-b3\n").expect("├ 1... C4-B3");
    rig.play("main\n").expect("move 1 of 2").play("\t").expect("Risky.");
    rig.play("promote\n").expect("├ 1... A4-B3").lacks("variation, move");
    rig.play("del\n").expect("> delete_").play("~").expect("C4-D3");
    rig.play("delete\n").expect("Deleted the line from C4-D3.").lacks("C4-D3…");
    rig.play("u\n").expect("Took back the edit.").expect("C4-D3…");
    rig.play("delete\n←→").lacks("C4-D3").expect("Green played B1-C2");
    rig.play("comment\n Why?\nmark !\n")
        .expect("A sound start. Why?")
        .expect("Green played B1-C2!");
}

#[test]
fn the_moves_of_your_own_game_are_kept_and_stay_its_main_line() {
    lost()
        .play("last\ndelete\n")
        .expect("part of your game")
        .play("a2-b3\n")
        .expect("The game is over.");
    let mut rig = two_player(Checkers::default());
    rig.play("b1-c2\nreview\na4-b3\n~c4-d3\nreview\nlast\n")
        .expect("├ 1... A4-B3")
        .expect("move 1 of 1");
    rig.play("\tpromote\n←\nc4-d3\nreturn\n").expect("├ 1... A4-B3");
}

#[test]
fn notes_that_cannot_be_saved_are_asked_about_even_after_playing_on() {
    assert!(annotated().shell.handle(Input::Key(KeyCode::Esc)).is_break());
    let mut rig = annotated();
    rig.play("mark !\n~").expect("not saved").play("\n").lacks("not saved");
    rig.play("←\nrematch\n").expect("not saved").play("~return\n").expect("Game 1").expect("A4-B3");
    assert!(rig.play("q\ny").shell.handle(Input::Key(KeyCode::Enter)).is_break());
}

#[test]
fn a_saved_study_keeps_what_was_there_and_what_was_added() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.pdn");
    let long = "Mine. ".repeat(2000) + "End.";
    let mut rig = annotated();
    rig.play("comment ")
        .pasted(&long)
        .play("\nsave ")
        .pasted(path.to_str().unwrap())
        .play("\n")
        .expect("Saved to");
    let text = std::fs::read_to_string(path).unwrap().replace('\n', " ");
    for part in [
        "[Event \"Club\"]",
        "{A sound start.}",
        "(1... c4-d3 {Risky.}",
        &format!("c2-d3 {{{long}}}"),
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    rig.play("comment ").pasted(&long.repeat(6)).expect("too long").play("~");
    assert!(rig.shell.handle(Input::Key(KeyCode::Esc)).is_break());
}

#[test]
fn a_pasted_position_or_game_opens_on_top() {
    let mut rig = lost();
    rig.pasted("S:1,2,0:2,1,0").expect("South to move").play("fen\n").expect("S:1,2,0:2,1,0");
    rig.play("~").expect("Review").pasted("1. d1-c2 {Pasted [here].}\r").expect("Pasted [here].");
    rig.pasted("B:W99:B1").expect("99").expect("Pasted [here].");
    rig.pasted("a4-b3").play("\n").expect("A4-B3");
}

#[test]
fn the_list_narrows_keeps_its_place_and_finds_a_position() {
    let game = |number: usize| {
        if number.is_multiple_of(300) {
            small("[Event \"Éclair round\"]", "1. d1-c2")
        } else {
            small("[Event \"Other round\"]", "1. b1-c2")
        }
    };
    let mut rig = opened(&(1..=1000).map(game).collect::<String>());
    rig.play("ROUND écl").expect("3 of 1,000 games").play("↓\n").expect("Game 600");
    rig.play("search\n")
        .expect("with this position")
        .expect("3 of 1,000")
        .play("~")
        .expect("Game 600");
    rig.play("~\n").expect("Game 600").play("~~").expect("  601  ");
    rig.play("777\n").expect("Game 777").play("~x").expect("No game fits.").play("\n↓");
}

#[test]
fn a_set_up_opens_at_its_start() {
    opened(&small("[FEN \"B:Wa4:Bd1\"]", "1. d1-c2")).expect(" start").expect("Green to move.");
}

/// A pattern for one key of a study, or for one of its words.
const STUDY_KEYS: &str = "[←→↑↓\n~ \t1]|(engine|better|why|retry|out|main|delete|promote|\
    board|flip|play|return|review|mark !|comment a)\n";

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_keys_break_the_study_at_any_size(
        is_kalah in any::<bool>(),
        steps in prop::collection::vec((STUDY_KEYS, any::<Index>(), 40..130u16, 12..45u16), 60),
    ) {
        let kalah = "[PlyboardGame \"kalah\"]\n[FEN \"S:2,2,2,0:2,2,2,0\"]\n1. 1 {Hm.} 1 *";
        let mut rig = if is_kalah { opened(kalah) } else { annotated() };
        for (keys, click, width, height) in steps {
            // One step in three has a click as well.
            if width % 3 == 0 {
                rig.click_any(click);
            }
            let text = rig.press(&keys).tick().screen(width, height);
            prop_assert!(!text.contains(|sign: char| sign.is_control() && sign != '\n'));
        }
    }
}

#[test]
fn a_word_typed_over_a_page_reaches_the_prompt_whole() {
    let mut rig = annotated();
    rig.play("board\n").expect("This position").play("comment delete").expect("> comment delete_");
    rig.play("~help\nquit").expect("> quit_");
}

#[test]
fn pasted_moves_that_go_on_from_the_position_shown_are_tried_there() {
    let mut rig = annotated();
    rig.play("goto 1\n").pasted("1... c4-b3 2. c2-d3").expect("├ 1... C4-B3  2. C2-D3");
    rig.expect("Club");
    annotated().pasted("d1-c2 b3xd1").expect("line 1: move 1 (b3xd1)");
}

#[test]
fn openings_are_stepped_into_without_writing_and_list_their_games() {
    let games = "1. 11-15 23-19 1-0\n1. 9-14 22-17 2. 11-15 0-1\n1. 9-14 22-18 1/2-1/2";
    let mut rig = Rig::open("a.pdn", games, MONO);
    rig.play("")
        .play("\n←←openings\n")
        .expect("Openings: 3 games")
        .expect("9-14   2  ═══░░░  ~")
        .expect("11-15* 1");
    rig.play("\n").expect("22-17, 1 game: Black won 0, 0 drawn, White won 1.").expect("1. 9-14");
    rig.play("\t").expect("games with 22-17 here").expect("1 of 3 games");
    rig.play("\n").expect("Game 2").expect("move 1 of 2").play("~~←").lacks("1. 9-14");
}

#[test]
fn a_filtered_list_is_saved_in_its_order_and_explored_without_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.pdn");
    let small = |name, moves| small(&format!("[Black \"{name}\"]"), moves);
    let games = [small("Ann", "b1-a2 c4-b3"), small("Bo", "b1-c2"), small("Ann", "d1-c2")];
    let mut rig = Rig::open("a.pdn", &games.concat(), MONO);
    rig.play("").play("black:ann→→").expect("2 of 3 games");
    rig.input(Input::Key(KeyCode::F(2)))
        .pasted(path.to_str().unwrap())
        .play("\n")
        .expect("2 games: Saved");
    let saved = std::fs::read_to_string(path).unwrap();
    assert!(saved.find("d1-c2").unwrap() < saved.find("b1-a2").unwrap() && !saved.contains("Bo\""));
    rig.input(Input::Key(KeyCode::F(3)))
        .play("")
        .expect("Openings: 2 games")
        .expect("draw")
        .lacks("1. B1");
    rig.play("~").expect("2 of 3 games");
}

#[test]
fn moves_that_were_only_explored_are_not_written_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.pdn");
    let mut rig = Rig::open("a.pdn", "1. 11-15 1-0\n1. 9-14 0-1\n1. 9-14 0-1", MONO);
    rig.play("").play("\n←openings\n").play("\n").expect("9-14");
    rig.play("tag Site Here\nsave ").pasted(path.to_str().unwrap()).play("\n");
    assert!(std::fs::read_to_string(path).unwrap().ends_with("\n1. 11-15 1-0\n"));
}

#[test]
fn a_pasted_game_goes_into_the_entry() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("enter\n").pasted("1. b1-c2 a4-b3").expect("Entering a game").expect("1. B1-C2 A4-B3");
}

#[test]
fn the_form_keeps_each_row_as_it_is_left() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("enter\nb1-c2 a4-b3\ntag\nMe?\nYou\n2-1\n")
        .expect("A result is 1-0")
        .play("~tag\n↓↓0-1\n↓↓↓↓Annotator I\n");
    rig.expect("Annotator").play("~").expect("(0-1) Me? v You").expect("1. B1-C2 A4-B3");
}

#[test]
fn a_ballot_is_chosen_from_a_list_that_narrows() {
    let mut rig = Rig::new(board(BoardSize::Eight));
    rig.play("ballots\n")
        .expect("156 ballots")
        .play("11-15 23")
        .expect("8 ballots")
        .play("↓\n")
        .expect("The ballot is 11-15 23-18 9-14.");
}

#[test]
fn a_title_that_is_too_long_shows_that_it_was_cut() {
    let event = format!("[Event \"{}\"]", "Winter ".repeat(8));
    let players = format!("[Black \"{0}\"]\n[White \"{0}\"]", "Long ".repeat(8));
    let screen = opened(&small(&format!("{event}\n{players}"), "1. b1-c2")).text();
    assert!(screen.lines().next().unwrap().contains("… "), "{screen}");
    assert!(!annotated().text().lines().next().unwrap().contains('…'));
}
