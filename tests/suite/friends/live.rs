//! A live game.

use std::fs;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

use serde_json::Value;

use super::GAME;
use super::messages::saved_games;
use super::player::Player;
use super::relay::{Harm, Relay};
use crate::common::{Home, assert_has, fixture, until};

/// A host who waits for a friend, and a relay that leads there.
struct Table {
    homes: [Home; 2],
    invitation: String,
    address: SocketAddr,
    relay: Relay,
}

impl Table {
    fn host(flags: &str) -> (Table, Player) {
        let homes = [Home::new(), Home::new()];
        let mut host = Player::start(&homes[0], &format!("host --listen 127.0.0.1:0 {flags}"));
        let invitation = host.hear("Invitation: ");
        let stored = fs::read(homes[0].saves().join("friends.json")).unwrap();
        let stored: Value = serde_json::from_slice(&stored).unwrap();
        let contact = stored["games"].as_object().unwrap().values().next().unwrap();
        let address = contact["listen"].as_str().unwrap().parse().unwrap();
        (Table { homes, invitation, address, relay: Relay::to(address) }, host)
    }

    fn join(&self) -> Player {
        let line = format!("join {} --via {}", self.invitation, self.relay.address);
        let mut guest = Player::start(&self.homes[1], &line);
        guest.hear("Your friend is connected.");
        guest
    }

    /// The line with `text` in each player's only saved game.
    fn saved_lines(&self, text: &str) -> [String; 2] {
        self.homes.each_ref().map(|home| {
            let [game] = saved_games(home).try_into().unwrap();
            game.lines().find(|line| line.contains(text)).unwrap().to_owned()
        })
    }
}

/// A table at which the host and the guest are connected.
fn seated(flags: &str) -> (Table, [Player; 2]) {
    let (table, mut host) = Table::host(flags);
    let guest = table.join();
    host.hear("Your friend is connected.");
    (table, [host, guest])
}

/// Plays the `plies` of [`GAME`], and waits until both players have heard each.
#[track_caller]
fn play(players: &mut [Player; 2], plies: std::ops::Range<usize>) {
    for ply in plies {
        players[ply % 2].say(GAME[ply]);
        for player in players.iter_mut() {
            player.hear(&format!("plays {}", GAME[ply]));
        }
    }
}

#[test]
fn a_game_goes_on_through_lost_and_damaged_messages() {
    let (table, mut players) = seated("");
    play(&mut players, 0..2);
    for (ply, harm) in [(2, Harm::Cut), (3, Harm::Damage), (4, Harm::Drop)] {
        table.relay.harm_next(harm);
        play(&mut players, ply..ply + 1);
        assert!(table.relay.has_done_harm(), "{harm:?}");
    }
    play(&mut players, 5..6);
    for player in &mut players {
        player.hear("Result: Red wins");
        assert_has(&player.heard, "Your friend is not connected.");
        player.say("review").hear("in 6 plies");
    }
    let [hosts, guests] = table.saved_lines("1. b1-a2");
    assert_eq!(hosts, guests);
    for home in &table.homes {
        assert!(!saved_games(home)[0].contains(&table.invitation[10..30]));
    }
}

#[test]
fn a_damaged_length_does_not_stall_the_game() {
    let (table, mut players) = seated("");
    table.relay.harm_next(Harm::Stretch);
    play(&mut players, 0..2);
    assert!(table.relay.has_done_harm());
}

#[test]
fn take_backs_draws_and_rematches_need_consent() {
    let (_table, mut players) = seated("");
    play(&mut players, 0..2);
    let [host, guest] = &mut players;
    host.say("undo");
    guest.hear("asks to take a move back");
    guest.say("no");
    host.hear("declines the take-back");
    host.say("undo");
    guest.hear("asks to take a move back");
    guest.say("yes");
    host.hear("lets you take your move back");
    for player in [&mut *host, &mut *guest] {
        player.say("fen").hear("B:Wa4,c4:Bb1,d1");
    }
    guest.say("a4-b3").hear("It is your friend's move.");
    guest.say("hint").hear("no help until it is over");
    guest.say("draw");
    host.hear("offers a draw");
    host.say("yes");
    guest.hear("Result: draw (agreed)");
    guest.say("rematch");
    host.hear("asks for a rematch");
    host.say("yes").hear("You are Red");
    guest.hear("You are Green");
    guest.say("d1-c2");
    host.hear("Green plays D1-C2");
    host.say("resign");
    guest.hear("Result: Green wins");
}

#[test]
fn after_each_side_is_killed_the_same_invitation_goes_on_with_the_same_clocks() {
    let (table, mut players) = seated("--clock 5+3");
    play(&mut players, 0..3);
    let [host, guest] = players;
    drop(guest);
    let mut players = [host, table.join()];
    play(&mut players, 3..4);
    let [host, guest] = players;
    drop(host);
    let mut players = [Player::start(&table.homes[0], "host --resume"), guest];
    assert_eq!(players[0].hear("Invitation: "), table.invitation);
    players[0].hear("Your friend is connected.");
    play(&mut players, 4..6);
    until("the same clocks", || {
        let [hosts, guests] = table.saved_lines("PlyboardClocks");
        hosts == guests
    });
    assert_eq!(table.saved_lines("[Result"), ["[Result \"0-1\"]"; 2]);
}

#[test]
fn a_player_who_runs_out_of_time_loses_on_both_machines() {
    let (_table, mut players) = seated("--clock 0.02+0");
    play(&mut players, 0..2);
    for player in &mut players {
        assert_has(&player.hear("Result: Red wins"), "time");
    }
}

#[test]
fn a_guest_who_is_replaced_cannot_move_and_a_host_cannot_join_themselves() {
    let (table, [mut host, mut first_guest]) = seated("--side second");
    host.say(&table.invitation).hear("invitation is your own");
    let mut second_guest = table.join();
    first_guest.hear("used somewhere else");
    first_guest.say("d1-c2").hear("paste this game's invitation again");
    second_guest.say("b1-a2");
    host.hear("plays B1-A2");
}

#[test]
fn a_host_resumes_the_rematch_even_after_a_note_on_the_game_before_it() {
    let (table, [mut host, mut guest]) = seated("");
    host.say("resign").say("rematch");
    guest.hear("asks for a rematch");
    guest.say("yes");
    host.hear("You are Red");
    drop(host);
    table.homes[0].run(&["--resume", "--number", "2"], "comment Too soon.\n");
    assert!(saved_games(&table.homes[0]).concat().contains("Too soon."));
    assert_has(&table.homes[0].run(&["host", "--resume"], "").out, "You are Red");
}

#[test]
fn strangers_get_nothing_and_keep_nobody_out() {
    let (table, mut host) = Table::host("");
    let call = || TcpStream::connect(table.address).unwrap();
    let _silent: Vec<TcpStream> = (0..80).map(|_| call()).collect();
    let guest = table.join();
    host.hear("Your friend is connected.");
    for rubbish in [&b"GET / HTTP/1.1\r\n\r\n"[..], &[0; 300], &[&[0, 49][..], &[9; 49]].concat()] {
        let mut stranger = call();
        stranger.write_all(rubbish).unwrap();
        assert_eq!(stranger.read(&mut [0]).unwrap_or(0), 0);
    }
    let mut imitator = call();
    imitator.write_all(&table.relay.overheard()).unwrap();
    let _ = imitator.read_to_end(&mut Vec::new());

    let mut players = [host, guest];
    play(&mut players, 0..2);
    for player in &players {
        assert_eq!(player.heard.matches("Your friend is").count(), 1, "{}", player.heard);
    }
}

#[test]
fn a_join_that_fails_says_why_and_what_to_try() {
    let (table, _host) = Table::host("");
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let invitation = fixture("friends-1/invitation.txt");
    for (address, why) in
        [(table.address, "does not know this invitation"), (closed, "--by-message")]
    {
        let ran = table.homes[1].run(&["join", &invitation, "--via", &address.to_string()], "");
        assert_eq!(ran.status, 1);
        assert_has(&ran.err, why);
    }
}

/// These files stand for what players have on disk. They must never be edited.
#[test]
fn a_live_game_that_was_stored_in_version_1_is_hosted_again() {
    let home = Home::new();
    let contacts = fixture("friends-1/friends.json").replace("127.0.0.1:4000", "127.0.0.1:0");
    let stored: Value = serde_json::from_str(&contacts).unwrap();
    let ending = stored["games"].as_object().unwrap().keys().next().unwrap();
    home.store("friends.json", &contacts);
    home.store(&format!("old{ending}.pdn"), fixture("friends-1/live.pdn"));
    let ran = home.run(&["host", "--resume"], "fen\ndraw\n");
    assert_has(&ran.out, &format!("Invitation: {}", fixture("friends-1/invitation.txt")));
    assert_has(&ran.out, "W:Wa4,c4:Bd1,c2");
    assert_has(&ran.err, "has not yet answered");
}

#[test]
#[cfg(unix)]
fn the_full_screen_hears_the_friend_with_no_key_pressed() {
    let (table, mut host) = Table::host("");
    let mut guest = table.homes[1].terminal(&format!("join {}", table.invitation));
    host.hear("Your friend is connected.");
    guest.expect("Waiting for your friend");
    host.say("b1-a2");
    guest.expect("B1-A2").send("c4-b3\r");
    host.hear("Red plays C4-B3");
    host.say("draw");
    guest.expect("offers a draw").send("yes\r");
    host.hear("Result: draw");
}
