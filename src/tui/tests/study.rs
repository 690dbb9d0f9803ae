//! The study view and the list of games.

use super::*;

fn opened(text: &str) -> Rig {
    let collection = Collection::of_text(Path::new("club.pdn"), text.into()).unwrap();
    let file = OpenFile { collection, overrides: Overrides::default() };
    let game = (file.collection.count == 1).then(|| Box::new(file.open(1).unwrap()));
    Rig::open(Opening::Browse(file, game), MONO)
}

/// A 4x4 game, which is quick to judge.
fn small(tags: &str, moves: &str) -> String {
    format!("[GameType \"21,B,4,4,A0,1\"]\n{tags}\n{moves} *\n\n")
}

fn annotated() -> Rig {
    let moves = "1. b1-c2 {A sound start.} a4-b3 (1... c4-d3 {Risky.} 2. c2-b3) 2. c2-d3";
    opened(&small("[Event \"Club\"]", moves))
}

fn lost() -> Rig {
    let mut rig = two_player(Checkers::default());
    rig.play(RED_WINS).play("v");
    rig
}

impl Rig {
    #[track_caller]
    fn lacks(&mut self, part: &str) -> &mut Rig {
        let text = self.text();
        assert!(!text.contains(part), "did not expect {part:?} in:\n{text}");
        self
    }

    fn key(&mut self, code: KeyCode) -> &mut Rig {
        let _ = self.shell.handle(Input::Key(code));
        self
    }

    fn pasted(&mut self, text: &str) -> &mut Rig {
        self.shell.paste(text);
        self
    }
}

#[test]
fn screens() {
    assert_snapshot!("mistake", lost().play("↓").text());
    assert_snapshot!("variation", annotated().play("←").key(KeyCode::Tab).play("i").text());
    assert_snapshot!("list", Rig::open(file(), MONO).text());
}

#[test]
fn a_mistake_leads_to_the_better_line_its_punishment_and_another_try() {
    let mut rig = lost();
    rig.play("↓").expect("Green's B1-A2 (loses in 3) threw away a draw").expect("punished by");
    rig.play("y").expect("Green played B1-C2").expect("variation, move 1");
    rig.play("o").expect("Green's B1-A2").play("w").expect("For Red: wins in 3");
    rig.play("←r").expect("Green to move").play("d1-c2\n").play("v").expect(" start");
    rig.expect("1. D1-C2");
}

#[test]
fn variations_are_made_left_promoted_and_deleted() {
    let mut rig = annotated();
    rig.play("←←").expect("A sound start.").play("c4-b3\n").expect("├ 1... C4-B3");
    rig.play("j").expect("move 1 of 2").key(KeyCode::Tab).expect("Risky.");
    rig.play("+").expect("├ 1... A4-B3").lacks("variation, move");
    rig.play("z").expect("Delete this move").play("n").expect("C4-D3");
    rig.play("zy").lacks("C4-D3").expect("Green played B1-C2");
    rig.play("n Why?\n!").expect("A sound start. Why?").expect("Green played B1-C2!");
}

#[test]
fn the_moves_of_your_own_game_are_kept_and_stay_its_main_line() {
    lost().play("z").expect("part of your game").play("a2-b3\n").expect("The game is over.");
    let mut rig = two_player(Checkers::default());
    rig.play("b1-c2\nva4-b3\n~c4-d3\nv").expect("├ 1... A4-B3").expect("move 1 of 1");
    rig.key(KeyCode::Tab).play("+←\nc4-d3\nv").expect("├ 1... C4-D3");
}

#[test]
fn unsaved_work_is_asked_about_even_after_playing_on() {
    assert!(annotated().shell.handle(Input::Key(KeyCode::Esc)).is_break());
    let mut rig = annotated();
    rig.play("!~").expect("not saved").play("n").lacks("not saved");
    rig.play("←\nq").expect("not saved").play("nv").expect("Game 1").expect("Red played A4-B3");
    assert!(rig.play("q").shell.handle(Input::Key(KeyCode::Char('y'))).is_break());
}

#[test]
fn a_saved_study_keeps_what_was_there_and_what_was_added() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.pdn");
    let mut rig = annotated();
    rig.play("nMine.\ns").pasted(path.to_str().unwrap()).play("\n").expect("Saved to");
    let text = std::fs::read_to_string(path).unwrap().replace('\n', " ");
    for part in ["[Event \"Club\"]", "{A sound start.}", "(1... c4-d3 {Risky.}", "c2-d3 {Mine.}"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(rig.shell.handle(Input::Key(KeyCode::Esc)).is_break());
}

#[test]
fn a_pasted_position_or_game_opens_on_top() {
    let mut rig = lost();
    rig.pasted("S:1,2,0:2,1,0")
        .play("\n")
        .expect("South to move")
        .play("k")
        .expect("S:1,2,0:2,1,0");
    rig.play("~~").expect("Review").pasted("1. d1-c2 {Pasted.}\r").play("\n").expect("Pasted.");
    rig.pasted("B:W99:B1").expect("99").lacks("Study what");
    rig.pasted("a4-b3").play("\n").expect("A4-B3");
}

#[test]
fn the_list_narrows_keeps_its_place_and_finds_a_position() {
    let game = |number: usize| {
        let (name, mv) =
            if number.is_multiple_of(300) { ("Éclair", "d1-c2") } else { ("Other", "b1-c2") };
        small(&format!("[Event \"{name} round\"]"), &format!("1. {mv}"))
    };
    let mut rig = opened(&(1..=1000).map(game).collect::<String>());
    rig.play("ROUND écl").expect("3 of 1,000 games").play("↓\n").expect("Game 600");
    rig.play("/").expect("with this position").expect("3 of 1,000").play("~").expect("Game 600");
    rig.play("~\n").expect("Game 600").play("~~").expect("  601  ");
    rig.play("777\n").expect("Game 777").play("~x").expect("No game fits.").play("\n↓");
}

#[test]
fn a_set_up_opens_at_its_start() {
    opened(&small("[FEN \"B:Wa4:Bd1\"]", "1. d1-c2")).expect(" start").expect("Green to move.");
}

#[test]
fn no_keys_break_the_study_at_any_size() {
    let keys: Vec<_> = "←→↑↓\n~iymwojzn!+klrvp1".chars().collect();
    let mut runner = proptest::test_runner::TestRunner::new(Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let step = (select(keys), any::<prop::sample::Index>(), 40..130u16, 12..45u16);
    let run = |(is_kalah, steps): (bool, Vec<(char, prop::sample::Index, u16, u16)>)| {
        let kalah = "[PlyboardGame \"kalah\"]\n[FEN \"S:2,2,2,0:2,2,2,0\"]\n1. 1 {Hm.} 1 *";
        let mut rig = if is_kalah { opened(kalah) } else { annotated() };
        for (key, click, width, height) in steps {
            if width % 3 == 0 && !rig.targets.is_empty() {
                let _ = rig.shell.handle(click.get(&rig.targets).1);
            }
            let text = rig.press(&key.to_string()).tick().screen(width, height);
            prop_assert!(!text.contains(|it: char| it.is_control() && it != '\n'));
        }
        Ok(())
    };
    runner.run(&(any::<bool>(), prop::collection::vec(step, 60)), run).unwrap();
}
