//! Wherever a save stops, the file is as it was, or is the new index, or is refused by its readers.

use crate::check;

/// An index of several writes, and an old file whose time would show any change. A test may set
/// `$lacks` to strace's options for what its drive lacks.
const SET_UP: &str = r#"move_to -t tmpfs none
    ./bessie gen --m 10000 >p; ./bessie --save-index index p
    put_back() { cat old >f; touch -d 2013-12-13 f; }"#;

/// Stops `save f p` at each call that changes a file, by `$fault`, and prints each state that `f` is
/// left in. It also prints any message, or silence, that belies the state. Another save must mend it.
const STOP_AT_EACH_CALL: &str = r#"
    state() {
        if [ ! -e f ]; then echo absent
        elif cmp -s f old && [ $(date -r f +%F) = 2013-12-13 ]; then echo old
        elif cmp -s f index; then echo new
        elif ./bessie --index f >/dev/null 2>&1; then echo "another that opens"
        else echo refused
        fi
    }
    changing=openat,write,ftruncate,fsync,close,flock,fchown,fchmod,utimensat,/^rename,/^unlink
    put_back; drive="$lacks -o /proc/self/fd/3 -e trace=$changing"; calls=$(save f p 3>&1)

    # Each call by its name and its number, from the opening of the problem on.
    echo "$calls" | awk -F '(' '
        { count[$1]++ }
        /"p"/ { begun = 1 }
        begun && NF > 1 { print $1, count[$1] }' |
    while read call count; do
        put_back; drive="$lacks -e inject=$call:$fault:when=$count"; said=$(save f p 2>&1)
        left=$(state); echo $left
        [ $fault != signal=KILL ] || [ "${said##*status }" = 137 ] || echo "not killed at $call $count"
        case "$left: $said" in
            'new: ' | old:*unchanged*) ;;
            *': ' | *unchanged* | old:*lost*) echo "$call $count left it $left, and said: $said" ;;
        esac
        drive=$lacks; save f p; cmp f index
    done | sort -u"#;

#[track_caller]
fn check_stops(name: &str, set_up: &str, states: &str) {
    for fault in ["signal=KILL", "error=EIO"] {
        check(name, &format!("{SET_UP}; {set_up}; fault={fault}{STOP_AT_EACH_CALL}"), states);
    }
}

#[test]
fn a_new_file_is_absent_or_whole() {
    check_stops("stop-new", "put_back() { rm -f f; }", "absent\nnew\n");
}

#[test]
fn a_file_that_has_a_twin_is_old_or_new() {
    check_stops("stop-twin", "chown 7:7 f", "new\nold\n");
}

#[test]
fn another_users_file_is_old_or_new_or_refused() {
    check_stops("stop-another", "chmod 666 f", "new\nold\nrefused\n");
}

#[test]
fn so_is_a_file_with_an_acl() {
    check_stops("stop-acl", "chown 7:7 f; setfacl -m u:9:rw f", "new\nold\nrefused\n");
}

#[test]
fn so_is_a_file_in_a_closed_folder() {
    check_stops("stop-closed", "chown 7:7 f; chmod 755 .", "new\nold\nrefused\n");
}

#[test]
fn so_is_a_file_that_can_be_emptied_only_by_opening_it() {
    let set_up = "chmod 666 f; lacks='-e inject=ftruncate:error=EOPNOTSUPP'";
    check_stops("stop-reopened", set_up, "new\nold\nrefused\n");
}
