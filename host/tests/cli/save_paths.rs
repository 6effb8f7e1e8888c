//! `--save-index` on links, devices, and files that it must not harm.
//!
//! No test names /dev/stdout, which a faulty build run by root would replace.

use std::fs;
use std::io::Read;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use crate::SET_USER;
use crate::support::*;

/// It holds the problem `p`, its `index`, and `out`, which names standard output.
fn folder(name: &str) -> PathBuf {
    let folder = empty_folder(&format!("save-{name}"));
    fs::write(folder.join("p"), "5 3 2  3 1 2  1 2\n").unwrap();
    fs::copy(repository().join("core/tests/stored/v1-sample.index"), folder.join("index")).unwrap();
    std::os::unix::fs::symlink("/proc/self/fd/1", folder.join("out")).unwrap();
    folder
}

/// In the script, `save` prints its status unless that is 0, and has no privilege of root's.
#[track_caller]
fn check(name: &str, script: &str, expected: &str) {
    let save = "save() { $user bessie --save-index \"$@\" || echo status $? >&2; }";
    assert_eq!(shown(&format!("{SET_USER}\n{save}\n{script}"), &folder(name)), expected);
}

#[test]
fn its_input_is_refused_by_any_name() {
    for (args, name) in [
        ("p <p", "p"),
        ("hard p", "hard"),
        ("soft <hard", "soft"),
        ("out p >>p", "out"),
        ("- p 1<>p", "-"),
    ] {
        let refusal = format!("bessie: {name}: the index would replace its own input\nstatus 1\n");
        let script = format!("ln p hard; ln -s p soft; save {args}; cat p");
        check("own-input", &script, &(refusal + "5 3 2  3 1 2  1 2\n"));
    }
}

#[test]
fn a_name_for_standard_output_appends_as_a_dash_does() {
    for name in ["out", "f", "-"] {
        let script =
            format!("printf HEAD >f; save {name} p >>f; head -c 4 f; tail -c +5 f | cmp - index");
        check("append", &script, "HEAD");
    }
}

#[test]
fn standard_output_may_be_an_unlinked_file_or_a_pipe() {
    let script = "exec 3>gone 4<gone; rm gone; save out p >&3; cmp - index <&4
        save out p | cmp - index; stat -c '%n %F' $(ls -A)";
    check("unlinked", script, "index regular file\nout symbolic link\np regular file\n");
}

#[test]
fn standard_output_may_be_a_socket() {
    let folder = folder("socket");
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    let mut command = bessie(&["--save-index", "out", "p"]);
    assert!(command.current_dir(&folder).stdout(OwnedFd::from(theirs)).status().unwrap().success());
    drop(command);
    let mut received = Vec::new();
    ours.read_to_end(&mut received).unwrap();
    assert_eq!(received, fs::read(folder.join("index")).unwrap());
}

#[test]
fn links_stay_whether_or_not_their_file_is_there() {
    let script = "mkdir d; ln -s d/next l; ln -s f d/next
        for time in first second; do save l p; cmp d/f index; echo old >d/f; done
        stat -c '%n %F' l d/*";
    check("links", script, "l symbolic link\nd/f regular file\nd/next symbolic link\n");
}

#[test]
fn a_link_that_leads_nowhere_is_an_error_and_stays() {
    let script = "ln -s loop loop; ln -s absent/f lost
        for link in loop lost; do save $link p 2>&1 | cut -d: -f2,3; readlink $link; done";
    let expected = " loop: cannot write\nstatus 1\nloop\n lost: cannot write\nstatus 1\nabsent/f\n";
    check("bad-links", script, expected);
}

#[test]
fn a_problem_is_not_replaced_through_a_pipe_or_a_link() {
    let script = "cp p copy; ln -s p soft
        for path in p soft; do cat p | save $path 2>&1 | cut -d, -f1; done; cmp p copy";
    let expected =
        "bessie: p: this is a problem\nstatus 1\nbessie: soft: this is a problem\nstatus 1\n";
    check("problem", script, expected);
}

#[test]
fn a_problem_is_refused_even_if_it_is_standard_output_too() {
    let script = "cp p q; { save q p 1<>q; } 2>&1 | cut -d, -f1; cmp p q";
    check("problem-as-output", script, "bessie: q: this is a problem\nstatus 1\n");
}

#[test]
fn a_fifo_takes_the_bytes() {
    check("fifo", "mkfifo f; cmp f index & save f p; wait; stat -c %F f", "fifo\n");
}

#[test]
fn a_read_only_file_is_refused() {
    let expected = "bessie: f: cannot write: Permission denied (os error 13)\nstatus 1\nold\n";
    check("read-only", "echo old >f; chmod 444 f; save f p; cat f", expected);
}

#[test]
fn a_parent_that_may_not_be_entered_does_not_matter() {
    let script = "mkdir -p a/b; cp p index a/b; cd a/b; chmod 0 ..
        for time in first second; do save f p; cmp f index; echo old >f; done; chmod 755 ..";
    check("closed-parent", script, "");
}

#[test]
fn a_folder_that_cannot_be_written_leaves_a_way_that_works() {
    let script = "mkdir d; echo old >d/f; chmod 555 d; save d/f p; cat d/f
        save - p >d/f; cmp d/f index; chmod 755 d";
    let expected = "bessie: d/f: cannot replace it: Permission denied (os error 13); the old file \
        is unchanged; `--save-index - > PATH` writes a file in place\nstatus 1\nold\n";
    check("folder", script, expected);
}

#[test]
fn a_mode_stays_and_a_new_file_follows_the_umask() {
    let script = "umask 027; echo old >f; chmod 604 f; save f p; save new p; stat -c %a f new";
    check("modes", script, "604\n640\n");
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_other() {
    let script = "echo old >f; trap '' XFSZ; bessie gen | (ulimit -f 9; save f); cat f; ls -A";
    let expected = "bessie: f: cannot replace it: File too large (os error 27); the old file is \
        unchanged\nstatus 1\nold\nf\nindex\nout\np\n";
    check("halfway", script, expected);
}

#[test]
fn a_file_that_is_being_written_is_no_more_readable_than_the_old() {
    // SIGXFSZ kills it halfway, so that the new file is left to be looked at.
    let script = "umask 0; echo old >f; chmod 600 f
        { bessie gen | (ulimit -c 0; ulimit -f 9; env --default-signal=XFSZ bessie --save-index f); } 2>/dev/null
        find . -name '.bessie-*' -size +0 -perm 600 | wc -l";
    check("private", script, "1\n");
}
