//! `--save-index` on links, pipes, and files that it must not harm.
//!
//! No test names /dev/stdout, which a faulty build run by root would replace.

use std::fs;
use std::io::Read;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use crate::SET_USER;
use crate::support::*;

/// It holds the problem `p`, its `index`, an `old` index, and `out`, which names standard output.
fn folder(name: &str) -> PathBuf {
    let folder = empty_folder(&format!("save-{name}"));
    fs::write(folder.join("p"), "5 3 2  3 1 2  1 2\n").unwrap();
    fs::copy(repository().join("core/tests/stored/v1-sample.index"), folder.join("index")).unwrap();
    stdout(bessie(&["--save-index", "old"]).current_dir(&folder), "1 1 0 1");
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
fn its_input_is_refused_however_few_files_may_be_open() {
    let script = "cp p copy
        for limit in 4 5 6 7 8; do
            (ulimit -n $limit; bessie --save-index p p); echo $?
            (exec 1<>p; ulimit -n $limit; bessie --save-index - p); echo $?
        done 2>/dev/null | grep -cx 0; cmp p copy";
    check("few-files", script, "0\n");
}

#[test]
fn a_name_for_standard_output_appends_as_a_dash_does() {
    for name in ["out", "f", "-"] {
        check("append", &format!("cp old f; save {name} p >>f; cat old index | cmp - f"), "");
    }
    let script = "echo HEAD >f; save /proc/self/fd/1 p >>f; echo HEAD | cat - index | cmp - f";
    check("append", script, "");
}

#[test]
fn a_file_that_has_no_name_any_more_is_written_in_place() {
    let script =
        "cp old gone; exec 3<gone; rm gone; save /proc/self/fd/3 p; cmp - index <&3; ls -A";
    check("nameless", script, "index\nold\nout\np\n");
}

#[test]
fn standard_output_may_be_an_unlinked_file_or_a_pipe() {
    let script = "exec 3>gone 4<gone; rm gone; save out p >&3; cmp - index <&4
        save out p | cmp - index; stat -c '%n %F' $(ls -A)";
    check(
        "unlinked",
        script,
        "index regular file\nold regular file\nout symbolic link\np regular file\n",
    );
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
        for time in first second; do save l p; cmp d/f index; cp old d/f; done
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
        "bessie: p: this is not an index\nstatus 1\nbessie: soft: this is not an index\nstatus 1\n";
    check("problem", script, expected);
}

#[test]
fn a_problem_is_refused_even_if_it_is_standard_output_too() {
    let script = "cp p q; { save q p 1<>q; } 2>&1 | cut -d, -f1; cmp p q";
    check("problem-as-output", script, "bessie: q: this is not an index\nstatus 1\n");
}

#[test]
fn a_fifo_takes_the_bytes() {
    check("fifo", "mkfifo f; cmp f index & save f p; wait; stat -c %F f", "fifo\n");
}

#[test]
fn a_read_only_file_is_refused() {
    let expected = "bessie: f: cannot write: Permission denied (os error 13)\nstatus 1\n";
    check("read-only", "cp old f; chmod 444 f; save f p; cmp f old", expected);
}

#[test]
fn a_file_that_cannot_be_read_is_refused_until_it_is_deleted() {
    let script = "cp p f; chmod 200 f; save f p; chmod 600 f; cmp f p; rm f; save f p; cmp f index";
    let expected = "bessie: f: cannot read it to see if it is an index: Permission denied \
        (os error 13); to replace it, delete it first\nstatus 1\n";
    check("write-only", script, expected);
}

#[test]
fn a_parent_that_may_not_be_entered_does_not_matter() {
    let script = "mkdir -p a/b; cp p index old a/b; cd a/b; chmod 0 ..
        for time in first second; do save f p; cmp f index; cp old f; done; chmod 755 ..";
    check("closed-parent", script, "");
}

#[test]
fn a_file_in_a_closed_folder_is_written_in_place() {
    let script = "mkdir d; bessie gen | save d/f; ln d/f link; chmod 555 d
        save d/f p; cmp d/f index; cmp link index; chmod 755 d";
    check("folder", script, "");
}

#[test]
fn a_save_in_place_waits_for_a_lock_and_says_so() {
    // The shell holds the lock, as a first save would, until the second has spoken.
    let script = "mkdir d; cp old d/f; chmod 555 d; exec 3>>d/f; flock 3
        save d/f p 2>&1 3>&- | { read said; echo $said; cmp d/f old; flock -u 3; cat; }
        cmp d/f index; chmod 755 d";
    check("lock", script, "bessie: d/f: waiting for another program to unlock it\n");
}

#[test]
fn a_save_that_has_waited_for_a_lock_looks_at_the_file_again() {
    let script = "mkdir d; cp old d/f; chmod 555 d; exec 3>>d/f; flock 3
        save d/f p 2>&1 3>&- | { read said; cp p d/f; flock -u 3; cut -d, -f1; }
        cmp d/f p; : >d/f; save d/f p; cmp d/f index; chmod 755 d";
    check("lock-and-look", script, "bessie: d/f: this is not an index\nstatus 1\n");
}

#[test]
fn a_mode_stays_and_a_new_file_follows_the_umask() {
    let script = "umask 027; cp old f; chmod 604 f; save f p; save new p; stat -c %a f new";
    check("modes", script, "604\n640\n");
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_with_its_time_and_no_other() {
    let script = "mkdir d; cp old d/f; touch -d 2013-12-13 d/f; trap '' XFSZ
        bessie gen | (ulimit -f 200; save d/f); cmp d/f old; date -r d/f +%F; ls -A d";
    let expected = "bessie: d/f: cannot replace it: File too large (os error 27); the old file \
        is unchanged\nstatus 1\n2013-12-13\nf\n";
    check("halfway", script, expected);
}
