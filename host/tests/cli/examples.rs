//! The examples in the manual.

use std::fs;
use std::path::Path;

use crate::support::*;

fn check_transcripts(page: &str, folder: &Path) {
    let transcript = format!("\n{}", blocks(page, "console").concat());
    let examples: Vec<_> = transcript.trim_end().split("\n$ ").skip(1).collect();
    assert!(examples.len() >= 2);
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        // The binary is built already. `.ci/check-packages` runs that line as it stands.
        let command = &command.replace("cargo run -q --release", "bessie");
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
fn the_stored_index_page() {
    fs::create_dir_all(scratch("index-page")).unwrap();
    check_transcripts("docs/stored-index.md", &scratch("index-page"));
}

/// Runs the page's recipe, with the shell script `solution`.
fn stress(recipe: usize, name: &str, solution: &str) -> String {
    let folder = scratch(&format!("stress-{name}"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("solution"), format!("#!/bin/sh\n{solution}\n")).unwrap();
    shown(&format!("chmod +x solution\n{}", blocks("docs/command-line.md", "sh")[recipe]), &folder)
}

/// It follows each card back a step at a time.
const WALKER: &str = "exec awk 'NR == 1 { n = $1; m = $2; next }
    NR <= m + 1 { back[$1 - 1] = NR - 1; next }
    { k = n - $1 + 1; t = n - m + 1; slot = k > t ? k - t : 0; steps = k > t ? t : k
      while (steps > 0 && slot != m) { slot = back[slot]; steps-- }
      print slot + steps }'";

#[test]
fn the_stress_loop_passes_right_solutions() {
    assert_eq!(stress(0, "right", "bessie") + &stress(0, "walker", WALKER), "");
}

#[test]
fn the_stress_loop_catches_each_kind_of_wrong_solution() {
    let below_2m =
        "read n m q; { echo $n $m $q; cat; } | bessie $([ $n -lt $((2 * m)) ] && echo --inverse)";
    for (name, solution, complaint) in [
        ("wrong", "bessie --inverse", "bessie: output.txt: query "),
        ("small-deck", below_2m, "bessie: output.txt: query "),
        ("crash", "bessie; exit 139", "status 139"),
        ("hang", "bessie; exec sleep 100", "status 124"),
    ] {
        let shown = stress(0, name, solution);
        let seed: u32 = shown.rsplit_once("seed ").unwrap().1.trim().parse().unwrap();
        assert!(shown.contains(complaint) && seed < 10, "{name}: {shown}");
    }
}

#[test]
fn the_slow_input_catches_a_walk_for_each_query() {
    assert_eq!(stress(1, "quick", "bessie"), "right: 5000 of 5000\n");
    assert_eq!(stress(1, "slow", WALKER), "status 124\n");
}
