//! Writes a block device, unless it holds something other than an index.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use bessie_core::Shuffle;

use super::drive;
use super::fault::Fault;
use crate::command::magic;
use crate::store::write_shuffle;

const SECTOR_SIZE: usize = 512;

/// A small index fits into the zeros before a file system: 1 KiB for ext4, and 64 KiB for btrfs. The
/// device would then start as an index does, and a larger save would destroy the file system.
const LEAST_BLANK_SIZE: usize = 128 * 1024;

/// `device` is `path`, open for writing.
pub fn overwrite(shuffle: Shuffle, device: File, path: &Path) -> Result<(), Fault> {
    let is_free = File::open(path)
        .and_then(|contents| is_free_for(shuffle.stored_size(), contents))
        .map_err(Fault::UnreadableDisk)?;
    if !is_free {
        return Err(Fault::DiskInUse);
    }
    write_shuffle(shuffle, &device).and_then(|()| drive::finish(device)).map_err(Fault::NotWritten)
}

fn is_free_for(index_size: usize, mut contents: impl Read) -> io::Result<bool> {
    let mut first_sector = [0; SECTOR_SIZE];
    contents.read_exact(&mut first_sector)?;
    if magic::starts_as_an_index(&first_sector[..magic::SIZE]) {
        // sfdisk takes the start of an old index for boot code, and keeps it.
        return Ok(!has_partition_table(&first_sector));
    }

    let blank @ (0x00 | 0xff) = first_sector[0] else { return Ok(false) };
    let size = index_size.max(LEAST_BLANK_SIZE);
    for byte in BufReader::new(first_sector.chain(contents).take(size as u64)).bytes() {
        if byte? != blank {
            return Ok(false);
        }
    }
    Ok(true)
}

/// An MBR's table, which a GPT starts with too: four entries that each begin with a boot flag, and
/// a signature.
fn has_partition_table(first_sector: &[u8; SECTOR_SIZE]) -> bool {
    let mut entries = first_sector[446..510].chunks(16);
    entries.all(|entry| matches!(entry[0], 0x00 | 0x80)) && first_sector.ends_with(&[0x55, 0xaa])
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAGIC: &[u8] = b"\x89BSI";
    /// The sizes of the sample's index, and of the judge's largest.
    const SMALL: usize = 44;
    const LARGE: usize = 219_136;

    /// A device that is all `fill`, but for `bytes` from `offset` on.
    fn device(fill: u8, offset: usize, bytes: &[u8]) -> Vec<u8> {
        let mut device = vec![fill; 2 * LARGE];
        device[offset..][..bytes.len()].copy_from_slice(bytes);
        device
    }

    fn is_free(index_size: usize, device: &[u8]) -> bool {
        is_free_for(index_size, device).unwrap()
    }

    #[test]
    fn every_byte_that_is_overwritten_must_be_the_same_blank() {
        for (blank, others) in [(0x00, [0x01, 0xff]), (0xff, [0xfe, 0x00])] {
            for other in others {
                for offset in [0, 1, 16, 446, 511, 512, 1024, LARGE - 1] {
                    assert!(!is_free(LARGE, &device(blank, offset, &[other])), "{offset}");
                }
                assert!(is_free(LARGE, &device(blank, LARGE, &[other])));
            }
        }
        assert!(!is_free(LARGE, &device(0x55, 0, &[])));
    }

    #[test]
    fn a_small_index_does_not_go_into_the_zeros_before_a_file_system() {
        for (offset, magic) in [(1080, &b"\x53\xef"[..]), (65_600, b"_BHRfS_M")] {
            assert!(!is_free(SMALL, &device(0x00, offset, magic)), "{offset}");
        }
    }

    #[test]
    fn a_blank_device_may_be_smaller_than_what_is_looked_at() {
        assert!(is_free(SMALL, &[0xff; SECTOR_SIZE]));
    }

    #[test]
    fn what_starts_as_an_index_is_replaced_whatever_follows() {
        for fill in [0x00, 0x55, 0xff] {
            assert!(is_free(LARGE, &device(fill, 0, MAGIC)));
            assert!(!is_free(LARGE, &device(fill, 0, &MAGIC[..3])));
        }
    }

    #[test]
    fn an_index_that_was_partitioned_over_is_not_replaced() {
        let with_signature = |fill| {
            let mut device = device(fill, 0, MAGIC);
            device[510..512].copy_from_slice(&[0x55, 0xaa]);
            device
        };
        for boot_flag in [0x00, 0x80] {
            assert!(!is_free(LARGE, &with_signature(boot_flag)));
        }
        // The cells of one index in 65,536 have those two bytes.
        assert!(is_free(LARGE, &with_signature(0x37)));
    }

    #[test]
    fn a_device_that_fails_a_read_is_not_taken_for_blank() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::Error::other("a bad sector"))
            }
        }
        for good_size in [0, LARGE - 1] {
            assert!(
                is_free_for(LARGE, io::repeat(0).take(good_size as u64).chain(Broken)).is_err()
            );
        }
    }
}
