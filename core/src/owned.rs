//! A shuffle together with its buffer.

use core::borrow::Borrow;
use core::fmt;

use crate::error::{Error, OpenError};
use crate::index::Summary;
use crate::shuffle::{Shuffle, build};

/// A [`Shuffle`] that owns its buffer, so that it can be returned, kept in a struct or shared
/// between threads.
///
/// It is made from numbers by [`new`](Self::new), from a stored index by
/// [`from_bytes`](Self::from_bytes), or from text by
/// [`Solver::into_shuffle`](crate::Solver::into_shuffle).
///
/// `B` is its [buffer](crate#the-buffer), such as a `Vec<u8>`. On a device, use a
/// `&'static mut [u8]`, as the package's `examples/static_buffer.rs` does. An array would be copied
/// through the stack at each move.
///
/// ```
/// use bessie_core::{Error, OwnedShuffle, max_buffer_size};
///
/// fn load(destinations: &[u32]) -> Result<OwnedShuffle<Vec<u8>>, Error> {
///     let buffer = vec![0; max_buffer_size(destinations.len() as u32)];
///     OwnedShuffle::new(buffer, destinations)
/// }
///
/// let kept = load(&[3, 1, 2])?;
/// assert_eq!(kept.shuffle().deal(5)?.card_at(1)?, 4);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct OwnedShuffle<B> {
    buffer: B,
    summary: Summary,
    /// Whether the buffer holds a stored index, and not one that was built there.
    is_stored: bool,
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> OwnedShuffle<B> {
    /// Like [`Shuffle::new`], but it keeps the buffer. O(M).
    ///
    /// # Errors
    ///
    /// Those of `Shuffle::new`. To get the buffer back with them, call
    /// [`new_or_recover`](Self::new_or_recover).
    pub fn new<I>(mut buffer: B, destinations: I) -> Result<Self, Error>
    where
        I: IntoIterator<Item: Borrow<u32>, IntoIter: ExactSizeIterator>,
    {
        let summary = build(buffer.as_mut(), destinations.into_iter())?;
        Ok(Self::built_in(buffer, summary))
    }

    /// Like [`new`](Self::new), for a buffer that cannot be had again, such as a static one. O(M).
    ///
    /// # Errors
    ///
    /// Those of `new`, each with the buffer, which may then hold anything.
    pub fn new_or_recover<I>(mut buffer: B, destinations: I) -> Result<Self, (Error, B)>
    where
        I: IntoIterator<Item: Borrow<u32>, IntoIter: ExactSizeIterator>,
    {
        match build(buffer.as_mut(), destinations.into_iter()) {
            Ok(summary) => Ok(Self::built_in(buffer, summary)),
            Err(error) => Err((error, buffer)),
        }
    }
}

impl<B: AsRef<[u8]>> OwnedShuffle<B> {
    pub(crate) fn built_in(buffer: B, summary: Summary) -> Self {
        Self { buffer, summary, is_stored: false }
    }

    /// Like [`Shuffle::from_bytes`], but it keeps the bytes: a `Vec<u8>`, an `Arc<[u8]>` or a mapped
    /// file, for example. It checks them once, in O(M), and copies nothing.
    ///
    /// A mapped file may only be replaced by renaming another over it. Writing into it, as `cp` and
    /// `bessie --save-index` may, gives wrong cards or SIGBUS.
    ///
    /// # Errors
    ///
    /// Those of `Shuffle::from_bytes`. The bytes are then dropped, so check a static buffer with
    /// that function first.
    pub fn from_bytes(bytes: B) -> Result<Self, OpenError> {
        let summary = Shuffle::from_bytes(bytes.as_ref())?.index.summary;
        Ok(Self { buffer: bytes, summary, is_stored: true })
    }

    /// The shuffle, to ask or to store. O(1).
    pub fn shuffle(&self) -> Shuffle<'_> {
        if self.is_stored {
            Shuffle::reopened(self.buffer.as_ref(), self.summary)
        } else {
            Shuffle::in_buffer(self.buffer.as_ref(), self.summary)
        }
    }

    /// Ends the shuffle, and gives its buffer back for another use. O(1).
    pub fn into_buffer(self) -> B {
        self.buffer
    }
}

impl<B> fmt::Debug for OwnedShuffle<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnedShuffle").field("m", &self.summary.layout.m).finish_non_exhaustive()
    }
}
