//! The examples in the manual.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};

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

/// The page's script, with a time limit that no busy machine can use up.
fn patient_script() -> String {
    let script = printed_script();
    assert!(script.starts_with("seconds=2 "));
    script.replace("seconds=2 ", "seconds=200 ")
}

fn printed_script() -> String {
    blocks("docs/command-line.md", "sh").remove(0)
}

/// Runs `script` on the shell script `solution`. Gives what it shows, and its folder.
fn stress(name: &str, script: &str, solution: &str) -> (String, PathBuf) {
    let folder = empty_folder(&format!("stress-{name}"));
    fs::write(folder.join("source"), format!("#!/bin/sh\n{solution}\n")).unwrap();
    fs::write(folder.join("stress.sh"), script).unwrap();
    fs::write(folder.join("shufflegold.in"), "the user's own").unwrap();
    // A program that this process wrote could still be open in another test's child, and so busy.
    let shown = shown("install source solution; mkdir tmp; TMPDIR=$PWD/tmp sh stress.sh", &folder);
    assert_eq!(fs::read_to_string(folder.join("shufflegold.in")).unwrap(), "the user's own");
    (shown, folder)
}

/// It takes `P[i]` for the place that the i-th card comes from.
const INVERTER: &str = "awk 'NR == 1 { m = $2 }
    NR > 1 && NR <= m + 1 { from[$1] = NR - 1; if (NR == m + 1) for (i = 1; i <= m; i++) print from[i]; next }
    { print }' | bessie";

/// A solution that is right unless `case` holds, which is a shell's expression in `n` and `m`.
fn wrong_if(case: &str) -> String {
    format!("read n m q <shufflegold.in; bessie $([ $(({case})) = 1 ] && echo --inverse)")
}

#[test]
fn the_stress_script_passes_right_solutions_and_leaves_nothing() {
    for solution in [
        "exec bessie",
        // It prints a remark, and leaves out the last line end.
        "echo hello; printf %s \"$(bessie shufflegold.in)\" >shufflegold.out",
        "bessie | sed 's/$/\\r/'",
    ] {
        let (shown, folder) = stress("right", &patient_script(), solution);
        assert_eq!(shown, "passed\n");
        assert_eq!(fs::read_dir(folder.join("tmp")).unwrap().count(), 0);
    }
}

#[test]
fn the_stress_script_stops_at_a_small_input_that_shows_a_fault() {
    let layout = "only the layout is wrong: end each answer with one LF, and print nothing else";
    let wrong = "a wrong answer";
    for (solution, cause, arguments) in [
        ("bessie | awk '{ print $1 + 1 }'", wrong, "--n 2 --m 2 --seed 1"),
        ("bessie; exit 139", "status 139", "--n 2 --m 2 --seed 1"),
        ("bessie | sed 's/$/ /'", layout, "--n 2 --m 2 --seed 1"),
        ("bessie | sed 's/$/ \\r/'", layout, "--n 2 --m 2 --seed 1"),
        ("bessie | xargs", layout, "--n 2 --m 2 --seed 1"),
        (INVERTER, wrong, " --m 3 "),
        (&wrong_if("n > m && n < 2 * m"), wrong, "--n 4 --m 3 "),
        (&wrong_if("m > 1000 && n == m"), wrong, "--n 100000 --m 100000 --shape random "),
        (&wrong_if("m > 10 && n == m + 1"), wrong, "--n 1001 --m 1000 --shape random "),
        (&wrong_if("m > 10 && n == 2 * m - 1"), wrong, "--n 1999 --m 1000 --shape random "),
        (&wrong_if("m > 10 && n == 2 * m"), wrong, "--n 2000 --m 1000 --shape random "),
        (
            &wrong_if("m > 1000 && n > m + 1 && n < 2 * m - 1"),
            wrong,
            "--n 150000 --m 100000 --shape random ",
        ),
        // Where a solution is too slow if it goes through the deck a window at a time.
        (&wrong_if("n / m >= 100000000"), wrong, "--n 1000000000 --m 3 --q 12 "),
    ] {
        let (shown, _) = stress("wrong", &patient_script(), solution);
        let (_, rest) = shown.split_once(&format!("{cause}\nfailed on: bessie gen")).expect(&shown);
        assert!(rest.lines().next().unwrap().contains(arguments), "{solution}: {shown}");
    }
}

#[test]
fn the_stress_script_gives_a_solution_the_graders_stack_or_all_that_is_allowed() {
    let allowed = rustix::process::getrlimit(rustix::process::Resource::Stack).maximum;
    let allowed_kib = allowed.map_or(u64::MAX, |bytes| bytes / 1024);
    for limit_kib in [300_000, 20_000].map(|kib| allowed_kib.min(kib)) {
        let script = format!("ulimit -s {limit_kib}; ulimit -S -s 1024\n{}", patient_script());
        let (shown, _) = stress("stack", &script, "ulimit -S -s >&2; exit 1");
        assert!(shown.starts_with(&format!("{}\nstatus 1\n", limit_kib.min(262_144))), "{shown}");
    }
}

#[test]
fn the_stress_script_stops_a_solution_that_takes_too_long() {
    let (shown, _) = stress("slow", &printed_script(), "exec sleep 600");
    let expected = "a time-out, after 2 s\nfailed on: bessie gen --n 2 --m 2 ";
    assert!(shown.starts_with(expected), "{shown}");
}

#[test]
fn ctrl_c_ends_the_stress_script_under_bash_while_a_solution_runs() {
    let folder = empty_folder("stress-interrupted");
    // A terminal sends its signal to the script's process group, which `timeout` has left.
    let solution = "#!/bin/sh\necho a run >&2; kill -INT -$SCRIPT_GROUP; exec bessie\n";
    fs::write(folder.join("source"), solution).unwrap();
    fs::write(folder.join("stress.sh"), patient_script()).unwrap();
    // Tests that run in the background inherit an ignored SIGINT, which no shell can trap.
    let line = "install source solution
        exec env --default-signal=INT SCRIPT_GROUP=$$ TMPDIR=\"$PWD\" bash stress.sh 2>&1";
    let output = run(shell(line, &folder).process_group(0), "");
    let shown = String::from_utf8(output.stdout).unwrap();
    assert_eq!((shown.as_str(), output.status.code()), ("a run\n", Some(130)));
}

#[test]
fn the_stress_script_leads_from_a_fault_in_large_decks_to_its_explanation() {
    let (said, folder) = stress("explained", &patient_script(), &wrong_if("n > 140000"));
    let after = |words| said.split_once(words).expect(&said).1;
    let position = after("(position ").split(')').next().unwrap();
    let card = after("the card is ").lines().next().unwrap();
    let path = after("the input is ").trim_end();
    let input = fs::read_to_string(path).unwrap();
    assert_eq!(input, generate(after("bessie gen").lines().next().unwrap()));
    assert!(numbers(&input)[1] <= 10 && input.lines().count() < 25, "{said}");

    let explained = shown(&format!("bessie explain {position} '{path}'"), &folder);
    assert!(explained.starts_with(&format!("position {position} holds card {card}\n")));
}
