//! The examples in the manual.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::support::*;

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(repository().join(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(&format!("{language}\n")))
        .map(Into::into)
        .collect()
}

/// What a terminal would show.
fn shown(script: &str, folder: &Path) -> String {
    let bin = Path::new(BESSIE).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1\n{script}")]).current_dir(folder);
    shell.env("PATH", format!("{bin}:{}", env::var("PATH").unwrap()));
    String::from_utf8(run(&mut shell, "").stdout).unwrap()
}

fn check_transcripts(page: &str, folder: &Path) {
    let transcript = format!("\n{}", blocks(page, "console").concat());
    let examples: Vec<_> = transcript.trim_end().split("\n$ ").skip(1).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        assert_eq!(shown(command, folder).trim_end(), expected.trim_end(), "{command}");
    }
}

#[test]
fn the_readme() {
    check_transcripts("README.md", repository());
}

#[test]
fn the_command_line_page() {
    fs::create_dir_all(scratch("page")).unwrap();
    check_transcripts("docs/command-line.md", &scratch("page"));
}

#[test]
fn the_stress_recipe_stops_only_for_a_wrong_solution() {
    let [recipe] = &blocks("docs/command-line.md", "sh")[..] else { panic!("one recipe") };
    assert_eq!(recipe.lines().count(), 5);
    fs::create_dir_all(scratch("stress")).unwrap();
    let stress = |solution| {
        let install = format!("echo '{solution}' >solution; chmod +x solution");
        shown(&format!("{install}\n{recipe}"), &scratch("stress"))
    };
    assert_eq!(stress("bessie"), "");
    let complaint = stress("bessie --inverse");
    let [message, seed] = complaint.lines().collect::<Vec<_>>()[..] else { panic!("{complaint}") };
    assert!(message.starts_with("bessie: output.txt: query ") && seed.starts_with("seed "));
}
