//! Playing against a bot, or against the computer with other weights.

use crate::common::{Home, PROGRAM, assert_has, run};

#[test]
fn weights_change_the_computers_play() {
    let reply = |flags| {
        run(&format!("--position W:Wb3,a4:Bc2,b1 --depth 1 {flags}"), "")
            .out
            .contains("Red plays B3xD1")
    };
    assert!(reply(""));
    assert!(!reply("--weights man=-100,king=-100"));
    assert_has(&run("--weights queen=9", "").err, "the names are man, king");
}

#[test]
fn a_bot_is_an_opponent_on_the_board() {
    let ran = Home::new().run(&["--bot", &format!("\"{PROGRAM}\" bot expert")], "b1-a2\n");
    assert_has(&ran.out, "Red plays A4-B3");
    assert_eq!(ran.err, "");
    let as_in_a_match = format!("cmd:\"{PROGRAM}\" bot expert");
    assert_eq!(Home::new().run(&["--bot", &as_in_a_match], "b1-a2\n").out, ran.out);
}

#[test]
#[cfg(unix)]
fn weights_are_saved() {
    let home = Home::new();
    home.terminal("--weights king=20 --plain").send("b1-c2\nquit\n").end();
    assert_has(&home.run(&["--resume"], "").out, "medium with your weights");
}

#[test]
#[cfg(unix)]
fn a_game_against_a_bot_resumes_only_when_its_command_is_given_again() {
    let home = Home::new();
    let bot = format!("'{PROGRAM}' bot expert");
    let mut command = home.command("--bot");
    command.arg(&bot);
    let mut pty = crate::common::pty::Pty::spawn(command);
    pty.expect("a bot").send("b1-a2\r").expect("Red played A4-B3").send("q\r").end();
    let file = home.json(&["games"])[0]["file"].as_str().unwrap().to_owned();
    assert!(!std::fs::read_to_string(file).unwrap().contains("expert"));
    assert_has(&home.run(&["--resume"], "").err, "resume it with --bot");
    assert_has(&home.run(&["--resume", "--bot", &bot], "d1-c2\n").out, "Red plays B3xD1");
}

#[test]
#[cfg(unix)]
fn a_bot_that_plays_an_illegal_move_forfeits_with_the_reason() {
    let ran = Home::new().run(&["--bot", "sh -c 'read _; echo A4-A3; read _'"], "b1-c2\n");
    assert_has(&ran.out, "Result: Green wins (Red forfeits: ");
    assert_has(&ran.out, "A4-A3");
}

#[test]
#[cfg(unix)]
fn a_bot_that_hangs_ends_with_the_game() {
    let end_by = |how| {
        let home = Home::new();
        let mut command = home.command("--side second --time 60000 --bot");
        command.arg("sh -c 'echo $$ > pid.new; mv pid.new pid; exec sleep 60'");
        let mut pty = crate::common::pty::Pty::spawn(command);
        pty.expect("thinking").until("the bot", |_| home.path().join("pid").exists());
        if how == "q\r" {
            pty.send(how);
        } else {
            pty.signal(how);
        }
        pty.end();
        assert!(how == "TERM" || pty.text().contains("was killed"), "{}", pty.text());
        let script = format!("kill -0 {}", home.text("pid"));
        let probe = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert!(!probe.status.success(), "{how}");
    };
    // Each waits out the bot's three seconds.
    std::thread::scope(|both| {
        both.spawn(|| end_by("q\r"));
        end_by("TERM");
    });
}
