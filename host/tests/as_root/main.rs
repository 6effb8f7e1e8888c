//! Saving among several users' files and on other drives, which only root can set up:
//! `cargo test --test as_root`, after `.ci/install`.
#![cfg(target_os = "linux")] // Users are switched by util-linux's `setpriv`.

#[path = "../support/mod.rs"]
mod support;

mod access;
mod drives;
mod faults;
mod stops;

use std::fs;
use std::process::Command;

use support::*;

/// `save` runs as user 7, who is in groups 7 and 8, and prints its status unless that is 0.
/// If `$drive` is set, it has strace's options for the faults of a drive.
///
/// The command is copied, since that user may not be able to reach the checkout. `move_to` goes on
/// in a new folder, which it mounts with its arguments.
const PRELUDE: &str = r#"exec 2>&1
    install "$0" bessie; chmod 777 .; chmod a+r p; ./bessie --save-index index p
    ./bessie gen --m 1000 | ./bessie --save-index old; cp old f; chmod 644 f
    save() {
        ${drive:+strace -o /dev/null $drive} setpriv --reuid 7 --regid 7 --groups 8 \
            ./bessie --save-index "$@" || echo status $?
    }
    move_to() {
        mkdir moved; mount "$@" moved; chmod 777 moved; cp -p bessie p index old f moved; cd moved
    }"#;

/// The script starts in a folder that anyone may write, with the problem `p`, its `index`, an
/// `old` index, and a copy `f` of that. Only the script sees what it mounts.
fn shown_as_root(name: &str, script: &str) -> String {
    let folder = empty_folder(&format!("as-root-{name}"));
    assert_eq!(shown("id -u", &folder), "0\n", "these tests need root");
    fs::write(folder.join("p"), SAMPLE).unwrap();
    let mut shell = Command::new("unshare");
    shell.args(["--mount", "sh", "-c", &format!("{PRELUDE}\n{script}\nexit 0"), BESSIE]);
    stdout(shell.current_dir(folder).env("LC_ALL", "C"), "")
}

#[track_caller]
fn check(name: &str, script: &str, expected: &str) {
    assert_eq!(shown_as_root(name, script), expected, "{script}");
}

#[test]
fn a_user_saves_under_a_parent_that_is_closed_to_them() {
    let script = "mkdir -p a/b; chmod 777 a/b; chmod 700 a; mv bessie p index a/b; cd a/b
        save f p; save f p; cmp f index";
    check("closed-parent", script, "");
}

#[test]
fn a_file_is_not_taken_for_one_of_the_same_number_on_another_drive() {
    // Since Linux 5.9, each tmpfs numbers its own files.
    let script = "mkdir a b; mount -t tmpfs none a; mount -t tmpfs none b; cp p a/p; cp old b/f
        [ $(stat -c %i a/p) = $(stat -c %i b/f) ] || echo 'their numbers differ'
        ./bessie --save-index b/f a/p; cmp b/f index";
    check("same-number", script, "");
}

#[test]
fn a_block_device_is_refused() {
    // These numbers lead to no driver, so a faulty build can overwrite nothing.
    let shown = shown_as_root("block-device", "mknod -m 666 disk b 0 0; save disk p");
    assert!(shown.starts_with("bessie: disk: this is a device, so it is not written"), "{shown}");
    assert!(shown.ends_with("\nstatus 1\n"), "{shown}");
}

/// As on macOS, the names then lead to files that are not the open one.
#[test]
fn standard_output_is_known_by_name() {
    let script = "mount -t tmpfs none /dev; mkdir /dev/fd; touch /dev/stdout /dev/fd/1
        for name in /dev/stdout /dev/fd/1; do
            ./bessie --save-index $name p | cmp - index
            ./bessie --save-index $name p >>p
        done";
    let expected = "bessie: /dev/stdout: the index would replace its own input\n\
        bessie: /dev/fd/1: the index would replace its own input\n";
    check("names", script, expected);
}
