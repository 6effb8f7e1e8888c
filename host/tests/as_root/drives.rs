//! What a drive lacks does not fail a save. strace imitates the drives, by failing their calls.

use crate::check;

#[test]
fn the_judges_largest_index_is_saved_each_way_and_read_back_on_each_drive() {
    for faults in [
        "",
        "-e inject=fsync:error=EOPNOTSUPP",
        "-e inject=fsync:error=EINVAL",
        "-e inject=fsync:error=ENOTTY",
        "-e inject=fsync:error=ENOSYS",
        // As on a default `rclone mount`.
        "-e inject=lseek,pwrite64:error=ESPIPE",
        "-e inject=flock:error=ENOLCK",
        "-e inject=fchmod,fchown,utimensat:error=EPERM",
        "-e inject=fsync,fchmod,fchown,flistxattr,flock,ftruncate,utimensat:error=EOPNOTSUPP",
    ] {
        // As a new file, over that, as another user's, and in a closed folder.
        let script = format!(
            "drive='{faults}'; mkdir -m 777 d
            for seed in 1 2 3 4; do
                [ $seed != 3 ] || {{ chown 5 d/new; chmod 666 d/new; }}
                [ $seed != 4 ] || chmod 555 d
                ./bessie gen --seed $seed >p; ./bessie p >answers; save d/new p
                ./bessie --save-index - p | cmp - d/new
                tail -n 5000 p | ./bessie --index d/new --n 1000000000 | cmp - answers
            done"
        );
        check("lacking", &script, "");
    }
}

#[test]
fn a_file_that_is_a_mount_point_is_written_in_place() {
    // The folder's drive has no room for a draft.
    for options in ["size=4k", "ro"] {
        let script = format!(
            "mkdir d; mount -t tmpfs -o mode=777 none d; cp p d/f; mount -o remount,{options} d
            chown 7:7 f; mount --bind f d/f; save d/f p; cmp f index; ls -A d"
        );
        check("mount-point", &script, "f\n");
    }
}

#[test]
fn a_size_limit_that_the_index_just_fits_is_enough_each_way() {
    for set_up in ["chown 7:7 f", "chmod 666 f", "chmod 666 f; chmod 755 ."] {
        let script = format!(
            "./bessie gen --seed 2 | ./bessie --save-index f; {set_up}
            ./bessie gen >p; ./bessie --save-index index p
            prlimit --pid $$ --fsize=$(wc -c <index); save f p; cmp f index"
        );
        check("size-limit", &script, "");
    }
}
