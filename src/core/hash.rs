//! The hash function behind the keys of positions.

/// Hashes two 64-bit words into one.
///
/// It multiplies them to 128 bits, which spreads each bit over many, and joins the two halves by
/// XOR.
#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    // A board has few bits set, and would give a small product or zero. These constants, which are
    // digits of pi, set about half the bits first.
    let a = u128::from(a ^ 0x243f_6a88_85a3_08d3);
    let b = u128::from(b ^ 0x1319_8a2e_0370_7345);
    let product = a * b;
    let high_half = (product >> 64) as u64;
    let low_half = product as u64;
    high_half ^ low_half
}
