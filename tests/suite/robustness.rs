//! The program under strain: little memory or disk, a strange environment, a terminal that goes
//! away, and job control.
#![cfg(unix)]

use crate::common::{Home, assert_has};

#[test]
#[cfg(target_os = "linux")]
fn a_solve_carries_on_with_the_table_that_fits() {
    let script = "ulimit -v 300000; exec $0 solve --game kalah --holes 3 --beans 12 --time 300";
    let mut pty = Home::new().shell(script);
    assert_eq!(pty.end(), 0, "{}", pty.text());
    assert_has(&pty.text(), "South to move");
}

#[test]
fn a_solve_answers_when_its_tables_are_too_large_to_store() {
    let home = Home::with_own_cache();
    let script = "ulimit -f 100; exec $0 solve --size 6 --position B:WKa5,Ke5:BKb2,Kd2 --best-only";
    let mut pty = home.shell(script);
    assert_eq!(pty.end(), 0, "{}", pty.text());
    assert_has(&pty.text(), "Green to move");
    let folder = home.json(&["tables"])["folder"].as_str().unwrap().to_owned();
    let names = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let names: std::collections::BTreeSet<_> = names.collect();
    assert_eq!(Vec::from_iter(names), ["6x6-2.table", "6x6-3.table"]);
}

#[test]
fn the_data_and_cache_folders_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |folder| std::fs::metadata(folder).unwrap().permissions().mode() & 0o777;
    let home = Home::with_own_cache();
    home.shell("umask 022; exec $0 --plain").send("b1-c2\nquit\n").end();
    assert_eq!(mode(home.saves()), 0o700);
    let home = Home::with_own_cache();
    home.shell("umask 022; exec $0 tables --size 6 --pieces 2").end();
    assert_eq!(mode(home.json(&["tables"])["folder"].as_str().unwrap().into()), 0o700);
}

#[test]
fn clicolor_0_turns_colour_off() {
    for (value, has_colour) in [("0", false), ("1", true)] {
        let home = Home::new();
        let mut pty = home.shell(&format!("CLICOLOR={value} exec $0"));
        pty.expect("Your move");
        assert_eq!(String::from_utf8_lossy(&pty.raw).contains("8;5;"), has_colour);
    }
}

#[test]
fn the_game_ends_with_its_terminal_even_without_a_signal() {
    use std::io::Read;
    for (flags, cue) in [
        ("", "Your move"),
        ("--size 8 --watch --depth 64", "thinking"),
        ("--plain", "Green>"),
        ("--plain --size 8 --watch --depth 64", "for help"),
    ] {
        let home = Home::new();
        let size = portable_pty::PtySize { rows: 24, cols: 80, ..Default::default() };
        let pair = portable_pty::native_pty_system().openpty(size).unwrap();
        let mut command = home.shell_command(&format!("trap '' HUP; exec $0 {flags}"));
        command.env("TERM", "xterm");
        command.set_controlling_tty(false);
        let mut child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let mut screen = vt100::Parser::default();
        while !screen.screen().contents().contains(cue) {
            let mut byte = [0];
            reader.read_exact(&mut byte).unwrap();
            screen.process(&byte);
        }
        drop(reader);
        drop(pair);
        // Only a failing test waits to the end.
        let has_ended = (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            child.try_wait().unwrap().is_some()
        });
        assert!(has_ended || child.kill().is_err(), "{flags}");
    }
}

#[test]
fn ctrl_z_suspends_the_whole_job_and_continuing_redraws() {
    for job in ["$0", "sh -c \"$0; :\""] {
        let home = Home::new();
        let mut pty = home.shell(&format!("set -m; {job}; echo suspended; read _; fg"));
        pty.expect("Your move").send("\x1a").expect("suspended");
        assert!(pty.is_restored());
        assert!(!pty.text().contains("Your move"));
        pty.send("\n").expect("Your move").send("b1-c2\r").expect("played");
    }
}

#[test]
fn ctrl_z_does_nothing_to_a_terminals_only_program() {
    Home::new()
        .terminal("--two-player")
        .expect("Green to move")
        .send("\x1ab1-c2\r")
        .expect("Red to move");
}
