//! Replaces a file all at once, where a draft can be shown to have exactly its access.

use std::collections::BTreeMap;
use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use bessie_core::Shuffle;
use rustix::fs::{fgetxattr, flistxattr, fstatfs};

use super::draft::{Draft, follow_links};
use super::drive;
use crate::command::identity::lies_in_its_folder;
use crate::store::write_shuffle;

/// The file systems that keep a file's access nowhere but in what [`Access`] holds, as numbered in
/// `linux/magic.h`. A share or a FUSE mount may keep more.
const KNOWN_FILE_SYSTEMS: [u32; 5] = [
    0x0000_ef53, // ext4
    0x5846_5342, // XFS
    0x9123_683e, // btrfs
    0x0102_1994, // tmpfs
    0x794c_7630, // overlayfs
];
/// A rootless container shows every owner and group from outside it as this one.
const ANY_OUTSIDER: u32 = 65_534;
/// It shows all outsiders alike in an ACL too.
const ACL: &[u8] = b"system.posix_acl_access";
/// The kernel's limit for an attribute's value, and for the list of their names.
const MAX_ATTRIBUTE_SIZE: usize = 64 * 1024;
const PRIVATE: u32 = 0o600;

/// Gives `false` if no twin can take the old file's place. That file is then as it was.
pub fn try_replace(shuffle: Shuffle, old: &File, path: &Path) -> io::Result<bool> {
    let Some((draft, file)) = empty_twin(old, path) else { return Ok(false) };
    write_shuffle(shuffle, &file)?;
    // A write clears the set-id bits.
    let _ = old.metadata().and_then(|old| file.set_permissions(old.permissions()));
    drive::finish(file)?;
    // Linux before 5.8 shows only now that the old file is a mount point.
    Ok(draft.rename().is_ok())
}

fn empty_twin(old: &File, path: &Path) -> Option<(Draft, File)> {
    if !lies_in_its_folder(old, &follow_links(path)) {
        return None;
    }
    let access = Access::of(old)?;
    let (draft, file) = Draft::create(path, File::options().mode(PRIVATE)).ok()?;
    // Either may be refused. Only the comparison tells what the draft has.
    let _ = fchown(&file, Some(access.owner), Some(access.group));
    let _ = file.set_permissions(Permissions::from_mode(access.mode));
    (Access::of(&file)? == access).then_some((draft, file))
}

#[derive(PartialEq)]
struct Access {
    owner: u32,
    group: u32,
    mode: u32,
    attributes: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl Access {
    /// Gives `None` unless it is known to tell the whole truth.
    fn of(file: &File) -> Option<Self> {
        let file_system = fstatfs(file).ok()?.f_type as u32;
        let metadata = file.metadata().ok()?;
        let (owner, group) = (metadata.uid(), metadata.gid());
        let attributes = extended_attributes(file).ok()?;

        let may_hide_outsiders =
            owner == ANY_OUTSIDER || group == ANY_OUTSIDER || attributes.contains_key(ACL);
        let is_whole = KNOWN_FILE_SYSTEMS.contains(&file_system) && !may_hide_outsiders;
        is_whole.then_some(Self { owner, group, mode: metadata.mode(), attributes })
    }
}

fn extended_attributes(file: &File) -> io::Result<BTreeMap<Vec<u8>, Vec<u8>>> {
    let mut buffer = vec![0; MAX_ATTRIBUTE_SIZE];
    let size = flistxattr(file, &mut buffer[..])?;
    let names = buffer[..size].to_vec();

    let mut attributes = BTreeMap::new();
    for name in names.split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
        let size = fgetxattr(file, name, &mut buffer[..])?;
        attributes.insert(name.to_vec(), buffer[..size].to_vec());
    }
    Ok(attributes)
}
