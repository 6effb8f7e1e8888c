//! What a save leaves when it fails or is killed.

use crate::check;

/// Each has `save f p` go its way, for an index of several writes.
const BY_A_TWIN: &str = "move_to -t tmpfs none; chown 7:7 f
    ./bessie gen --m 20000 >p; ./bessie --save-index index p";
const IN_PLACE: &str = "move_to -t tmpfs none; chmod 666 f
    ./bessie gen --m 20000 >p; ./bessie --save-index index p";

const FULL: &str = "No space left on device (os error 28)";
const BROKEN: &str = "Input/output error (os error 5)";

fn unchanged(cause: &str) -> String {
    format!("bessie: f: cannot replace it: {cause}; the old file is unchanged\nstatus 1\n")
}

/// Kills a save of `old` at each call that changes a file, and prints what `f` is then: `old`,
/// `new` or `damaged`. A line that repeats is left out. Each time, another save must mend it.
const KILL_AT_EACH_CALL: &str = r#"
    state() {
        case $(./bessie --index f 2>&-) in
            "$(./bessie --index old)") echo old ;;
            "$(./bessie --index index)") echo new ;;
            *) echo damaged ;;
        esac
    }
    drive='-o calls -e trace=write,fsync,ftruncate,fchown,fchmod,/^rename,/^unlink'; save f p
    grep -o '^[a-z0-9]*' calls | awk '{ print $1, ++count[$1] }' | while read call count; do
        cp old f; drive="-e inject=$call:signal=KILL:when=$count"
        [ "$(save f p 2>&-)" = 'status 137' ] || echo "not killed at $call $count"
        state; drive=; save f p; cmp f index
    done | uniq"#;

#[test]
fn an_ordinary_save_that_is_killed_at_any_call_leaves_a_whole_index() {
    check("killed", &format!("{BY_A_TWIN}{KILL_AT_EACH_CALL}"), "old\nnew\n");
}

#[test]
fn a_save_in_place_that_is_killed_at_any_call_is_mended_by_the_next() {
    check("killed-in-place", &format!("{IN_PLACE}{KILL_AT_EACH_CALL}"), "old\ndamaged\nnew\n");
}

#[test]
fn a_new_file_is_whole_or_absent() {
    let script =
        "./bessie gen >p; drive='-e inject=write:signal=KILL:when=2'; save new p 2>&-; ls n*";
    check("killed-new", script, "status 137\nls: cannot access 'n*': No such file or directory\n");
}

#[test]
fn a_full_disk_leaves_the_old_file_either_way() {
    for way in [BY_A_TWIN, IN_PLACE] {
        // The disk is filled, and then a part of the index's size is freed.
        let script = format!(
            "{way}; ./bessie gen >p; head -c 128K /dev/zero >room
            mount -o remount,size=$(($(du -sk . | cut -f1) + 1024))k .; cat /dev/zero >filler 2>&-
            rm room; save f p; cmp f old; find . -name '.bessie-*'"
        );
        check("full", &script, &unchanged(FULL));
    }
}

#[test]
fn a_fault_of_the_first_sync_leaves_the_old_file_either_way() {
    for way in [BY_A_TWIN, IN_PLACE] {
        for (error, cause) in [("EIO", BROKEN), ("ENOSPC", FULL)] {
            let script = format!(
                "{way}; drive='-e inject=fsync:error={error}'; save f p; cmp f old
                find . -name '.bessie-*'"
            );
            check("sync-fault", &script, &unchanged(cause));
        }
    }
}

#[test]
fn a_fault_that_shows_only_at_the_close_leaves_the_old_file_either_way() {
    for way in [BY_A_TWIN, IN_PLACE] {
        // A first save tells which call closes the file: the one after the sync.
        let script = format!(
            r#"{way}; no_sync='-e inject=fsync:error=EOPNOTSUPP'
            drive="-o calls $no_sync"; save f p; cp old f
            earlier=$(sed '/^fsync/q' calls | grep -c '^close(')
            drive="$no_sync -e inject=close:error=EIO:when=$((earlier + 1))"; save f p; cmp f old"#
        );
        check("close-fault", &script, &unchanged(BROKEN));
    }
}

#[test]
fn a_fault_after_the_rehearsal_is_told_of_and_mended_by_saving_again() {
    let expected = format!(
        "bessie: f: cannot write: {BROKEN}; the index may now be damaged, and saving again mends \
        it\nstatus 1\n"
    );
    // The rehearsal takes five writes.
    for fault in ["write:when=7", "ftruncate:when=1", "ftruncate:when=2", "fsync:when=2"] {
        let script = format!(
            "{IN_PLACE}; drive='-e inject={fault}:error=EIO'; save f p; drive=; save f p; cmp f index"
        );
        check("late-fault", &script, &expected);
    }
}

#[test]
fn a_file_that_the_drive_fails_to_read_is_not_replaced() {
    let script = "chmod 666 f; drive=\"-P $PWD/f -e inject=read:error=EIO\"; save f p; cmp f old";
    let expected = format!(
        "bessie: f: cannot read it to see if it is an index: {BROKEN}; to replace it, delete it \
        first\nstatus 1\n"
    );
    check("read-fault", script, &expected);
}

#[test]
fn a_file_whose_kind_cannot_be_told_is_not_replaced() {
    for calls in ["fstat", "statx", "%%stat"] {
        let script = format!(
            r#"cp p q; chmod 666 q; drive="-P $PWD/q -P q -e inject={calls}:error=EIO"
            save q p 2>&-; cmp q p"#
        );
        check("stat-fault", &script, "status 1\n");
    }
}
