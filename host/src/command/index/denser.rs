//! Trades a stored index for a denser one in RAM, once the queries have shown that it pays.
//!
//! A stored index is usually the smallest, and its walks are long. Building a denser one takes
//! O(M), which a few queries would not repay, and Q is not known in advance. So the build waits
//! until the walks have cost about as much as it will.

use bessie_core::{OpenError, Pile, Shuffle, buffer_size_for, max_buffer_size};

use crate::command::failure::Failure;
use crate::command::input::Input;
use crate::memory;

/// Following this many links takes a few milliseconds, which are not worth any memory.
const MIN_LINKS: u64 = 1 << 20;
/// A build handles about this many cards in the time that a walk follows one link.
const CARDS_PER_LINK: u64 = 4;

pub struct Denser<'a> {
    /// Where the stored index came from, to name it in a message.
    source: &'a Input,
    stored: Shuffle<'a>,
    pile: Pile<'a>,
    /// How many queries so far may have taken a walk.
    walks: u64,
    /// `None` once a build has been tried.
    walks_before_build: Option<u64>,
}

impl<'a> Denser<'a> {
    pub fn new(source: &'a Input, stored: Shuffle<'a>, n: u64) -> Result<Self, Failure> {
        let pile = stored.deal(n).map_err(|error| source.fault(error))?;
        let build_in_links = MIN_LINKS.max(u64::from(stored.m()) / CARDS_PER_LINK);
        // A walk follows about a stride of links.
        let walks_before_build = Some(build_in_links / u64::from(stored.stride()));
        Ok(Self { source, stored, pile, walks: 0, walks_before_build })
    }

    pub fn n(&self) -> u64 {
        self.pile.n()
    }

    pub fn m(&self) -> u64 {
        self.stored.m().into()
    }

    pub fn walks(&self) -> u64 {
        self.walks
    }

    /// In either direction, only a query below M or above N - M can take a walk.
    pub fn count_walks(&mut self, queries: &[u64]) {
        let without_walk = self.m()..=self.n() - self.m();
        self.walks += queries.iter().filter(|query| !without_walk.contains(query)).count() as u64;
    }

    /// The pile to ask next. This first builds the denser index, if its time has come.
    pub fn prepare_pile(&mut self) -> Result<Pile<'a>, Failure> {
        if self.walks_before_build.is_some_and(|enough| self.walks >= enough) {
            self.walks_before_build = None;
            self.build()?;
        }
        Ok(self.pile)
    }

    /// Builds an index of stride 4, or of 16 if memory is short, unless the stored one is as dense.
    #[cold]
    fn build(&mut self) -> Result<(), Failure> {
        let m = self.stored.m();
        // The core's manual gives the strides of these buffers.
        let strides_and_sizes = [(4, buffer_size_for(m, u64::MAX)), (16, max_buffer_size(m))];
        let buffer = strides_and_sizes
            .into_iter()
            .filter(|&(stride, _)| stride < self.stored.stride())
            .find_map(|(_, size)| memory::zeroed(size));
        let Some(buffer) = buffer else {
            // The stored index gives the same answers, only more slowly.
            return Ok(());
        };
        // The buffer is needed until the command ends.
        let dense = Shuffle::new(buffer.leak(), self.stored.positions())
            .map_err(|cause| self.source.fault(format_args!("{}: {cause}", OpenError::Damaged)))?;
        self.pile = dense.deal(self.n()).expect("the stored shuffle has dealt this deck");
        Ok(())
    }
}
