//! Rule 2: no one but the saver gains access.
//!
//! The draft starts private, and is opened to others only once its group is settled. So whichever
//! step a drive refuses, the draft has let in no one whom the old file shut out.

use std::fs::{File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::{fmt, io};

/// The mode that a draft starts with. Some containers' mounts refuse 0.
pub const PRIVATE: u32 = 0o600;

const MODE_BITS: u32 = 0o7777;
const SET_USER_ID: u32 = 0o4000;
const RIGHTS: u32 = 0o777;
const OWNERS_RIGHTS: u32 = 0o700;

/// Gives `draft` as much of the old file's access as is safe, and a warning if that is not all.
pub fn pass_on_access(old: &File, draft: &File) -> io::Result<Option<String>> {
    let old = Access::of(old)?;
    // Only root may give a file away. Anyone else may still give it a group of theirs. A drive may
    // refuse even to leave them as they are, so only the numbers tell what the draft has.
    let _ = fchown(draft, Some(old.owner), Some(old.group))
        .or_else(|_| fchown(draft, None, Some(old.group)));
    if let Some(mode) = prepare_mode(&old, draft) {
        let _ = draft.set_permissions(Permissions::from_mode(mode));
    }

    let new = Access::of(draft)?;
    Ok(may_shut_out(&old, &new).then(|| {
        format!("saved, but some users may have lost access: it had {old}, and now has {new}")
    }))
}

/// Gives `draft` the old ACL or none, and returns the mode to go with that.
///
/// It returns `None` if the draft must stay private. Where there is an ACL, a mode's group bits
/// limit all its entries, so the old mode would mean something else beside any other ACL.
fn prepare_mode(old: &Access, draft: &File) -> Option<u32> {
    let new = Access::of(draft).ok()?;
    let old_acl = old.acl.as_ref().ok()?;
    let keeps_group = new.group == old.group;
    if old_acl.is_some() && !keeps_group {
        return None;
    }
    // The draft may have taken its folder's default ACL.
    if new.acl.ok()? != *old_acl {
        // Setting an ACL sets the mode too, so first see that the drive lets modes be set.
        draft.set_permissions(Permissions::from_mode(PRIVATE)).ok()?;
        acl::set(draft, old_acl.as_deref()).ok()?;
    }

    let mut mode = old.mode;
    if new.owner != old.owner {
        mode &= !SET_USER_ID;
    }
    if !keeps_group {
        // The old group's members may now be others, and others may be in the new group.
        let common = old.rights_of_everyone();
        mode = (mode & OWNERS_RIGHTS) | (common << 3) | common;
    }
    Some(mode)
}

fn may_shut_out(old: &Access, new: &Access) -> bool {
    let lost_by_mode = old.mode & !new.mode & RIGHTS;
    // The old owner's groups are not known, so only the rights that everyone has are sure.
    let lost_by_owner = old.rights_of_owner() & !new.rights_of_everyone();
    lost_by_mode != 0 || (new.owner != old.owner && lost_by_owner != 0)
}

/// Who may use a file.
struct Access {
    owner: u32,
    group: u32,
    mode: u32,
    /// `None` if it has none, and an error if that is not known.
    acl: io::Result<Option<Vec<u8>>>,
}

impl Access {
    fn of(file: &File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        Ok(Self {
            owner: metadata.uid(),
            group: metadata.gid(),
            mode: metadata.mode() & MODE_BITS,
            acl: acl::get(file),
        })
    }

    fn rights_of_owner(&self) -> u32 {
        (self.mode & OWNERS_RIGHTS) >> 6
    }

    fn has_acl(&self) -> bool {
        matches!(self.acl, Ok(Some(_)))
    }

    /// Those that both its group and others have. An ACL may shut anyone out, so it leaves none.
    fn rights_of_everyone(&self) -> u32 {
        if self.has_acl() {
            return 0;
        }
        let of_group = (self.mode >> 3) & 0o7;
        let of_others = self.mode & 0o7;
        of_group & of_others
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { owner, group, mode, .. } = self;
        let with_acl = if self.has_acl() { " with an ACL" } else { "" };
        write!(f, "owner {owner}:{group} and mode {mode:03o}{with_acl}")
    }
}

/// Linux keeps a POSIX ACL in an extended attribute.
#[cfg(target_os = "linux")]
mod acl {
    use std::fs::File;
    use std::io;

    use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
    use rustix::io::Errno;

    const ATTRIBUTE: &str = "system.posix_acl_access";
    /// The kernel's limit for any attribute.
    const MAX_SIZE: usize = 64 * 1024;

    pub fn get(file: &File) -> io::Result<Option<Vec<u8>>> {
        let mut buffer = vec![0; MAX_SIZE];
        match fgetxattr(file, ATTRIBUTE, &mut buffer[..]) {
            Ok(size) => Ok(Some(buffer[..size].to_vec())),
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub fn set(file: &File, acl: Option<&[u8]>) -> io::Result<()> {
        match acl {
            Some(acl) => Ok(fsetxattr(file, ATTRIBUTE, acl, XattrFlags::empty())?),
            None => Ok(fremovexattr(file, ATTRIBUTE)?),
        }
    }
}

/// Other systems' ACLs are left as the folder gives them.
#[cfg(not(target_os = "linux"))]
mod acl {
    use std::fs::File;
    use std::io;

    pub fn get(_: &File) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    pub fn set(_: &File, _: Option<&[u8]>) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
