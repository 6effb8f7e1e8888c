//! What a drive lacks does not fail a save. strace imitates the drives, by failing their calls.

use crate::check;

const IN_PLACE: &str = "; `--save-index - > PATH` writes a file in place";

/// What is shown of a save that fails, and then of the old file.
fn failure(path: &str, cause: &str, advice: &str) -> String {
    format!(
        "bessie: {path}: cannot replace it: {cause}; the old file is unchanged{advice}\n\
        status 1\nold\n"
    )
}

#[test]
fn the_judges_largest_index_is_saved_twice_and_read_back_on_each_drive() {
    for faults in [
        "",
        "-e inject=fsync:error=EOPNOTSUPP",
        "-e inject=fsync:error=EINVAL",
        "-e inject=fsync:error=ENOTTY",
        "-e inject=fsync:error=ENOSYS",
        "-e inject=fchmod,fchown:error=EPERM",
        "-e inject=fsync,fchmod,fchown,fgetxattr,fsetxattr,fremovexattr:error=EOPNOTSUPP",
    ] {
        // With this umask the modes are as fixed as those of FAT.
        let script = format!(
            "drive='{faults}'; umask 077
            for seed in 1 2; do
                ./bessie gen --seed $seed >p; ./bessie p >answers; save new p
                tail -n 5000 p | ./bessie --index new --n 1000000000 | cmp - answers
            done"
        );
        check("lacking", &script, "");
    }
}

#[test]
fn a_real_fault_of_a_sync_leaves_the_old_file() {
    for (error, cause) in [
        ("EIO", "Input/output error (os error 5)"),
        ("ENOSPC", "No space left on device (os error 28)"),
    ] {
        let script = format!(
            "chmod 666 f; drive='-e inject=fsync:error={error}'; save f p; cat f
            find . -name '.bessie-*'"
        );
        check("sync-fault", &script, &failure("f", cause, ""));
    }
}

#[test]
fn a_fault_that_shows_only_at_the_close_leaves_the_old_file() {
    // A first save tells which call closes the draft: the one after the sync.
    let script = "no_sync='-e inject=fsync:error=EOPNOTSUPP'
        chmod 666 f; drive=\"-o calls $no_sync\"; save f p; echo old >f
        earlier=$(sed '/^fsync/q' calls | grep -c '^close(')
        drive=\"$no_sync -e inject=close:error=EIO:when=$((earlier + 1))\"; save f p; cat f";
    check("close-fault", script, &failure("f", "Input/output error (os error 5)", ""));
}

#[test]
fn a_problem_that_the_drive_fails_to_read_is_not_replaced() {
    let script = "cp p q; chmod 666 q; drive=\"-P $PWD/q -e inject=read:error=EIO\"
        save q p; cmp q p; rm q; save q p; cmp q index";
    let expected = "bessie: q: cannot read it to see if it is a problem: Input/output error \
        (os error 5); to replace it, delete it first\nstatus 1\n";
    check("read-fault", script, expected);
}

#[test]
fn a_full_disk_gets_no_advice_that_would_ruin_the_old_file() {
    let script = "mkdir small; mount -t tmpfs -o size=64k,mode=777 none small
        chmod 666 f; cp -p f small; ./bessie gen | save small/f; cat small/* small/.bessie-* 2>&-";
    check("full", script, &failure("small/f", "No space left on device (os error 28)", ""));
}

#[test]
fn a_file_that_is_a_mount_point_gets_advice_that_works() {
    for (options, cause) in [
        ("rw", "Device or resource busy (os error 16)"),
        ("ro", "Read-only file system (os error 30)"),
    ] {
        let script = format!(
            "mkdir d; mount -t tmpfs -o mode=777 none d; touch d/f; mount -o remount,{options} d
            chmod 666 f; mount --bind f d/f; save d/f p; cat f; save - p >d/f; cmp f index"
        );
        check("mount-point", &script, &failure("d/f", cause, IN_PLACE));
    }
}

#[test]
fn another_users_file_in_a_sticky_folder_gets_advice_that_works() {
    let script = "chmod +t .; chmod 666 f; save f p; cat f; find . -name '.bessie-*'
        save - p >f; cmp f index";
    check("sticky", script, &failure("f", "Operation not permitted (os error 1)", IN_PLACE));
}
