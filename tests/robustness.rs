//! The program under strain: little memory, a terminal that goes away, and job control.
#![cfg(unix)]

mod common;

use common::pty::Pty;
use common::{Home, PROGRAM, assert_has};

/// Runs `script` in a shell on a pseudo-terminal, with the program as `$0`.
fn in_shell(home: &Home, script: &str) -> Pty {
    let mut command = home.command("");
    *command.get_argv_mut() = ["sh", "-c", script, PROGRAM].map(Into::into).into();
    Pty::spawn(command)
}

#[test]
#[cfg(target_os = "linux")]
fn a_solve_carries_on_with_the_table_that_fits() {
    let script = "ulimit -v 300000; exec $0 solve --game kalah --holes 3 --beans 12 --time 300";
    let mut pty = in_shell(&Home::new(), script);
    assert_eq!(pty.end(), 0, "{}", pty.text());
    assert_has(&pty.text(), "South to move");
}
