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

/// Runs the page's script, with the shell script `solution`.
fn stress(name: &str, solution: &str) -> String {
    let folder = empty_folder(&format!("stress-{name}"));
    fs::write(folder.join("solution"), format!("#!/bin/sh\n{solution}\n")).unwrap();
    shown(&format!("chmod +x solution\n{}", blocks("docs/command-line.md", "sh")[0]), &folder)
}

/// It follows each card back a step at a time.
const WALKER: &str = "exec awk 'NR == 1 { n = $1; m = $2; next }
    NR <= m + 1 { back[$1 - 1] = NR - 1; next }
    { k = n - $1 + 1; t = n - m + 1; slot = k > t ? k - t : 0; steps = k > t ? t : k
      while (steps > 0 && slot != m) { slot = back[slot]; steps-- }
      print slot + steps }'";

#[test]
fn the_stress_script_passes_right_solutions() {
    assert_eq!(stress("streams", "exec bessie"), "passed\n");
    assert_eq!(stress("files", "exec bessie shuffle.in >shuffle.out"), "passed\n");
}

#[test]
fn the_stress_script_stops_at_the_smallest_input_that_shows_a_fault() {
    let wrong_if =
        |case| format!("read n m q <shuffle.in; bessie $([ $(({case})) = 1 ] && echo --inverse)");
    for (solution, last_words) in [
        ("bessie | awk '{ print $1 + 1 }'", "wrong on: bessie gen --n 2 --m 2 --seed 1\n"),
        ("bessie; exit 139", "status 139 on: bessie gen --n 2 --m 2 --seed 1\n"),
        (&wrong_if("n > m && n < 2 * m"), "wrong on: bessie gen --n 4 --m 3 --seed 3\n"),
        // Where binary lifting with 17 levels runs out.
        (&wrong_if("n - m >= 1 << 17"), "gen --n 1000000000 --m 100000 --shape random\n"),
        // As slow as a solution that goes through the deck a window at a time.
        (
            "read n m q <shuffle.in; [ $((n / m)) -lt 100000000 ] || exec sleep 9; exec bessie",
            "status 124 on: bessie gen --n 1000000000 --m 10 --shape random\n",
        ),
        (WALKER, "status 124 on: bessie gen --n 150000 --m 100000 --shape random\n"),
    ] {
        let shown = stress("wrong", solution);
        assert!(shown.ends_with(last_words), "{solution}: {shown}");
    }
}
