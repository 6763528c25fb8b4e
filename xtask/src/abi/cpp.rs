//! Guards the C++ layer: each released declaration is listed, and must still be in the header.

use crate::tools;
use anyhow::{Result, ensure};

const RELEASED: &str = "tests/abi/released_cpp.txt";
const LAYER: &str = "include/foothold.hpp";

pub fn record() -> Result<()> {
    let now = declarations(&tools::read(LAYER)?);
    compare(&tools::read(RELEASED).unwrap_or_default(), &now)?;
    super::add_lines(RELEASED, &now.join("\n"))
}

pub fn verify() -> Result<()> {
    compare(&tools::read(RELEASED)?, &declarations(&tools::read(LAYER)?))
}

fn compare(released: &str, now: &[String]) -> Result<()> {
    let broken: Vec<&str> = released.lines().filter(|&line| now.iter().all(|other| other != line)).collect();
    ensure!(broken.is_empty(), "released, and no longer so:\n  {}", broken.join("\n  "));
    Ok(())
}

/// What a pair of braces encloses.
struct Scope {
    /// Of a namespace or a class. A function's body has none.
    name: Option<String>,
    is_public: bool,
}

/// A line for each public declaration, with its scope and default arguments, but without its body.
fn declarations(header: &str) -> Vec<String> {
    let (mut found, code) = split_off_macros(header);
    let (mut scopes, mut pending, mut parentheses) = (Vec::<Scope>::new(), String::new(), 0);
    for letter in code.chars() {
        parentheses += i32::from(letter == '(') - i32::from(letter == ')');
        if parentheses > 0 || !"{};".contains(letter) {
            pending.push(letter);
            if let (Some(scope), "public:" | "protected:" | "private:") = (scopes.last_mut(), pending.trim()) {
                scope.is_public = std::mem::take(&mut pending).trim() == "public:";
            }
            continue;
        }
        let declaration = std::mem::take(&mut pending).split_whitespace().collect::<Vec<_>>().join(" ");
        let opened = scope_of(&declaration);
        let path: Option<Vec<&str>> =
            scopes.iter().map(|scope| scope.name.as_deref().filter(|_| scope.is_public)).collect();
        // The classes in `detail` are bases of public ones. Its functions are private.
        let is_helper = |path: &Vec<&str>| path.last() == Some(&"detail") && opened.name.is_none();
        if let Some(path) = path.filter(|path| !is_helper(path) && !declaration.is_empty()) {
            found.push(format!("{}:: {}", path.join("::"), without_names(&declaration)));
        }
        match letter {
            '{' => scopes.push(opened),
            '}' => drop(scopes.pop()),
            _ => {}
        }
    }
    found
}

/// The lines that define or invoke a macro, and the code that is left without those and the comments.
fn split_off_macros(header: &str) -> (Vec<String>, String) {
    let (mut macros, mut code) = (Vec::new(), String::new());
    for line in header.replace("\\\n", " ").lines().filter_map(|line| line.split("//").next()) {
        if line.starts_with("#define ") || line.starts_with("FOOTHOLD_") {
            macros.push(line.split_whitespace().collect::<Vec<_>>().join(" "));
        } else if !line.starts_with('#') {
            code.extend([line, "\n"]);
        }
    }
    (macros, code)
}

fn scope_of(declaration: &str) -> Scope {
    let head = declaration.split(" : ").next().unwrap_or_default();
    match head.rsplit(' ').collect::<Vec<_>>()[..] {
        [name, kind @ ("namespace" | "struct" | "class"), ..] => {
            Scope { name: Some(name.into()), is_public: kind != "class" }
        }
        _ => Scope { name: None, is_public: false },
    }
}

/// Leaves out what a caller cannot depend on: the names of parameters, and a constructor's initialisers.
fn without_names(declaration: &str) -> String {
    let signature = [") : ", " noexcept : "]
        .iter()
        .find_map(|mark| declaration.find(mark).map(|at| &declaration[..at + mark.len() - " : ".len()]))
        .unwrap_or(declaration);
    let is_function = !signature.starts_with("using ") && scope_of(signature).name.is_none();
    let Some(((start, parameters), end)) =
        signature.rsplit_once(')').and_then(|(call, end)| Some((call.rsplit_once('(').filter(|_| is_function)?, end)))
    else {
        return signature.into();
    };
    let without_name = |parameter: &str| {
        let (named, default) = parameter.split_at(parameter.find(" = ").unwrap_or(parameter.len()));
        format!("{}{default}", named.rfind([' ', '*', '&']).map_or(named, |at| named[..=at].trim()))
    };
    format!("{start}({}){end}", parameters.split(", ").map(without_name).collect::<Vec<_>>().join(", "))
}

#[test]
fn a_member_that_goes_or_changes_is_caught() {
    let header = tools::read(LAYER).unwrap();
    let released = declarations(&header).join("\n");
    let passes = |old: &str, new: &str| {
        assert!(header.contains(old), "{old}");
        compare(&released, &declarations(&header.replace(old, new))).is_ok()
    };
    for (old, new) in [
        ("void tick(float dt)", "void step(float dt)"),
        ("void tick(float dt)", "void tick(double dt)"),
        ("void tick(float dt)", "private: void tick(float dt)"),
        ("uint64_t hash() const", "uint64_t hash()"),
        ("uint64_t hash() const", "uint32_t hash() const"),
        ("ignores = true", "ignores = false"),
        ("ignores = true", "ignores"),
        ("using Aim = FhAim;", ""),
        ("    PathSummary summary;", ""),
        ("    Snapshot() :", "    explicit Snapshot() :"),
        ("Handle handle() const", "Handle raw() const"),
        ("class Error : public std::runtime_error", "class Error : public std::logic_error"),
        ("FOOTHOLD_COMPARABLE(FhBody)", ""),
    ] {
        assert!(!passes(old, new), "{old} became {new}");
    }
    for (old, new) in [
        ("void tick(float dt)", "void tick(double dt) {}\n void tick(float\n seconds)"),
        ("call(fh_world_tick, dt);", "if (dt) { call(fh_world_tick, dt); }"),
        ("callbacks_", "hooks_"),
        ("to_optional", "optional_handle"),
    ] {
        assert!(passes(old, new), "{old} became {new}");
    }
}
