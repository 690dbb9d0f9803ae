//! Imports point down the layers, and never in a circle.
//!
//! A file imports every file that defines something it names by a path, in a `use` line or
//! anywhere else. Test code is left out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The layers, from the top. The last two are the library's.
const LAYERS: &[&[&str]] = &[
    &["main.rs", "lib.rs"],
    &["cli"],
    &["tui"],
    &["control"],
    &["app"],
    &["storage"],
    &["pdn"],
    &["puzzle", "drill", "tutorial", "print", "classroom", "bot", "friend"],
    &["preferences"],
    &["game"],
    &["analysis"],
    &["rules"],
    &["text", "system"],
    &["search"],
    &["core"],
];

/// The names in a path such as `crate::text::shown`.
type Names = Vec<String>;

/// The files that each file imports. All are named from `src`, as in `tui/board/mod.rs`.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// What one file declares and mentions.
#[derive(Default)]
struct Module {
    parent: Option<String>,
    /// The file of each `mod name;`.
    children: BTreeMap<String, String>,
    /// The path behind each name that a `use` line brings in.
    uses: BTreeMap<String, Names>,
    paths: Vec<Names>,
}

/// The modules of the library or of the program, by file.
struct Crate {
    root: String,
    modules: BTreeMap<String, Module>,
}

impl Crate {
    /// Reads the file `root` in `src`, and every module below it.
    fn read(src: &Path, root: &str) -> Crate {
        let mut modules = BTreeMap::new();
        let mut unread = vec![(root.to_string(), None)];
        while let Some((file, parent)) = unread.pop() {
            let tokens =
                product_code(fs::read_to_string(src.join(&file)).unwrap().parse().unwrap());
            let mut module = Module { parent, paths: paths_in(&tokens), ..Module::default() };
            for index in 0..tokens.len() {
                if is_at(&tokens, index, "use") {
                    module.uses.extend(read_path(&tokens, &mut (index + 1)));
                } else if is_at(&tokens, index, "mod") && is_at(&tokens, index + 2, ";") {
                    let name = tokens[index + 1].to_string();
                    let child = child_file(src, &file, &name);
                    unread.push((child.clone(), Some(file.clone())));
                    module.children.insert(name, child);
                }
            }
            modules.insert(file, module);
        }
        Crate { root: root.into(), modules }
    }

    /// The file that `path` leads to from the file `from`, through any re-exports. A path into
    /// another crate leads no further than the file that names that crate.
    fn resolve<'a>(&'a self, from: &'a str, path: &[String]) -> &'a str {
        let [first, rest @ ..] = path else { return from };
        let module = &self.modules[from];
        if first == "crate" {
            self.resolve(&self.root, rest)
        } else if first == "super" {
            self.resolve(module.parent.as_ref().unwrap(), rest)
        } else if first == "self" {
            self.resolve(from, rest)
        } else if let Some(child) = module.children.get(first) {
            self.resolve(child, rest)
        } else if let Some(origin) = module.uses.get(first)
            // In `use anyhow::anyhow`, the first name is a crate, not the name that is brought in.
            && origin[0] != *first
        {
            self.resolve(from, &[origin, rest].concat())
        } else {
            from
        }
    }
}

/// The file of the module `name`, which the file `parent` declares.
fn child_file(src: &Path, parent: &str, name: &str) -> String {
    let folder = match parent {
        "main.rs" | "lib.rs" => String::new(),
        _ => parent.replace("/mod.rs", "/").replace(".rs", "/"),
    };
    let flat = format!("{folder}{name}.rs");
    if src.join(&flat).exists() { flat } else { format!("{folder}{name}/mod.rs") }
}

fn is_at(tokens: &[TokenTree], index: usize, text: &str) -> bool {
    match tokens.get(index) {
        Some(TokenTree::Group(_)) | None => false,
        Some(token) => token.to_string() == text,
    }
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// The tokens of `stream`, without the items that are marked `#[cfg(test)]`.
fn product_code(stream: TokenStream) -> Vec<TokenTree> {
    let mut kept = Vec::new();
    let mut is_in_test = false;
    for token in stream {
        let text = token.to_string().replace(' ', "");
        if text == "[cfg(test)]" || text.starts_with("[cfg(all(test,") {
            is_in_test = true;
        } else if !is_in_test {
            kept.push(token);
        } else if text == ";" || is_braces(&token) {
            is_in_test = false;
        }
    }
    kept
}

/// Every path of two names or more in `tokens`, however deep in brackets.
fn paths_in(tokens: &[TokenTree]) -> Vec<Names> {
    let mut paths = Vec::new();
    let mut index = 0;
    while index < tokens.len() {
        if let TokenTree::Group(group) = &tokens[index] {
            let is_inline_module = index >= 2 && is_at(tokens, index - 2, "mod");
            for mut path in paths_in(&product_code(group.stream())) {
                // Inside `mod name { }`, `super` is the file itself.
                if is_inline_module && path[0] == "super" {
                    path[0] = "self".into();
                }
                paths.push(path);
            }
            index += 1;
        } else {
            let found = read_path(tokens, &mut index).into_iter().map(|(_, path)| path);
            paths.extend(found.filter(|path| path.len() > 1));
        }
    }
    paths
}

/// Reads the path at `index`, and moves past it. `a::{b, c as d}` gives `a::b` under the name `b`,
/// and `a::c` under the name `d`. Any other token gives nothing.
fn read_path(tokens: &[TokenTree], index: &mut usize) -> Vec<(String, Names)> {
    let token = &tokens[*index];
    *index += 1;
    let mut found = Vec::new();
    match token {
        TokenTree::Group(list) if is_braces(token) => {
            let inside = Vec::from_iter(list.stream());
            let mut at = 0;
            while at < inside.len() {
                found.extend(read_path(&inside, &mut at));
            }
        }
        TokenTree::Ident(name) if is_at(tokens, *index, ":") && is_at(tokens, *index + 1, ":") => {
            *index += 2;
            for (known_as, rest) in read_path(tokens, index) {
                let known_as = if known_as == "self" { name.to_string() } else { known_as };
                found.push((known_as, [vec![name.to_string()], rest].concat()));
            }
        }
        TokenTree::Ident(name) if is_at(tokens, *index, "as") => {
            found.push((tokens[*index + 1].to_string(), vec![name.to_string()]));
        }
        TokenTree::Ident(name) => found.push((name.to_string(), vec![name.to_string()])),
        // A path also ends in `::*` or `::<T>`.
        TokenTree::Punct(sign) if "*<".contains(sign.as_char()) => {
            found.push((sign.to_string(), Vec::new()));
        }
        _ => {}
    }
    found
}

/// The imports of every file of the crates that start at `roots` in `src`.
fn imports(src: &Path, roots: &[&str]) -> Imports {
    let mut imports = Imports::new();
    for root in roots {
        let whole = Crate::read(src, root);
        for (file, module) in &whole.modules {
            let reached = module.paths.iter().map(|path| whole.resolve(file, path));
            let others = reached.filter(|other| other != file).map(String::from);
            imports.insert(file.clone(), others.collect());
        }
    }
    imports
}

/// The files on a shortest way from `start` back to itself, if there is one.
///
/// A breadth-first search finds the shortest first: O(e d) time and O(f d) space for f files and
/// e imports, with ways of up to d files.
fn circle_through<'a>(imports: &'a Imports, start: &'a str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for next in &imports[way[way.len() - 1]] {
            if next == start {
                return Some(way);
            } else if seen.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

/// A circle through each file that is on one, as `a.rs -> b.rs -> a.rs`.
fn circles(imports: &Imports) -> Vec<String> {
    let mut told = BTreeSet::new();
    let mut circles = Vec::new();
    for file in imports.keys() {
        if let Some(circle) = circle_through(imports, file)
            && told.insert(BTreeSet::from_iter(circle.clone()))
        {
            circles.push(format!("{} -> {file}", circle.join(" -> ")));
        }
    }
    circles
}

/// How far down [`LAYERS`] the folder of `file` is.
fn depth(file: &str) -> Option<usize> {
    let folder = file.split('/').next()?;
    LAYERS.iter().position(|layer| layer.contains(&folder))
}

/// Each import that points up the layers, and each file that is in none of them.
fn layer_faults(imports: &Imports) -> Vec<String> {
    let mut faults = Vec::new();
    for (file, others) in imports {
        let Some(own_depth) = depth(file) else {
            faults.push(format!("{file} is in no layer"));
            continue;
        };
        for other in others {
            if depth(other).is_some_and(|other_depth| other_depth < own_depth) {
                faults.push(format!("{file} imports {other}, which is above it"));
            }
        }
    }
    faults
}

#[test]
fn imports_point_down_and_never_in_a_circle() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let imports = imports(&src, &["main.rs", "lib.rs"]);
    let faults = [circles(&imports), layer_faults(&imports)].concat();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

/// The imports of a made-up program with these files.
fn made_up(files: &[(&str, &str)]) -> Imports {
    let src = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = src.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    imports(src.path(), &["main.rs"])
}

#[test]
fn a_circle_is_found_through_re_exports_and_paths_in_code() {
    let imports = made_up(&[
        ("main.rs", "mod game;"),
        ("game/mod.rs", "mod a; mod b; mod c; pub use b::Old as New;"),
        ("game/a.rs", "use super::{New, c::*};"),
        ("game/b.rs", "use crate::game::{self}; fn f() { game::a::g::<u8>(); }"),
        ("game/c.rs", "use anyhow::anyhow;"),
    ]);
    let expected =
        ["game/a.rs -> game/b.rs -> game/a.rs", "game/mod.rs -> game/b.rs -> game/mod.rs"];
    assert_eq!(circles(&imports), expected);
    assert_eq!(Vec::from_iter(&imports["game/a.rs"]), ["game/b.rs", "game/c.rs"]);
}

#[test]
fn an_import_that_points_up_is_named_unless_only_a_test_or_a_comment_has_it() {
    let harmless = r#"
        /// Not crate::cli::run.
        const NAME: &str = "crate::cli::run";
        mod inline { use super::NAME; }
        #[cfg(test)] mod tests;
        impl A { #[cfg(test)] fn f() { crate::cli::run() } }
    "#;
    let imports = made_up(&[
        ("main.rs", "mod cli; mod rules; mod stray; mod text;"),
        ("cli/mod.rs", "use crate::text::NAME;"),
        ("rules/mod.rs", "#[cfg(test)] use crate::text::NAME; use crate::cli::run;"),
        ("stray.rs", ""),
        ("text/mod.rs", harmless),
    ]);
    let expected =
        ["rules/mod.rs imports cli/mod.rs, which is above it", "stray.rs is in no layer"];
    assert_eq!(layer_faults(&imports), expected);
    assert!(imports["text/mod.rs"].is_empty());
    assert!(circles(&imports).is_empty());
}
