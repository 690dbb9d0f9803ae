//! The hash function behind the keys of positions.

/// Hashes two words into one, by folding the halves of their 128-bit product together.
#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    // The constants are digits of pi: they only keep sparse words from multiplying to little.
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7345);
    (product >> 64) as u64 ^ product as u64
}
