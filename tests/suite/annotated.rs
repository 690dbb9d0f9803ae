//! Other people's annotated games: what is read, shown, edited and written again.

use crate::common::{Home, assert_has, fixture};

fn reported(name: &str) -> String {
    fixture(&format!("reported/{name}"))
}

/// The title, the plies and the result of each game, all of which must be sound.
fn listed(text: &str) -> Vec<String> {
    let games = Home::with_file("in.pdn", text).json(&["games", "in.pdn"]);
    let row = |game: &serde_json::Value| {
        assert!(game["error"].is_null(), "{game}");
        assert!(game["warnings"][0].is_null(), "{game}");
        format!("{}, {}, {}", game["title"], game["plies"], game["result"]).replace('"', "")
    };
    games.as_array().unwrap().iter().map(row).collect()
}

/// `text` as clean PDN on one line, which must come through a second time unchanged.
fn rewritten(text: &str) -> String {
    rewritten_with_warning(text, "")
}

/// The same for a `text` whose punctuation has to be changed.
fn repunctuated(text: &str) -> String {
    let warning =
        "warning: game 1: Some brackets or quotes in the comments were changed for CheckerBoard.\n";
    rewritten_with_warning(text, warning)
}

/// The same for a `text` that gives just this `warning`.
fn rewritten_with_warning(text: &str, warning: &str) -> String {
    let rewrite =
        |text: &str| Home::with_file("in.pdn", text).run(&["games", "in.pdn", "--pdn"], "");
    let once = rewrite(text);
    let twice = rewrite(&once.out);
    assert_eq!(once.out, twice.out);
    assert_eq!(once.err, warning);
    once.out.replace('\n', " ")
}

/// What a study of `text` prints for these `words`, and then the game as it saves it, on one line.
fn studied(text: &str, words: &str) -> (String, String) {
    let home = Home::with_file("in.pdn", text);
    let ran = home.run(&["--open", "in.pdn", "--ascii"], format!("{words}\nsave out.pdn\n"));
    let saved = home.text("out.pdn");
    (ran.out + &ran.err, saved.replace('\n', " "))
}

#[test]
fn pasted_moves_with_a_square_bracket_are_of_the_game_in_hand() {
    let words = format!("setup {}\nlast", reported("paste-4x4.txt").trim());
    let (shown, saved) = studied("[GameType \"21,B,4,4,A0,1\"] d1-c2 *", &words);
    assert_has(&shown, "After ply 2 of 2");
    assert_has(&saved, "[GameType \"21,B,4,4,A0,1\"]");
    assert_has(&saved, "1. b1-c2 {[%clk 0:05:00]} 1... a4-b3 *");
}

#[test]
fn the_same_set_up_again_is_the_same_game() {
    assert_eq!(listed(&reported("repeated-fen.pdn")), ["Endings: chapter 2, 2, *"]);
    let a = "[Event \"a\"]\n";
    let b = "[Event \"b\"]\n";
    let fen = "[FEN \"W:W21,22:B9,10\"]\n";
    let other = "[FEN \"W:W22:B9\"]\n";
    for (tags, games) in [
        (format!("{a}{fen}\n{fen}"), &["a, 1, *"][..]),
        (format!("{a}{fen}{a}{fen}"), &["a, 1, *"]),
        (format!("{a}{fen}[FEN \"W:B9-10:W22,21.\"]\n"), &["a, 1, *"]),
        (format!("{a}{fen}{b}{fen}"), &["a, 0, *", "b, 1, *"]),
        (format!("{a}{fen}{a}{other}"), &["a, 0, *", "a, 1, *"]),
        (format!("{a}{fen}{fen}{b}{other}"), &["a, 0, *", "b, 1, *"]),
    ] {
        assert_eq!(listed(&format!("{tags}22-18 *")), games, "{tags}");
    }
}

#[test]
fn a_tag_is_kept_under_a_name_that_the_standard_allows() {
    let text = reported("tag-names.pdn");
    for (name, kept) in [
        ("White-Elo", "White_Elo"),
        ("White Elo", "White_Elo"),
        ("Black.Elo:", "Black_Elo"),
        ("Result-2", "Result_2"),
        ("Année", "Annee"),
        ("Турнир", "Turnir"),
        ("rating", "Rating"),
        ("2nd", "X2nd"),
    ] {
        let text = text.replace("White-Elo", name);
        assert_eq!(listed(&text), ["Ladder: Ann v Bob, 1, *"], "{name}");
        assert_has(&rewritten(&text), &format!("[{kept} \"1200\"] [Black \"Ann\"]"));
    }
    for (prose, kept) in [
        ("[White-Elo 1200]", "[White-Elo 1200]"),
        ("[White's best]", "[White's best]"),
        // With its double quotes, CheckerBoard would take this one for a tag.
        ("[from the \"Guide\"]", "[from the 'Guide']"),
    ] {
        let text = text.replace("[White-Elo \"1200\"]", prose);
        assert_eq!(listed(&text), ["Ladder: Ann v Bob, 1, *"], "{prose}");
        let written = if kept == prose { rewritten(&text) } else { repunctuated(&text) };
        assert_has(&written, &format!("{{{kept}}} 1. 11-15"));
    }
}

#[test]
fn a_bracket_in_a_line_comment_is_part_of_the_comment() {
    let text = reported("line-comment-in-variation.pdn");
    assert_eq!(listed(&text), ["Line comment, 2, *"]);
    assert_has(&repunctuated(&text), "(1. 9-13 {line a] in the book} 1... 22-18) 1... 23-19 *");
    assert_has(
        &repunctuated("11-15 (9-13 (see) 22-18 (21-17 ;))\n)) 23-19 *"),
        "{see} 1... 22-18) (1. 9-13 {inner variation} 1... 21-17 {]]}) 1... 23-19 *",
    );
    for (moves, kept) in [
        ("(9-13; a (b\n22-18) 23-19", "(1. 9-13 {a (b} 1... 22-18) 1... 23-19 *"),
        ("(9-13 % {\n22-18) 23-19", "(1. 9-13 {(} 1... 22-18) 1... 23-19 *"),
        ("(9-13; weak) 23-19", "(1. 9-13 {weak}) 1... 23-19 *"),
        ("(9-13; weak) 23-19 (22-18\n15x22)", "{weak}) 1... 23-19 (1... 22-18 2. 15x22) *"),
        ("(9-13 22-18 55%) 23-19 (22-18\n15x22)", " 1... 23-19 (1... 22-18 2. 15x22) *"),
        (
            "(wins 50%; or so) 23-19 (22-18\n15x22)",
            "{wins 50%; or so} 1... 23-19 (1... 22-18 2. 15x22) *",
        ),
    ] {
        assert_has(&rewritten(&format!("11-15 {moves} *")), kept);
    }
}

#[test]
fn glyphs_are_shown_as_signs_and_words() {
    let (shown, _) = studied(&reported("nags.pdn"), "first\nnext\nnext\nnext");
    assert_has(&shown, "Black played 11-15 * (the only move).");
    assert_has(&shown, "White played 23-19 += (White is slightly better).");
    assert_has(&shown, "Black played 8-11 +- (White is winning).");
    let (shown, _) = studied("[GameType \"21,B,4,4,A0,1\"] $19 b1-c2! $22 $13 *", "first\nnext");
    assert_has(&shown, "The start is marked -+ (Green is winning).");
    assert_has(&shown, "Green played B1-C2! zugzwang unclear.");
}

#[test]
fn a_move_has_one_strength_and_one_evaluation() {
    let marked = |words| studied("11-15 *", words).1;
    assert_has(&marked("mark =\nmark ?\nmark +/-\nmark !"), " 1. 11-15! $16 *");
    assert_has(&marked("mark !\nmark ~\nmark -\nfirst\nmark =\nmark !"), " $10 1. 11-15 *");
}

#[test]
fn signs_are_read_as_marks() {
    let text = reported("signs.pdn");
    assert_eq!(listed(&text), ["Signs, 4, *", "Signs that end variations, 3, *"]);
    assert_has(&rewritten(&text), "1. 11-15 23-19 $10 2. 8-11 22-17 *");
    assert_has(&rewritten(&text), "(1... 22-18 2. 15x22 25x18 $10) (1... 24-20 2. 8-11 $18)");
    assert_has(&rewritten(&reported("bracketed-marks.pdn")), " 1. 11-15! 23-19? 2. 8-11!? *");
    for (signs, kept) in [
        ("∞ ~ =+ ⩲ +/- ∓ -+ +− □", "$13 $13 $15 $14 $16 $17 $19 $18 $7"),
        ("+-! (=) ( ?! )", "$18 $1 $10 $6"),
        ("↑ + =/∞", "{↑ + =/∞}"),
    ] {
        for gap in ["", " "] {
            let text =
                format!("11-15{gap}{signs} 23-19 *\n[PlyboardGame \"kalah\"] 1{gap}{signs} 2 *");
            assert_eq!(listed(&text), [", 2, *", ", 2, *"], "{text}");
            assert_eq!(rewritten(&text).matches(kept).count(), 2, "{text}");
        }
    }
}

#[test]
fn signs_in_prose_stay_prose() {
    let written = rewritten("Ann (?) = Black\n[Event \"a\"] 11-15 Drawn = even (!) *");
    assert_has(&written, " {Ann (?) = Black} 1. 11-15 {Drawn = even (!)} *");
}

#[test]
fn prose_keeps_the_numbers_that_it_starts_with() {
    for prose in ["1947 Open", "3. Dundee", "12.5.1947 Dundee"] {
        let written = rewritten(&format!("{prose}\n[Event \"a\"] 11-15 1-0 {prose}"));
        assert_has(&written, &format!(" {{{prose}}} 1. 11-15 {{{prose}}} 1-0"));
    }
}

#[test]
fn comments_keep_their_order_among_variations() {
    assert_has(
        &rewritten(&reported("comment-after-variation.pdn")),
        "2. 8-11 {The usual move.} (2. 9-14) {White now replies} 2... 22-17 *",
    );
    for (moves, kept) in [
        ("11-15 (9-14) {a} ({b} 9-13) {c} *", "11-15 (1. 9-14) ({a b} 1. 9-13) {c} *"),
        ("11-15 (9-14) Drawn. *", "11-15 (1. 9-14) {Drawn.} *"),
        (
            "11-15 (9-14 22-18 (22-17) {a}) {b} *",
            "(1. 9-14 22-18) (1. 9-14 {inner variation} 1... 22-17) \
             ({a} 1. 9-14 {inner variation}) {b} *",
        ),
    ] {
        assert_has(&rewritten(moves), kept);
    }
}

#[test]
fn a_comment_after_variations_is_shown_edited_and_removed() {
    let after =
        |words| studied(&reported("comment-after-variation.pdn"), &format!("goto 3\n{words}"));
    assert_has(&after("").0, "Comment: The usual move.\nComment: White now replies\n");
    assert_has(&after("afterword So").1, "{The usual move.} (2. 9-14) {So} 2... 22-17");
    assert_has(&after("afterword -").1, "{The usual move.} (2. 9-14) 2... 22-17");
    assert_has(&after("comment -\ncomment -").1, "2. 8-11 (2. 9-14) 2... 22-17");
    assert_has(&after("back\nvariation\ndelete").1, "{The usual move. White now replies} 2...");
    assert_has(&after("back\nafterword So").0, "An afterword stands after the variations");
}

#[test]
fn a_comment_before_a_variation_is_edited_and_removed() {
    let after = |words| studied(&reported("preface.pdn"), &format!("first\nvariation\n{words}")).1;
    assert_has(&after("preface Or"), "11-15 ({Or} 1. 9-14 22-18)");
    assert_has(&after("comment Quiet."), "({Also good is} 1. 9-14 {Quiet.} 1... 22-18)");
    assert_has(&after("preface -"), "11-15 (1. 9-14 22-18)");
    assert_has(&after("comment -"), "11-15 (1. 9-14 22-18)");
    assert_has(&after("promote\npreface Best is"), " {Best is} 1. 9-14 (1. 11-15 23-19)");
}

#[test]
fn evaluations_follow_sides_that_are_renamed() {
    let home = Home::with_file("in.pdn", "[GameType \"21,W,8,8,N2,0\"] 22-18 +- 11-15 = *");
    assert_has(&home.run(&["games", "in.pdn", "--pdn"], "").out, "1. 11-15 $19 22-18 $10 *");
}

#[test]
fn a_double_forfeit_is_a_result_and_an_unknown_one_has_a_warning() {
    for text in ["[Result \"0-0\"] 11-15 *", "11-15 0-0", "[result \"0 – 0\"] 11-15 0-0"] {
        assert_eq!(listed(text), [", 1, 0-0"]);
        assert_eq!(listed(&rewritten(text)), [", 1, 0-0"]);
    }
    for (tag, end, result, warning) in
        [("3-1", "*", "*", "the result \"3-1\" is not"), ("0-0", "1-0", "1-0", "as 1-0 and as 0-0")]
    {
        let home = Home::with_file("in.pdn", format!("[Result \"{tag}\"] 11-15 {end}"));
        let game = &home.json(&["games", "in.pdn"])[0];
        assert_eq!(game["result"], result);
        assert_has(game["warnings"][0].as_str().unwrap(), warning);
    }
    let (_, resigned) = studied("[Result \"0-0\"] 11-15 *", "play\nresign\nyes");
    assert_eq!(resigned.matches("[Result ").count(), 1, "{resigned}");
}

#[test]
fn the_ply_count_is_true_wherever_it_appears() {
    let text = "[PlyCount \"9\"] 11-15 (9-14) 23-19 *";
    assert_has(&rewritten(text), "[PlyCount \"2\"]");
    for (words, plies) in
        [("try 8-11", 3), ("delete", 1), ("first\nvariation\npromote", 1), ("tag PlyCount 7", 2)]
    {
        let (shown, saved) = studied(text, &format!("{words}\ntag"));
        assert_has(&shown, &format!("PlyCount: {plies}\n"));
        assert_has(&saved, &format!("[PlyCount \"{plies}\"]"));
    }
    assert!(!studied(text, "tag PlyCount -").1.contains("PlyCount"));
}
