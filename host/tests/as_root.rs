//! Saving among several users' files, which only root can set up: `cargo test --test as_root`.
#![cfg(target_os = "linux")] // Users are switched by util-linux's `setpriv`.

mod support;

use std::fs;

use support::*;

/// The script starts in a folder that anyone may write, with the problem `p`, its `index`, and
/// an old file `f`. There `save` runs as user 7, who is in groups 7 and 8.
#[track_caller]
fn check(name: &str, script: &str, expected: &str) {
    let folder = empty_folder(&format!("as-root-{name}"));
    assert_eq!(shown("id -u", &folder), "0\n", "these tests need root");
    fs::write(folder.join("p"), SAMPLE).unwrap();
    // The user may not be able to reach the checkout.
    fs::copy(BESSIE, folder.join("bessie")).unwrap();
    let prelude = "chmod 777 .; chmod a+rx bessie p; bessie --save-index index p; echo old >f
        save() {
            setpriv --reuid 7 --regid 7 --groups 8 ./bessie --save-index \"$@\" || echo status $?
        }";
    assert_eq!(shown(&format!("{prelude}\n{script}"), &folder), expected);
}

#[test]
fn root_keeps_the_owner_and_the_group() {
    let script = "chown 5:6 f; bessie --save-index f p; cmp f index; stat -c %u:%g f";
    check("owner", script, "5:6\n");
}

#[test]
fn a_user_keeps_a_group_of_theirs() {
    let script = "chown 5:8 f; chmod 660 f; save f p; cmp f index; stat -c '%u:%g %a' f";
    check("group", script, "7:8 660\n");
}

#[test]
fn another_group_gets_no_right_that_others_lacked() {
    let script = "chown 7:6 f; chmod 674 f; save f p; cmp f index; stat -c '%u:%g %a' f";
    check("other-group", script, "7:7 644\n");
}

#[test]
fn a_user_saves_under_a_parent_that_is_closed_to_them() {
    let script = "mkdir -p a/b; chmod 777 a/b; chmod 700 a; mv bessie p index a/b; cd a/b
        save f p; save f p; cmp f index";
    check("closed-parent", script, "");
}

#[test]
fn another_users_file_in_a_sticky_folder_stays_and_the_cause_is_named() {
    let script = "chmod +t .; chmod 666 f; save f p; cat f; ls -A; save - p >f; cmp f index";
    let expected = "bessie: f: cannot replace it: Operation not permitted (os error 1); the old \
        file is unchanged; `--save-index - > FILE` writes a file in place\n\
        status 1\nold\nbessie\nf\nindex\np\n";
    check("sticky", script, expected);
}
