//! Rules of the source that the compiler does not hold: modules use each other one way, and the way to a verdict
//! passes over no field and no shape.

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// In these modules, each child may use only those that are declared before it.
const ORDERED: [(&str, &[&str]); 2] = [
    ("core", &["", "map", "make", "play", "decide", "things", "platformer", "walker", "explore"]),
    ("verifier", &["", "base", "formats"]),
];

type Names = Vec<String>;

/// Each file's tokens, by the path of its module.
type Crate = BTreeMap<Names, Vec<TokenTree>>;

fn tokens(text: &str) -> Vec<TokenTree> {
    text.parse::<TokenStream>().unwrap().into_iter().collect()
}

fn names(path: &str) -> Names {
    path.split('/').filter(|name| !["", "mod", "lib"].contains(name)).map(String::from).collect()
}

fn read(folder: &str) -> Crate {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(folder).join("src");
    let pattern = format!("{}/**/*.rs", glob::Pattern::escape(&root.to_string_lossy()));
    let file = |path: std::path::PathBuf| {
        let module = path.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
        (names(&module), tokens(&std::fs::read_to_string(path).unwrap()))
    };
    glob::glob(&pattern).unwrap().map(|path| file(path.unwrap())).collect()
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

fn inside(token: &TokenTree) -> Vec<TokenTree> {
    if let TokenTree::Group(group) = token { group.stream().into_iter().collect() } else { Vec::new() }
}

/// The paths that start at the first token, with `{a, b}` spelt out.
fn paths(tokens: &[TokenTree]) -> Vec<Names> {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] if is(rest.first(), ":") && is(rest.get(1), ":") => {
            paths(&rest[2..]).into_iter().map(|tail| [vec![name.to_string()], tail].concat()).collect()
        }
        [TokenTree::Ident(name), ..] => vec![vec![name.to_string()]],
        [list @ TokenTree::Group(_), ..] => inside(list).split(|token| is(Some(token), ",")).flat_map(paths).collect(),
        _ => vec![Vec::new()],
    }
}

/// Where `path`, as `module` writes it, is defined: re-exports are followed.
fn resolve(source: &Crate, module: &[String], path: &[String]) -> Names {
    let Some((first, rest)) = path.split_first() else { return module.to_vec() };
    let child = [module, std::slice::from_ref(first)].concat();
    match first.as_str() {
        "crate" => resolve(source, &[], rest),
        "self" => resolve(source, module, rest),
        "super" => resolve(source, &module[..module.len() - 1], rest),
        _ if source.contains_key(&child) => resolve(source, &child, rest),
        _ => {
            let file = source.get(module).map_or(&[][..], Vec::as_slice);
            let is_public = |at: usize| [2, 3].iter().any(|back| is(file.get(at.wrapping_sub(*back)), "pub"));
            let uses = (1..file.len()).filter(|&at| is(file.get(at - 1), "use") && is_public(at));
            let found =
                uses.flat_map(|at| paths(&file[at..])).find(|used| used.len() > 1 && used.last() == Some(first));
            found.map_or(child, |used| resolve(source, module, &[&used, rest].concat()))
        }
    }
}

/// All that `tokens`, which stand in `module`, name in this crate.
fn used(source: &Crate, module: &[String], tokens: &[TokenTree]) -> Vec<Names> {
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let before = |back: usize| tokens.get(at.wrapping_sub(back));
        if ["crate", "super"].iter().any(|start| is(Some(token), start)) && is(tokens.get(at + 1), ":") {
            let starts_here = !is(before(3), "super");
            found.extend(paths(&tokens[at..]).iter().filter(|_| starts_here).map(|path| resolve(source, module, path)));
        }
        let inline_module = before(1).filter(|_| is(before(2), "mod")).map(ToString::to_string);
        found.extend(used(source, &[module, inline_module.as_slice()].concat(), &inside(token)));
    }
    found
}

/// Each use of a child of `parent` by one that is declared before it.
fn backward_uses(source: &Crate, parent: &[String]) -> Vec<String> {
    let declarations = source[parent].windows(3).filter(|three| is(three.first(), "mod"));
    let order: Names = declarations.map(|three| three[1].to_string()).collect();
    let place = |path: &[String]| {
        order.iter().position(|child| Some(child) == path.strip_prefix(parent).and_then(<[_]>::first))
    };
    let mut faults = Vec::new();
    for (module, tokens) in source.iter().filter(|(module, _)| place(module).is_some()) {
        let later = used(source, module, tokens).into_iter().filter(|path| place(path) > place(module));
        faults.extend(later.map(|path| format!("{} uses {}", module.join("::"), path.join("::"))));
    }
    faults
}

#[test]
fn a_module_uses_only_those_declared_before_it() {
    for (folder, parents) in ORDERED {
        let source = read(folder);
        assert!(source.len() > 50, "the source of {folder} was not found");
        for parent in parents {
            assert_eq!(backward_uses(&source, &names(parent)), [""; 0], "in {folder}/src/{parent}");
        }
    }
}

#[test]
fn a_backward_use_is_found_however_it_is_written() {
    let faults = |low: &str| {
        let files = [("lib", "mod low; mod high; pub use high::Thing;"), ("low", low), ("high", "use crate::low::A;")];
        backward_uses(&files.map(|(path, text)| (names(path), tokens(text))).into(), &[])
    };
    assert_eq!(faults("/// [`crate::Thing`]\nmod tests { use super::high; }"), [""; 0]);
    for low in
        ["use crate::{low::A, Thing};", "fn f() { super::high::Thing::new(); }", "mod m { use super::super::Thing; }"]
    {
        assert_eq!(faults(low), ["low uses high::Thing"], "{low}");
    }
}

fn names_a_shape(tokens: &[TokenTree]) -> bool {
    let is_shape = |token| ["Shape", "ramp", "Solid", "SlopeR"].iter().any(|name| is(Some(token), name));
    tokens.iter().any(|token| is_shape(token) || names_a_shape(&inside(token)))
}

/// Each `..` in a pattern or a value of one of the `types`, and each catch-all arm of a `match` on a shape.
fn silent_patterns(tokens: &[TokenTree], types: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let within = inside(token);
        faults.extend(silent_patterns(&within, types));
        if !matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace) {
            continue;
        }
        let has_rest = within.split(|token| is(Some(token), ",")).any(|field| is(field.first(), "."));
        let arrows = (1..within.len()).filter(|&end| is(within.get(end), "=") && is(within.get(end + 1), ">"));
        let ends_an_arm = |token: &TokenTree| is(Some(token), ",") || token.to_string().starts_with('{');
        let arms: Vec<_> = arrows.filter_map(|end| within[..end].rsplit(ends_an_arm).next()).collect();
        let mut patterns = arms.iter().filter_map(|arm| arm.split(|token| is(Some(token), "if")).next());
        let is_on_shapes = patterns.any(names_a_shape);
        if (has_rest && types.iter().any(|name| is(tokens.get(at.wrapping_sub(1)), name)))
            || (is_on_shapes && arms.iter().any(|arm| arm.len() == 1))
        {
            faults.push(token.to_string());
        }
    }
    faults
}

#[test]
fn no_field_or_shape_is_passed_over_on_the_way_to_a_verdict() {
    let mut checked = 0;
    for (module, tokens) in read("core") {
        let (path, mut types) = (module.join("/"), vec!["State", "Body", "BodySettings", "Level"]);
        types.extend(["body/state", "body/settings"].iter().any(|name| path.contains(name)).then_some("Self"));
        if ["map/shape", "play/", "decide/", "platformer/"].iter().any(|folder| path.starts_with(folder))
            && !["tests", "cases"].iter().any(|name| path.ends_with(name))
        {
            assert_eq!(silent_patterns(&tokens, &types), [""; 0], "in core/src/{path}");
            checked += 1;
        }
    }
    assert!(checked > 40, "{checked}");
}

#[test]
fn silent_patterns_are_found() {
    let count = |text| silent_patterns(&tokens(text), &["State"]).len();
    assert_eq!(count("let State { x, y: _ } = a; let Other { x, .. } = b; match n { 0 => a, _ => b }"), 0);
    assert_eq!(count("match n { 0 if s == Shape::Solid => a, _ => b }"), 0);
    assert_eq!(count("fn f() { let State { x, .. } = a; State { x, ..a } }"), 2);
    assert_eq!(count("match s { Shape::Solid => {} _ => b } match s { ramp!() => a, other => b }"), 2);
    assert_eq!(count("match s { Self::Solid => a, _ => b } match s { Some(Shape::Ladder) => a, _ => b }"), 2);
}

/// A setting then has to become a field of `Body`, which stops the build at all that stands in for a tick.
#[test]
fn only_the_bodys_constructor_reads_its_settings() {
    fn reads_settings(tokens: &[TokenTree]) -> bool {
        let is_read =
            |three: &[TokenTree]| !is(three.first(), ".") && is(three.get(1), ".") && is(three.get(2), "settings");
        tokens.windows(3).any(is_read) || tokens.iter().any(|token| reads_settings(&inside(token)))
    }
    // A real game has settings of its own, and no body.
    let is_about_games = |module: &Names, tokens: &[TokenTree]| {
        module.first().is_some_and(|name| name == "explore")
            && !tokens.iter().any(|token| token.to_string().contains("Body"))
    };
    let readers =
        read("core").into_iter().filter(|(module, tokens)| !is_about_games(module, tokens) && reads_settings(tokens));
    let readers: Names = readers.map(|(module, _)| module.join("/")).filter(|path| !path.ends_with("tests")).collect();
    assert_eq!(readers, ["platformer/body/settings", "platformer/prover"]);
}
