//! A whole class at once: its roster, its programs and its tournament.

use std::fs;

use serde_json::json;

use crate::common::{Home, assert_has, between, data, json, run, table, words};

/// The heading and the tree of each sheet for `roster`, or the error.
fn sheets(roster: impl AsRef<[u8]>, flags: &str) -> Result<(Vec<String>, Vec<String>), String> {
    let home = Home::with_file("roster", roster);
    let ran = home.run(&words(&format!("sheets roster --out a --secret hush {flags}")), "");
    if ran.status != 0 {
        return Err(ran.err);
    }
    let headings = between(&home.text("a/sheets.html"), "<bdi>", "</bdi>");
    assert_eq!(between(&home.text("a/answers.html"), "<bdi>", "</bdi>"), headings);
    Ok((headings, between(&home.text("a/keys.html"), "Tree: ", "<")))
}

#[test]
fn each_sample_roster_gives_its_sheets() {
    for row in table(&data("rosters/answers.tsv")) {
        let (headings, _) =
            sheets(fs::read(data(&format!("rosters/{}", row[0]))).unwrap(), "").unwrap();
        assert_eq!(headings.len().to_string(), row[1], "{}", row[0]);
        for (heading, part) in headings.iter().zip(row[2].split(" | ")) {
            assert_has(heading, part);
            assert_eq!(heading.contains('@'), part.contains('@'));
        }
    }
}

#[test]
fn a_gradebook_gives_its_students_and_nothing_else() {
    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (7),Final Grade\n,,,,,Manual Posting,\n\
        \x20   Points Possible,,,,,10.00,(read only)\n\"Oak, Ada\",11,,a@x.edu,CS,9,A\n\"Elm, Ben\",12,,b@x.edu,CS,5,C\n";
    assert_eq!(sheets(canvas, "").unwrap().0, ["Oak, Ada", "Elm, Ben"]);
    for (roster, flags) in [
        (
            "\"First name\",Surname,\"ID number\",\"Email address\",\"Last downloaded from this course\"\nAda,Oak,,a@x.edu,1\nBen,Elm,,b@x.edu,1",
            "",
        ),
        (
            "Last Name,First Name,Email Address,Essay\nDate,,,3 May\nPoints,,,100\nOak,Ada,a@x.edu,90\nElm,Ben,b@x.edu,70",
            "",
        ),
        ("Term 1\nSeat,Called,Kin\n1,Ada,Oak\n2,Ben,Elm", "--columns called,Kin"),
        ("7,Oak,Ada\n9,Elm,Ben", "--columns 3,2"),
    ] {
        assert_eq!(sheets(roster, flags), sheets("Ada Oak\nBen Elm", ""), "{roster}");
    }
}

#[test]
fn no_row_is_lost_and_a_doubt_is_refused_with_its_cause() {
    assert_eq!(sheets("Ada\nName\nAda\nTotal", "").unwrap().0, ["Ada", "Name", "Ada (2)", "Total"]);
    assert_eq!(
        sheets("Elm, Jo (2)", "").unwrap().1,
        sheets("Elm, Jo\nElm, Jo", "").unwrap().1[1..]
    );
    assert_eq!(sheets("Oak, Ada\nName, Jo", "").unwrap().0, ["Oak, Ada", "Name, Jo"]);
    for (roster, flags, cause) in [
        ("Name,Email\nAda,a@x.edu\n\n,b@x.edu", "", "line 4 has no name and no ID"),
        ("Name,ID\nAda,1\nAda,1", "", "line 3 has the name and the ID of an earlier line"),
        ("Ada,a@x.edu", "", "--columns"),
        ("Ada,71", "", "--columns"),
        ("Ada,Pass", "", "--columns"),
        ("Oak, Ada\nElm, Ben\nCy\t87", "", "line 3 has more than a name"),
        ("Name,ID,Notes\nAda,1,\"late\nBen,2,ok", "", "line 2 has a quote that is never closed"),
        ("Name,Email,ID\nOak, Ada,a@x.edu,1", "", "more cells than the headings"),
        ("Ada,Oak\nFirst,Last\nBen,Elm", "", "line 1 may be a student"),
        ("Ada,B+", "", "--columns"),
        ("Name,Student,ID\nCS,Ada,1", "", "--columns"),
        ("Name,ID\nAda,1", "--columns Who", "no column with the heading Who"),
        ("Name,ID\nAda,1", "--id 0", "no column 0"),
    ] {
        assert_has(&sheets(roster, flags).unwrap_err(), cause);
    }
    let home = Home::with_file("roster", "Name,Seat\nAda,4\n,5\n");
    let students = &home.json(&words("sheets roster --out a --id seat"))["students"];
    assert_eq!(students, &json!([{ "name": "Ada", "id": "4" }, { "name": "", "id": "5" }]));
}

/// Teachers have sheets with this tree in their hands, so it must never be edited.
#[test]
fn a_students_tree_is_fixed_by_the_secret_the_name_and_the_id() {
    let (headings, trees) = sheets("Name,ID\nAda Oak,1001\nAda Oak,1002", "").unwrap();
    assert_eq!(headings, ["Ada Oak (1001)", "Ada Oak (1002)"]);
    assert_ne!(trees[0], trees[1]);
    assert_eq!(sheets("Name,ID\nAda Oak,1002", "").unwrap().1, trees[1..]);
    assert_eq!(trees[1], "(((10 2)(20 18))((19 8)(12 16))((15 17)(7 6)))");
}

#[test]
fn a_course_may_search_on_after_a_tie() {
    let nodes = |ties| json(&format!("tree [2,[2,3]] --ties {ties}"))["nodes"].clone();
    assert_eq!([nodes("cut"), nodes("search")], [4, 5]);
    let quiz = run("tree [2,[2,1,5]] --ties search --quiz", "no\nyes\n").out;
    assert_has(&quiz, "Right. α = 2 and β = 2. As only α > β cuts");
    assert_has(&quiz, "As α > β (2 > 1)");
    let home = Home::with_file("roster", "Ada");
    home.run(&words("sheets roster --out a --ties search"), "");
    assert_has(&home.text("a/sheets.html"), "Cut when α &gt; β.");
}

/// A home with a folder under `class` for each of these names, and in it the script `run.sh`, if any.
#[cfg(unix)]
fn class(students: &[(&str, &str)]) -> Home {
    let home = Home::new();
    for (name, script) in students {
        fs::create_dir_all(home.path().join("class").join(name)).unwrap();
        if !script.is_empty() {
            home.write(&format!("class/{name}/run.sh"), script);
        }
    }
    home.write("class/notes.txt", "");
    home
}

#[test]
#[cfg(unix)]
fn every_folder_of_a_class_gets_a_row_whatever_its_program_does() {
    let home = class(&[
        ("ada", "while read -r line; do echo \"$line\" | awk -f ../../search.awk; done"),
        ("=cmd()", "echo Oops >&2; exit 3"),
        ("hangs", "cat >/dev/null"),
        ("infinite", "while read -r line; do echo '{\"value\":-Infinity,\"leaves\":[]}'; done"),
        ("missing", ""),
        (".git", ""),
    ]);
    home.write("search.awk", crate::course::STUDENT);
    let ran = home.run(&["grade", "cmd:sh run.sh", "--each", "class", "--csv", "--check"], "");
    assert_eq!(ran.status, 1);
    assert_has(&ran.err, "notes.txt is left out");
    let rows: Vec<_> =
        csv::Reader::from_reader(ran.out.as_bytes()).into_records().map(Result::unwrap).collect();
    let expected = [
        ("'=cmd()", "0", "saying: Oops"),
        ("ada", "100", "Passed 100 of 100"),
        ("hangs", "0", "gave no answer"),
        ("infinite", "0", "\"value\":-Infinity"),
        ("missing", "0", "run.sh"),
    ];
    assert_eq!(rows.len(), expected.len());
    for (row, (student, mark, feedback)) in rows.iter().zip(expected) {
        assert_eq!([&row[0], &row[1]], [student, mark]);
        assert_has(&row[8], feedback);
    }
    let unstarted = home.json(&words("grade ./search --each class"));
    assert_eq!(unstarted[1]["student"], "ada");
    assert_has(unstarted[1]["diagnosis"].as_str().unwrap(), "cannot start");
}

#[test]
#[cfg(unix)]
fn a_class_plays_a_tournament_from_its_folders() {
    let bot = format!("exec '{}' bot hard", crate::common::PROGRAM);
    let home = class(&[("ada", &bot), ("-ben", "")]);
    let args = [
        "tournament",
        "random",
        "--each",
        "class",
        "--run",
        "cmd:sh run.sh",
        "--games",
        "2",
        "--seed",
        "1",
    ];
    let players = &home.json(&[&args[..], &["--save", "all.pdn"]].concat())["players"];
    assert_eq!((&players[0]["name"], &players[0]["first_forfeit"]), (&json!("ada"), &json!(null)));
    assert_eq!(players[2]["against"], json!({ "ada": 0.0, "random": 0.0 }));
    assert_has(players[2]["first_forfeit"].as_str().unwrap(), "run.sh");
    let games = home.run(&words("games all.pdn"), "");
    assert_eq!((games.out.matches(" v ").count(), games.err.as_str()), (6, ""));
    assert_has(&home.run(&[&args[..], &["--csv"]].concat(), "").out, "\n'-ben,3,0.000,");
}

#[test]
fn the_order_of_names_never_matters_and_each_starts_equally_often() {
    let play = |names| json(&format!("tournament {names} --game kalah --games 3 --seed 1"));
    let table = play("A=random B=random C=easy");
    assert_eq!(table, play("C=easy B=random A=random"));
    let games: u64 = ["wins", "draws", "losses"]
        .iter()
        .map(|kind| table["players"][0][kind].as_u64().unwrap())
        .sum();
    assert_eq!(games, 8);
}
