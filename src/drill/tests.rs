//! Tests of the lines of a repertoire, and of when they come back.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use plyboard::{BoardSize, Checkers, CheckersRules, History, Notation, Side};

use super::*;
use crate::game::annotation::Mark;
use crate::game::record::{NodeId, Record};
use crate::game::typed_moves::play_moves;

const FIRST_DAY: Date = date(2027, 1, 1);
const LINES: [&str; 3] =
    ["11-15 23-19 8-11 22-17", "11-15 23-19 9-14 27-23", "9-14 22-18 5-9 24-19"];

fn game(moves: &str) -> History<Checkers> {
    let mut game = History::new(Checkers::new(CheckersRules::new(BoardSize::Eight)));
    play_moves(&mut game, moves).unwrap();
    game
}

fn record(lines: &[&str]) -> Record<Checkers> {
    let mut record = Record::new(*game("").position());
    for line in lines {
        record.extend(NodeId::START, game(line).moves());
    }
    record
}

fn drill_of(record: Record<Checkers>, cards: Cards, days_later: i32) -> Drill<Checkers> {
    let mut repertoire = Repertoire::new(Side::Second);
    repertoire.add(record).unwrap();
    let schedule = Schedule { cards, today: FIRST_DAY + days_later.days(), persist: None };
    Drill::new(repertoire, schedule).unwrap()
}

/// The verdict on the last of `moves`.
fn judge(drill: &mut Drill<Checkers>, moves: &str) -> Finding {
    let (earlier, last) = moves.rsplit_once(' ').unwrap();
    let game = game(earlier);
    drill.judge(&game, game.position().parse_move(last).unwrap())
}

fn statuses(drill: &Drill<Checkers>) -> Vec<String> {
    drill
        .entries()
        .into_iter()
        .map(|entry| entry.due.map_or(entry.status, |day| day.to_string()))
        .collect()
}

#[test]
fn a_card_waits_longer_each_time_and_a_miss_starts_it_again() {
    let mut schedule = Schedule { cards: Cards::new(), today: FIRST_DAY, persist: None };
    let wait_after_right_answer = |schedule: &mut Schedule| {
        schedule.promote("card").unwrap();
        // A second right answer on the same day proves nothing more.
        schedule.promote("card").unwrap();
        let days = (schedule.cards["card"].due - schedule.today).get_days();
        schedule.today = schedule.cards["card"].due;
        days
    };
    let waits: Vec<i32> = (0..7).map(|_| wait_after_right_answer(&mut schedule)).collect();
    assert_eq!(waits, [3, 7, 16, 35, 75, 160, 160]);
    schedule.demote("card").unwrap();
    assert_eq!(schedule.cards["card"].due, schedule.today);
    assert_eq!([0; 2].map(|_| wait_after_right_answer(&mut schedule)), [1, 3]);
}

#[test]
fn a_missed_line_comes_back_after_one_other_and_then_sooner_than_the_rest() {
    let mut drill = drill_of(record(&LINES), Cards::new(), 0);
    assert_eq!(judge(&mut drill, "11-15 23-19"), Finding::Right);
    assert_eq!(judge(&mut drill, "11-15 23-19 8-11 22-18"), Finding::Wrong);
    assert_eq!(judge(&mut drill, LINES[0]), Finding::Right);
    assert_eq!(statuses(&drill), ["missed", "new", "new"]);

    let mut order = Vec::new();
    while drill.advance().is_ok() {
        drill.begin();
        order.push(drill.number());
        let line = LINES[drill.number() - 1];
        let first_two: Vec<&str> = line.split(' ').take(2).collect();
        assert_eq!(judge(&mut drill, &first_two.join(" ")), Finding::Right);
        assert_eq!(judge(&mut drill, line), Finding::Right);
    }
    assert_eq!(order, [2, 1, 3]);
    assert_eq!(statuses(&drill), ["2027-01-02", "2027-01-04", "2027-01-04"]);
    assert_eq!(drill.standing().sentences[1], "Next: 1 line on 2027-01-02.");
}

#[test]
fn a_line_is_listed_from_the_move_at_which_it_branches() {
    let drill = drill_of(record(&[LINES[0], "11-15 22-18 15x22 25x18"]), Cards::new(), 0);
    assert_eq!(drill.entries()[1].short_text.as_deref(), Some("1... 22-18 15x22 25x18"));
}

#[test]
fn either_of_the_files_moves_is_taken_while_its_line_is_to_do() {
    let mut drill = drill_of(record(&["11-15 23-19", "11-15 22-18"]), Cards::new(), 0);
    assert_eq!(judge(&mut drill, "11-15 22-18"), Finding::RightInOtherLine);
    drill.advance().unwrap();
    assert_eq!(judge(&mut drill, "11-15 22-18"), Finding::NotAsked);
    assert_eq!(judge(&mut drill, "11-15 23-19"), Finding::Right);
    assert_eq!(statuses(&drill), ["2027-01-04"; 2]);
}

#[test]
fn the_players_poor_moves_are_left_out_and_the_opponents_are_not() {
    let mut record = record(&["11-15 21-17", "11-15 23-19", "9-13 22-18", "10-14", "12-16 24-20"]);
    for poor in ["11-15 21-17", "9-13", "12-16 24-20"] {
        let node = record.extend(NodeId::START, game(poor).moves());
        record.annotate(node).add_mark(Mark::read("?").unwrap());
    }
    let mut drill = drill_of(record, Cards::new(), 0);
    let lines: Vec<String> = drill.entries().into_iter().map(|entry| entry.text).collect();
    assert_eq!(lines, ["11-15 23-19", "9-13 22-18"]);
    assert_eq!(judge(&mut drill, "11-15 21-17"), Finding::Wrong);
}

#[test]
fn lines_that_are_due_come_before_new_ones() {
    let name = repertoire::card_name(game("9-14").position(), game("9-14 22-18").moves()[1]);
    let cards = Cards::from([(name, Card { box_number: 2, due: FIRST_DAY + 3.days() })]);
    let lines = ["11-15 23-19", "9-14 22-18"];
    assert_eq!(drill_of(record(&lines), cards.clone(), 2).number(), 1);
    assert_eq!(drill_of(record(&lines), cards, 3).number(), 2);
}

#[test]
fn a_missed_move_is_due_even_in_a_line_that_has_new_ones() {
    let mut drill = drill_of(record(&LINES[..1]), Cards::new(), 0);
    drill.miss(&game("11-15"));
    assert_eq!(statuses(&drill), ["missed"]);
}

#[test]
fn a_line_ends_at_a_draw_that_its_file_plays_on_past() {
    let start = Checkers::from_fen(CheckersRules::new(BoardSize::Eight), "B:WK32:BK1").unwrap();
    let mut game = History::new(start);
    play_moves(&mut game, &"1-5 32-28 5-1 28-32 ".repeat(3)).unwrap();
    let mut record = Record::new(start);
    record.extend(NodeId::START, game.moves());
    assert_eq!(drill_of(record, Cards::new(), 0).entries()[0].text.split(' ').count(), 8);
}
