//! The step from the first layer to the second, which is most of the net's work. It is all in integers,
//! so every processor gives the same scores.

use super::shape::{FIRST, LATER, SUMS};

/// What a sum of 1 is kept as, and a weight of 1 in the second layer.
pub const SUM_ONE: i16 = 512;
pub const WEIGHT_ONE: i16 = 64;
/// What a unit of the first layer gives at most. Two such times two weights just fit in 16 bits.
pub const UNIT_ONE: i16 = 128;

/// Numbers aligned for the widest loads.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// The first layer's sums, or what an input adds to them.
pub type Sums = Aligned<[i16; SUMS]>;
/// The second layer's weights, a row for each unit.
pub type Rows = Aligned<[[i8; FIRST]; LATER]>;

/// One set of vector instructions.
pub trait Vectors: Copy {
    /// Makes the first layer's units from their `sums`, and gives their product with each of `rows`.
    fn products(self, sums: &Sums, rows: &Rows) -> [i32; LATER];
}

/// Plain loops, which the compiler turns into SSE2 on x86 and NEON on Arm.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Vectors for Baseline {
    /// Works out the units, and then their product with one row at a time.
    #[inline(always)]
    fn products(self, sums: &Sums, rows: &Rows) -> [i32; LATER] {
        let held = |index: usize| i32::from(sums.0[index].clamp(0, SUM_ONE));
        let units: [i16; FIRST] =
            std::array::from_fn(|unit| ((held(unit) * held(FIRST + unit) + 1024) >> 11) as i16);
        std::array::from_fn(|unit| {
            let pairs = units.iter().zip(&rows.0[unit]);
            pairs.fold(0, |sum: i32, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
        })
    }
}

/// AVX2: 32 bytes at a time. A closure would be compiled without it, so these are plain loops.
#[cfg(target_arch = "x86_64")]
impl Vectors for pulp::x86::V3 {
    /// Eight rows at a time, whose lanes are then added up together.
    #[inline(always)]
    fn products(self, sums: &Sums, rows: &Rows) -> [i32; LATER] {
        use bytemuck::{cast, cast_ref};
        use std::arch::x86_64::__m256i as Wide;

        let (avx, [zero, ones, most]) = (self.avx2, cast([[0_i16; 16], [1; 16], [SUM_ONE; 16]]));
        let [left, right]: &[[Wide; FIRST / 16]; 2] = cast_ref(&sums.0);
        let mut units = [zero; FIRST / 32];
        for (group, units) in units.iter_mut().enumerate() {
            let mut halves = [zero; 2];
            for (half, index) in halves.iter_mut().zip(2 * group..) {
                let left = avx._mm256_min_epi16(avx._mm256_max_epi16(left[index], zero), most);
                // A negative product becomes zero as it is packed.
                let right = avx._mm256_min_epi16(right[index], most);
                *half = avx._mm256_mulhrs_epi16(avx._mm256_slli_epi16::<4>(left), right);
            }
            *units = avx._mm256_permute4x64_epi64::<0b11_01_10_00>(
                avx._mm256_packus_epi16(halves[0], halves[1]),
            );
        }
        let mut products = [zero; LATER / 8];
        for (rows, products) in rows.0.as_chunks::<8>().0.iter().zip(&mut products) {
            let mut lanes = [zero; 8];
            for (lane, row) in lanes.iter_mut().zip(rows) {
                for (&a, &b) in units.iter().zip(cast_ref::<_, [Wide; FIRST / 32]>(row)) {
                    *lane = avx._mm256_add_epi32(
                        *lane,
                        avx._mm256_madd_epi16(avx._mm256_maddubs_epi16(a, b), ones),
                    );
                }
            }
            let [a, b, c, d, e, f, g, h] = lanes;
            let low =
                avx._mm256_hadd_epi32(avx._mm256_hadd_epi32(a, b), avx._mm256_hadd_epi32(c, d));
            let high =
                avx._mm256_hadd_epi32(avx._mm256_hadd_epi32(e, f), avx._mm256_hadd_epi32(g, h));
            *products = avx._mm256_add_epi32(
                avx._mm256_permute2x128_si256::<0x21>(low, high),
                avx._mm256_blend_epi32::<0xf0>(low, high),
            );
        }
        cast(products)
    }
}
