//! Large blocks of memory for the Kalah solver's two tables.

use memmap2::MmapMut;

/// The bytes of address space that a large block must leave for everything else.
const SPARE_BYTES: usize = 96 << 20;
/// A block of at most this many bytes is taken even if it leaves nothing to spare.
const SMALL_BYTES: usize = 32 << 10;

/// A block of this many `bytes`, all zero, or `None` if the system has too little memory.
///
/// It is mapped straight from the system. That way it starts at a cache line, it costs nothing until
/// it is used, and a large one can ask for huge pages of memory, which make each look-up quicker.
pub fn zeroed(bytes: usize) -> Option<MmapMut> {
    // Holding the spare bytes while the block is mapped makes sure that there is room for both.
    let _spare =
        if bytes > SMALL_BYTES { Some(MmapMut::map_anon(SPARE_BYTES).ok()?) } else { None };
    let memory = MmapMut::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    {
        /// The system may pause to find a huge page, which a search with a smaller block cannot afford.
        const HUGE_PAGES_ABOVE_BYTES: usize = 8 << 20;
        if bytes > HUGE_PAGES_ABOVE_BYTES {
            // This is only advice, and the block works without it.
            let _ = memory.advise(memmap2::Advice::HugePage);
        }
    }
    Some(memory)
}
