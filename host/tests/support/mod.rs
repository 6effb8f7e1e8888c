//! Running programs, for the tests and the benchmarks.
#![allow(dead_code, reason = "each of them uses a part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::{env, fs, thread};

pub const BESSIE: &str = env!("CARGO_BIN_EXE_bessie");

pub const SAMPLE: &str = "5 3 5\n3\n1\n2\n1\n2\n3\n4\n5\n";
pub const SAMPLE_ANSWERS: &str = "4\n5\n3\n1\n2\n";

/// Cycles of 17 and 129 are one past a stride, which takes the most waypoints.
pub const SHAPES: [&str; 10] = [
    "random",
    "identity",
    "reverse",
    "one-path",
    "one-cycle",
    "cycles-2",
    "cycles-9",
    "cycles-17",
    "cycles-129",
    "cycles-257",
];

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A path under `target/`. Each user picks its own name.
pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn empty_folder(name: &str) -> PathBuf {
    let _ = fs::remove_dir_all(scratch(name));
    fs::create_dir(scratch(name)).unwrap();
    scratch(name)
}

/// A shell in `folder`, with the command on its PATH.
pub fn shell(script: &str, folder: &Path) -> Command {
    let bin = Path::new(BESSIE).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(folder).env("LC_ALL", "C");
    shell.env("PATH", format!("{bin}:{}", env::var("PATH").unwrap()));
    shell
}

/// What a terminal would show of a script.
pub fn shown(script: &str, folder: &Path) -> String {
    let output = run(&mut shell(&format!("exec 2>&1\n{script}"), folder), "");
    String::from_utf8(output.stdout).unwrap()
}

/// A page's blocks of code in `language`.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let (text, fence) =
        (fs::read_to_string(repository().join(page)).unwrap(), format!("{language}\n"));
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(&fence)).map(Into::into).collect()
}

pub fn write_scratch(name: &str, contents: impl AsRef<[u8]>) -> String {
    fs::write(scratch(name), contents).unwrap();
    scratch(name).into_os_string().into_string().unwrap()
}

pub fn bessie(args: &[&str]) -> Command {
    let mut command = Command::new(BESSIE);
    command.args(args);
    command
}

pub fn spawn_piped(command: &mut Command) -> Child {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    child.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"))
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let (mut child, input) = (spawn_piped(command), input.as_ref());
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // A program that refuses its input may leave the rest unread.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    })
}

/// The standard output of a program that must succeed.
#[track_caller]
pub fn stdout(command: &mut Command, input: impl AsRef<[u8]>) -> String {
    let output = run(command, input);
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// `args` are separated by spaces.
pub fn generate(args: &str) -> String {
    stdout(bessie(&["gen"]).args(args.split_whitespace()), "")
}

pub fn answers(input: &str) -> String {
    stdout(&mut bessie(&[]), input)
}

pub fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}
