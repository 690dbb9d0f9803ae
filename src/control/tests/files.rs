//! A person's file stays theirs, whichever word writes to it.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::app::open_files::OpenFiles;
use crate::app::overrides::Overrides;
use crate::rules::any::Any;
use crate::storage::opened::Opened;

const CLUB: &str = "[Event \"Club\"]\n\n1. 11-15 {A long remark, which makes the file long.} *\n";

/// A folder that has the file `club.pdn`, and the path of that file.
fn club() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pdn");
    fs::write(&path, CLUB).unwrap();
    (folder, path)
}

/// A run that studies the first game of the file at `path`.
fn study(path: &Path) -> Run<Checkers> {
    let app = App::default();
    let file = OpenFiles::new(vec![Opened::read(path).unwrap()], Overrides::default());
    let Any::Checkers(game) = app.open(&file, 1, None).unwrap() else { panic!("not checkers") };
    Run::open(game, app)
}

fn two_players() -> Run<Checkers> {
    Run::start(new_game(Checkers::default(), Seating::TwoPlayer))
}

fn save_to(path: &Path) -> String {
    format!("save {}", path.display())
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn names_in(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder.path()).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn make_read_only(path: &Path) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn no_word_changes_a_read_only_file() {
    let (folder, path) = club();
    let picture = folder.path().join("picture.svg");
    fs::write(&picture, "old").unwrap();
    let mut asked = two_players();
    asked.play(&[&save_to(&path)]);
    make_read_only(&path);
    make_read_only(&picture);

    for refusal in [
        asked.refusal("yes"),
        asked.refusal("add"),
        two_players().refusal(&save_to(&path)),
        two_players().refusal(&format!("diagram {}", picture.display())),
        study(&path).play(&["comment Mine."]).refusal("update"),
    ] {
        assert!(refusal.contains("the file is read-only"), "{refusal}");
    }
    assert_eq!(text(&path), CLUB);
    assert_eq!(text(&picture), "old");
    assert_eq!(names_in(&folder), ["club.pdn", "picture.svg"]);
}

#[test]
fn a_game_whose_saved_file_is_made_read_only_goes_on_in_another() {
    let home = tempfile::tempdir().unwrap();
    let session = new_game(Checkers::default(), Seating::TwoPlayer);
    let mut run = Run::start_in(session, app_in(home.path()));
    let first_file = run.play(&["b1-c2"]).controller.file.path().unwrap().to_owned();
    let before = text(&first_file);
    make_read_only(&first_file);
    run.play(&["a4-b3"]);
    assert_eq!(text(&first_file), before);
    assert!(text(run.controller.file.path().unwrap()).contains("a4-b3"));
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_owner_its_group_and_its_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let (_folder, path) = club();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o660)).unwrap();
    // Only an administrator can give the file away. For anyone else it stays their own.
    let _ = chown(&path, Some(1000), Some(2000));
    let ownership = || path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = ownership();
    study(&path).play(&["comment Mine.", "update"]);
    assert_eq!(ownership(), before);
    for answer in ["add", "yes"] {
        two_players().play(&[&save_to(&path), answer]);
        assert_eq!(ownership(), before, "{answer}");
    }
}

#[test]
fn a_run_makes_one_backup_of_a_file_as_it_found_it() {
    let (folder, path) = club();
    let mut run = study(&path);
    run.play(&["comment One.", "update", "comment Two.", "update"]);
    run.play(&[&save_to(&path), "add", "comment Three.", "update", &save_to(&path), "yes"]);
    assert_eq!(names_in(&folder), ["club.pdn", "club.pdn.bak"]);
    assert_eq!(text(&folder.path().join("club.pdn.bak")), CLUB);
}

#[test]
fn what_someone_else_wrote_meanwhile_gets_a_backup_of_its_own() {
    let (folder, path) = club();
    let mut run = two_players();
    run.play(&[&save_to(&path), "yes"]);
    fs::write(&path, "theirs").unwrap();
    run.play(&[&save_to(&path), "yes"]);
    assert_eq!(text(&folder.path().join("club.pdn.bak")), "theirs");
    assert_eq!(text(&folder.path().join("club.pdn.bak2")), CLUB);
}

#[test]
fn a_dragged_name_means_the_file_that_was_dragged() {
    let (folder, club_path) = club();
    let path = folder.path().join("club games.pdn");
    fs::rename(club_path, &path).unwrap();
    let name = path.display().to_string();
    let mut spellings = vec![format!("'{name}' "), format!("\"{name}\"")];
    if cfg!(unix) {
        spellings.push(name.replace(' ', r"\ "));
    }
    for spelling in &spellings {
        two_players().play(&[&format!("save {spelling}"), "add"]);
    }
    two_players().play(&[&format!("diagram '{}'", path.with_extension("svg").display())]);
    assert_eq!(Opened::read(&path).unwrap().games().count, 1 + spellings.len());
    let mut names = names_in(&folder);
    // Each run has made a backup.
    assert_eq!(names.len(), 2 + spellings.len());
    names.retain(|name| !name.starts_with("club games.pdn.bak"));
    assert_eq!(names, ["club games.pdn", "club games.svg"]);
}

#[test]
fn the_backup_is_of_the_file_as_it_was_before_a_game_was_added() {
    let (folder, path) = club();
    two_players().play(&["b1-c2", &save_to(&path), "add", "review", "comment Mine.", "update"]);
    assert_eq!(names_in(&folder), ["club.pdn", "club.pdn.bak"]);
    assert_eq!(text(&folder.path().join("club.pdn.bak")), CLUB);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_and_its_backup_keep_the_access_control_list() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    const ATTRIBUTE: &str = "system.posix_acl_access";
    const ANYONE: u32 = u32::MAX;
    // After its version, the list has the rights of the owner, user 1234, the group, the mask and others.
    let mut acl = 2u32.to_le_bytes().to_vec();
    for (kind, rights, user) in
        [(1, 6, ANYONE), (2, 6, 1234), (4, 0, ANYONE), (16, 6, ANYONE), (32, 0, ANYONE)]
    {
        acl.extend(u16::to_le_bytes(kind));
        acl.extend(u16::to_le_bytes(rights));
        acl.extend(u32::to_le_bytes(user));
    }
    let (folder, path) = club();
    if setxattr(&path, ATTRIBUTE, &acl, XattrFlags::empty()).is_err() {
        // This file system has no such lists.
        return;
    }
    study(&path).play(&["comment Mine.", "update"]);
    for name in ["club.pdn", "club.pdn.bak"] {
        let mut kept = vec![0; acl.len()];
        getxattr(folder.path().join(name), ATTRIBUTE, &mut kept[..]).unwrap();
        assert_eq!(kept, acl, "{name}");
    }
}

/// What `run` says in answer to `line`.
fn answer_to(run: &mut Run<Checkers>, line: &str) -> String {
    match run.submit(line).unwrap().pop() {
        Some(Event::Said(message)) => message,
        _ => panic!("nothing was said"),
    }
}

#[test]
fn punctuation_is_changed_only_in_a_file_for_others_and_the_player_is_told() {
    let home = tempfile::tempdir().unwrap();
    let (folder, path) = club();
    let recording = folder.path().join("recording.pdn");
    let start = Checkers::new(plyboard::CheckersRules::new(plyboard::BoardSize::Eight));
    let settings =
        Settings { clock: "5+3".parse().ok(), seating: Seating::TwoPlayer, ..Settings::default() };
    let mut run = Run::start_in(Session::new(&History::new(start), settings), app_in(home.path()));
    run.app.saver.record_in(&recording, None).unwrap();
    run.play(&["11-15", "comment The \"Faithful\" opening", "23-19", "review", &save_to(&path)]);
    for line in ["add", "update", &save_to(&folder.path().join("new.pdn"))] {
        assert!(answer_to(&mut run, line).contains("changed for CheckerBoard"), "{line}");
    }
    assert!(text(&path).contains("'Faithful'"));
    assert!(text(run.controller.file.path().unwrap()).contains("\"Faithful\""));
    assert!(text(&recording).contains("\"Faithful\""));
}

#[test]
fn update_leaves_the_kind_of_punctuation_that_the_game_had_in_its_file() {
    for (moves, kept) in [
        ("11-15 (9-14 {(Lees)}) *", "{(Lees)}"),
        ("11-15 {[a]} 23-19 {\"Lees\" [b]} *", "{\"Lees\" [b]}"),
    ] {
        let (_folder, path) = club();
        fs::write(&path, moves).unwrap();
        let message = answer_to(study(&path).play(&["tag Site Leeds"]), "update");
        assert!(!message.contains("CheckerBoard"), "{message}");
        assert!(text(&path).contains(kept), "{}", text(&path));
    }
}
