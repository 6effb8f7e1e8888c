//! A file keeps its access exactly, and is replaced by a draft only if that is its twin.

use crate::check;

/// Prints all that says who may use `f`.
const ACCESS: &str = "access() { stat -c '%u:%g %a' f; getfattr -d -m - f; }";

/// tmpfs is among the file systems where a twin can be told, whatever the checkout is on.
const ON_TMPFS: &str = "move_to -t tmpfs none";

/// Runs `set_up` and then `saving`, which must keep `f`'s access. `way` is "renamed" or "in place".
#[track_caller]
fn check_way(name: &str, set_up: &str, saving: &str, way: &str) {
    let script = format!(
        "{ACCESS}\n{set_up}; ln f link; access >before; {saving}
        access | diff before -; cmp f index; find . -name '.bessie-*'
        cmp -s link old && echo renamed; cmp -s link index && echo in place"
    );
    check(name, &script, &format!("{way}\n"));
}

const EXT4: usize = 0xef53;

/// strace's options that give every file system this number.
fn as_file_system(number: usize) -> String {
    format!("-e inject=statfs,fstatfs:poke_exit=@arg2={}", hex(&number.to_ne_bytes()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn a_file_of_the_savers_own_is_replaced_by_its_twin() {
    for set_up in ["chown 7:7 f; chmod 604 f", "chown 7:8 f; chmod 6775 f"] {
        check_way("twin", &format!("{ON_TMPFS}; {set_up}"), "save f p", "renamed");
    }
}

#[test]
fn root_can_make_a_twin_of_anyones_file() {
    check_way("root", &format!("{ON_TMPFS}; chown 5:6 f"), "./bessie --save-index f p", "renamed");
}

#[test]
fn a_twin_serves_on_each_known_file_system() {
    // The kernel may lack some, so they are imitated. `stat` confirms each number.
    for (name, number) in [
        ("ext2/ext3", EXT4),
        ("xfs", 0x5846_5342),
        ("btrfs", 0x9123_683e),
        ("overlayfs", 0x794c_7630),
    ] {
        let imitation = as_file_system(number);
        let set_up = format!(
            "{ON_TMPFS}; chown 7:7 f; drive='{imitation}'
            [ $(strace -o /dev/null $drive stat -f -c %T f) = {name} ] || echo not {name}"
        );
        check_way("known", &set_up, "save f p", "renamed");
    }
}

#[test]
fn an_attribute_that_the_draft_has_too_must_have_the_same_value() {
    // Not on tmpfs, which has had users' attributes only since Linux 6.6.
    let as_ext4 = as_file_system(EXT4);
    // SELinux gives every new file its label. strace shows one on the draft, which is asked second.
    let list = format!("flistxattr:when=2:retval=11:poke_exit=@arg2={}", hex(b"user.label\0"));
    for (label, way) in [(b"same", "renamed"), (b"else", "in place")] {
        let get = format!("fgetxattr:when=2:retval=4:poke_exit=@arg3={}", hex(label));
        let script = format!(
            "chown 7:7 f; setfattr -n user.label -v same f; ln f link
            drive='-e inject={list} -e inject={get} {as_ext4}'; save f p; cmp f index
            cmp -s link old && echo renamed || echo in place"
        );
        check("label", &script, &format!("{way}\n"));
    }
}

#[test]
fn a_file_whose_owner_or_group_may_be_an_outsider_is_written_in_place() {
    for ids in ["65534:6", "5:65534"] {
        let set_up = format!("{ON_TMPFS}; chown {ids} f");
        check_way("outsider", &set_up, "./bessie --save-index f p", "in place");
    }
}

#[test]
fn any_other_file_is_written_in_place() {
    for set_up in [
        "chown 5:8 f; chmod 660 f",
        "chown 5:8 f; chmod 660 f; chmod +t .",
        "chown 7:6 f; chmod 640 f",
        "chown 7:7 f; setfacl -m u:9:rw f",
        "chown 7:7 f; setfacl -d -m u:9:rw .",
        "setfacl -d -m u:9:rw .; rm f; cp old f; chown 7:7 f",
        "chown 7:7 f; setfattr -n user.origin -v here f",
        "chown 7:7 f; chmod 6775 f; chmod 755 .",
        // No one can tell what else this file system keeps.
        "move_to -t ramfs none; chown 7:7 f",
    ] {
        check_way("in-place", set_up, "save f p", "in place");
    }
}

#[test]
fn so_is_a_file_whose_twin_cannot_be_made_or_told() {
    for call in ["fchown", "fchmod", "flistxattr", "fstatfs", "/^rename"] {
        let set_up = format!("{ON_TMPFS}; chown 7:8 f; drive='-e inject={call}:error=EPERM'");
        check_way("no-twin", &set_up, "save f p", "in place");
    }
}

#[test]
fn a_rootless_container_keeps_a_group_from_outside_it() {
    let set_up = format!("{ON_TMPFS}; chown 7:6 f; chmod 660 f; mkfifo -m 666 made mapped");
    let saving = r#"setpriv --reuid 7 --regid 7 --groups 6 unshare --user \
            sh -c 'echo >made; read _ <mapped; exec ./bessie --save-index f p' &
        read _ <made; printf '0 7 1\n1 100000 65536\n' >map
        cat map >/proc/$!/uid_map; cat map >/proc/$!/gid_map; echo >mapped; wait"#;
    check_way("container", &set_up, saving, "in place");
}

#[test]
fn a_folders_default_acl_reaches_a_new_file() {
    let script = "setfacl -d -m u:9:rw .; save new p; getfacl -n new | grep :9:";
    check("default-acl", script, "user:9:rw-\n");
}

#[test]
fn a_draft_starts_private_and_gets_no_byte_unless_it_is_a_twin() {
    // Once it has the old mode, the folder's ACL lets user 9 open it.
    let script = format!(
        r"{ON_TMPFS}; chown 7:7 f; chmod 640 f; setfacl -d -m u:9:r .; drive='-o calls -y'; save f p
        draft=$(grep '^openat(.*, 0600)' calls | grep -o '\.bessie-[0-9a-f]*' | uniq)
        echo $draft | wc -w; grep -c ^write.*$draft calls"
    );
    check("empty-draft", &script, "1\n0\n");
}

/// The guard itself is a setting of the whole machine, which a test may not change.
#[test]
fn the_old_file_is_opened_so_that_the_guard_for_sticky_folders_applies() {
    let script =
        r#"chmod 666 f; drive='-o calls'; save f p; grep -o '"f", O_WRONLY|[A-Z_]*' calls"#;
    check("sticky-guard", script, "\"f\", O_WRONLY|O_CREAT\n");
}
