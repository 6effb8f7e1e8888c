//! No one but the saver gains access. The kernel is asked, as each of several users.

use crate::{check, shown_as_root};

/// Prints which of these users can open `f`, and how. Each has the group after the colon.
/// User 5 owns some of the old files, 9 is named in ACLs, and group 7 is the saver's own.
const RIGHTS: &str = r#"rights() {
    for user in 5:5 9:9 16:6 17:7 18:8 20:20; do
        as="setpriv --reuid ${user%:*} --regid ${user#*:} --clear-groups sh -c"
        $as ': <f' 2>/dev/null && printf '%s reads, ' $user
        $as ': >>f' 2>/dev/null && printf '%s writes, ' $user
    done
    echo
}"#;

const NO_FCHMOD: &str = "drive='-e inject=fchmod,fchown:error=EPERM'";

/// Saves over `f` as `set_up` leaves it, and gives the new owner, group and mode.
///
/// No one may gain a right, and there must be a warning just if someone loses one.
#[track_caller]
fn saved_over(name: &str, set_up: &str) -> String {
    let script = format!(
        "{RIGHTS}\n{set_up}; rights; save f p 2>said; rights; stat -c '%u:%g %a' f
        cmp f index; cat said"
    );
    let shown = shown_as_root(name, &script);
    let [before, after, status, ref said @ ..] = shown.lines().collect::<Vec<_>>()[..] else {
        panic!("{set_up}: {shown}");
    };
    let gained: Vec<_> =
        after.split_inclusive(", ").filter(|right| !before.contains(right)).collect();
    assert_eq!(gained, [""; 0], "{set_up}: {shown}");
    match said {
        [] => assert_eq!(after, before, "{set_up}: no warning"),
        [warning] if warning.contains("may have lost access") => {
            assert_ne!(after, before, "{set_up}: {warning}");
        }
        _ => panic!("{set_up}: {shown}"),
    }
    status.into()
}

#[test]
fn the_kernel_is_really_asked() {
    let script = format!("{RIGHTS}\nchown 5:6 f; chmod 640 f; setfacl -m u:9:w f; rights");
    check("asked", &script, "5:5 reads, 5:5 writes, 9:9 writes, 16:6 reads, \n");
}

#[test]
fn root_keeps_the_owner_and_the_group() {
    let script = "chown 5:6 f; ./bessie --save-index f p; cmp f index; stat -c %u:%g f";
    check("owner", script, "5:6\n");
}

#[test]
fn a_group_of_the_savers_keeps_its_mode() {
    assert_eq!(saved_over("group", "chown 7:8 f; chmod 2664 f"), "7:8 2664");
    assert_eq!(saved_over("group", "chown 5:8 f; chmod 660 f"), "7:8 660");
    assert_eq!(saved_over("group", "chown 5:8 f; chmod 4666 f"), "7:8 666");
}

#[test]
fn another_group_and_others_get_only_the_rights_that_both_had() {
    for (old, new) in [(604, 600), (640, 600), (674, 644), (646, 644), (644, 644), (2666, 666)] {
        let set_up = format!("chown 7:6 f; chmod {old} f");
        assert_eq!(saved_over("other-group", &set_up), format!("7:7 {new}"));
    }
}

#[test]
fn an_acl_is_carried_over() {
    let set_up = "chown 7:8 f; chmod 600 f; setfacl -m u:9:rw f";
    assert_eq!(saved_over("acl", set_up), "7:8 660");
    assert_eq!(saved_over("acl", &format!("{set_up}; setfacl -d -m u:20:rw .")), "7:8 660");
}

#[test]
fn an_old_owner_whom_the_acl_may_shut_out_is_warned_of() {
    // The mode's group bits say `rw`, but the group's own entry gives nothing.
    let script = "chown 5:8 f; chmod 606 f; setfacl -m u:7:rw f; save f p 2>&1 | cut -d: -f3";
    check("acl-owner", script, " saved, but some users may have lost access\n");
}

#[test]
fn a_folders_default_acl_reaches_only_a_new_file() {
    let set_up = "chown 7:8 f; chmod 640 f; setfacl -d -m u:9:rw .";
    assert_eq!(saved_over("default-acl", set_up), "7:8 640");
    check(
        "default-acl",
        &format!("{set_up}; save new p; getfacl -n new | grep :9:"),
        "user:9:rw-\n",
    );
}

#[test]
fn a_file_stays_private_if_its_acl_cannot_be_made_right() {
    let with_acl = "chmod 644 f; setfacl -m u:9:- f";
    let with_default = "chmod 640 f; setfacl -d -m u:9:rw .";
    for (set_up, call) in [
        (with_acl, "fgetxattr"),
        (with_acl, "fsetxattr"),
        (with_acl, "fchmod"),
        (with_default, "fremovexattr"),
    ] {
        let set_up = format!("chown 7:8 f; {set_up}; drive='-e inject={call}:error=EPERM'");
        assert_eq!(saved_over("acl-refused", &set_up), "7:8 600");
    }
    assert_eq!(saved_over("acl-refused", &format!("chown 7:6 f; {with_acl}")), "7:7 600");
}

#[test]
fn a_drive_with_no_acls_keeps_the_mode() {
    let drive = "drive='-e inject=fgetxattr,fsetxattr,fremovexattr:error=EOPNOTSUPP'";
    assert_eq!(saved_over("no-acls", &format!("chown 7:8 f; chmod 664 f; {drive}")), "7:8 664");
}

#[test]
fn a_refused_fchown_does_not_mean_another_group() {
    let set_up = "chown 7:7 f; chmod 660 f; drive='-e inject=fchown:error=EPERM'";
    assert_eq!(saved_over("no-fchown", set_up), "7:7 660");
}

#[test]
fn a_refused_fchmod_leaves_it_private_and_is_told_only_if_that_is_a_change() {
    for mode in [644, 600] {
        let set_up = format!("chown 7:7 f; chmod {mode} f; {NO_FCHMOD}");
        assert_eq!(saved_over("no-fchmod", &set_up), "7:7 600");
    }
}

#[test]
fn the_warning_says_what_has_changed() {
    let script = "chown 7:6 f; chmod 600 f; setfacl -m u:9:r f; save f p";
    let expected = "bessie: f: saved, but some users may have lost access: it had owner 7:6 and \
        mode 640 with an ACL, and now has owner 7:7 and mode 600\n";
    check("warning", script, expected);
}
