//! What a save leaves and says when its drive fails.

use crate::check;

/// Each has `save f p` go its way, for an index of several writes. In place, `f` is root's.
const BY_A_TWIN: &str = "move_to -t tmpfs none; chown 7:7 f
    ./bessie gen --m 20000 >p; ./bessie --save-index index p";
const IN_PLACE: &str = "move_to -t tmpfs none; chmod 666 f
    ./bessie gen --m 20000 >p; ./bessie --save-index index p";

const FULL: &str = "No space left on device (os error 28)";
const BROKEN: &str = "Input/output error (os error 5)";

/// Fills the disk but for a part of the size of `p`'s index.
const FILL: &str = "./bessie gen >p; ./bessie --save-index index p; head -c 128K /dev/zero >room
    mount -o remount,size=$(($(du -sk . | cut -f1) + 1024))k .; cat /dev/zero >filler 2>&-; rm room";

fn lost(cause: &str) -> String {
    format!("bessie: f: cannot write: {cause}; the old index is lost\nstatus 1\n")
}

fn unchanged(cause: &str) -> String {
    format!("bessie: f: cannot replace it: {cause}; the old file is unchanged\nstatus 1\n")
}

#[test]
fn a_full_disk_leaves_the_old_file_and_its_time_either_way() {
    // The second has no room even for an empty file.
    for fill in [FILL, "mount -o remount,nr_inodes=$(df --output=iused . | tail -n 1 | xargs) ."] {
        for way in [BY_A_TWIN, IN_PLACE] {
            let script = format!(
                "{way}; touch -d 2013-12-13 f; {fill}
                save f p; cmp f old; date -r f +%F; find . -name '.bessie-*'"
            );
            check("full", &script, &(unchanged(FULL) + "2013-12-13\n"));
        }
    }
}

#[test]
fn a_full_disk_costs_the_old_index_in_a_closed_folder_and_says_so() {
    let script = format!(
        "{IN_PLACE}; {FILL}; chmod 755 .; save f p; ./bessie --index f 2>&- || echo refused
        rm filler; save f p; cmp f index"
    );
    check("full-closed", &script, &(lost(FULL) + "refused\n"));
}

#[test]
fn the_scratch_file_has_the_indexs_size_and_other_bytes_that_do_not_compress() {
    let script = format!(
        "{IN_PLACE}; drive='-e inject=/^unlink:error=EIO'
        keep_as() {{ find . -name '.bessie-*' -size +0 -exec mv {{}} $1 ';'; }}
        save f p; keep_as scratch
        size=$(wc -c <index); [ $(wc -c <scratch) = $size ] || echo 'another size'
        [ $(gzip <scratch | wc -c) -ge $size ] || echo 'it compresses'
        ./bessie gen --m 20000 --shape reverse | save f; keep_as second
        cmp -n 30000 scratch second"
    );
    check("scratch", &script, "");
}

#[test]
fn a_new_file_whose_sync_fails_is_not_made() {
    let script =
        "drive='-e inject=fsync:error=EIO'; save new p; find . -name new -o -name '.bessie-*'";
    check("sync-new", script, &format!("bessie: new: cannot write: {BROKEN}\nstatus 1\n"));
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
fn a_fault_after_the_file_is_emptied_is_told_of() {
    for lacks in ["", "-e inject=ftruncate:error=EOPNOTSUPP"] {
        // The scratch file takes five writes and a sync.
        for fault in ["write:when=7", "fsync:when=2"] {
            let script =
                format!("{IN_PLACE}; drive='{lacks} -e inject={fault}:error=EIO'; save f p");
            check("late-fault", &script, &lost(BROKEN));
        }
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
