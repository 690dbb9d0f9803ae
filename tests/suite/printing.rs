//! Games as a page to print.

use crate::common::{Home, assert_has, between};

const GAME: &str = "[Event \"<script>a</script> & b\"][Black \"</title><b>\"][White \"Bo\"]\
    [Annotator \"<i>\"] {<img src=x>} 1. 11-15 23-19 (1... 22-17! {<hr>} 2. 15-19 \
    (2. 8-11 $220) 2... 24x15) ({Or} 1... 24-20) {After those.} 2. 8-11?! {Slow.} 22-17 0-1";

fn page() -> String {
    Home::with_file("a.pdn", GAME).run(&["games", "a.pdn", "--html"], "").out
}

#[test]
fn moves_comments_variations_and_diagrams_come_in_a_books_order() {
    let mut body = between(&page(), "</header>\n", "</article>").remove(0);
    for picture in between(&body.clone(), "<svg", "</svg>") {
        body = body.replace(&format!("<svg{picture}</svg>\n"), "");
    }
    let expected = r#"<p class="comment">&lt;img src=x&gt;</p>
<p class="moves"><b>1. 11-15</b> <b>23-19</b></p>
<div class="variation">
<p class="moves"><b>1... 22-17!</b> &lt;hr&gt; <b>2. 15-19</b></p>
<div class="variation">
<p class="moves"><b>2. 8-11</b></p>
<figure>
<figcaption>Diagram 1. After 2. 8-11<br>White to move</figcaption>
</figure>
</div>
<p class="moves"><b>2... 24x15</b></p>
</div>
<div class="variation">
<p class="moves">Or <b>1... 24-20</b></p>
</div>
<p class="comment">After those.</p>
<p class="moves"><b>2. 8-11?!</b></p>
<figure>
<figcaption>Diagram 2. After 2. 8-11?!<br>White to move</figcaption>
</figure>
<p class="comment">Slow.</p>
<p class="moves"><b>2... 22-17</b></p>
<p class="result">White wins</p>
"#;
    assert_eq!(body, expected);
}

#[test]
fn a_users_text_stays_text_and_the_page_needs_no_other_file() {
    let page = page();
    assert_has(&page, "<h1>&lt;/title&gt;&lt;b&gt; (Black) v Bo (White)</h1>");
    assert_has(&page, "Annotator: &lt;i&gt;");
    for absent in ["<script", "<img", "<hr", "<i>", "href", "url(", "http"] {
        assert!(!page.contains(absent), "{absent}");
    }
    assert_eq!(page.matches("</title>").count(), 1);
}

#[test]
fn save_writes_a_page_which_takes_the_place_of_no_pdn() {
    let home = Home::with_file("a.pdn", GAME);
    let ran =
        home.run(&["--open", "a.pdn"], "save a.HTML\ncomment Late.\nsave a.HTML\nyes\nquit\n");
    assert_eq!(home.text("a.HTML.bak"), page());
    assert_has(&home.text("a.HTML"), "Late.");
    assert_has(&ran.out, "Your notes are not saved");
}

#[test]
fn a_set_up_gets_a_diagram_and_too_many_games_are_refused() {
    let home = Home::with_file(
        "a.pdn",
        "[FEN \"W:W32:B1\"] 1... 32-28 *\n".repeat(999) + "[FEN \"x\"] *\n11-15 *",
    );
    let page = home.run(&["games", "a.pdn", "--html", "--number", "1-2"], "").out;
    assert_eq!(page.matches("The start<br>White to move").count(), 2);
    let ran = home.run(&["games", "a.pdn", "--html"], "");
    assert_has(&ran.err, "at most 1,000 games");
    assert_eq!(ran.out, "");
}
