//! The net's arithmetic, in each processor's vector instructions. It is all in integers, so every
//! path gives the same scores.

use bytemuck::cast;
#[cfg(target_arch = "x86_64")]
use bytemuck::{cast_mut, cast_ref};
use wide::{i16x8, i32x4};

use super::shape::{FIRST, ONE, SECOND};

/// A value for each unit of the first layer, aligned for the widest loads.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Layer(pub [i16x8; FIRST / 8]);

impl Layer {
    /// `words` as a layer.
    pub fn of(words: &[i16; FIRST]) -> Layer {
        Layer(cast(*words))
    }
}

/// One set of vector instructions.
pub trait Vectors: Copy {
    /// Adds `row` to `sums`, or takes it away.
    fn update(self, sums: &mut Layer, row: &Layer, adds: bool);

    /// For each of `rows`, the sum of its products with `sums` held between 0 and [`ONE`].
    fn products(self, sums: &Layer, rows: &[Layer; SECOND]) -> [i32; SECOND];
}

/// Eight units at a time, which every processor has: SSE2 on x86, and NEON on Arm.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Vectors for Baseline {
    /// Group by group.
    #[inline(always)]
    fn update(self, sums: &mut Layer, row: &Layer, adds: bool) {
        for (sum, &weight) in sums.0.iter_mut().zip(&row.0) {
            *sum = if adds { *sum + weight } else { *sum - weight };
        }
    }

    /// Row by row.
    #[inline(always)]
    fn products(self, sums: &Layer, rows: &[Layer; SECOND]) -> [i32; SECOND] {
        let active = sums.0.map(|sum| sum.max(i16x8::ZERO).min(i16x8::splat(ONE)));
        let dot = |row: &Layer| {
            active.iter().zip(&row.0).fold(i32x4::ZERO, |sum, (a, &b)| sum + a.dot(b))
        };
        std::array::from_fn(|unit| dot(&rows[unit]).reduce_add())
    }
}

/// AVX2: sixteen units at a time. A closure would be compiled without it, so these are plain loops.
#[cfg(target_arch = "x86_64")]
impl Vectors for pulp::x86::V3 {
    /// Group by group.
    #[inline(always)]
    fn update(self, sums: &mut Layer, row: &Layer, adds: bool) {
        let (sums, row): (&mut Wide, &Wide) = (cast_mut(&mut sums.0), cast_ref(&row.0));
        for (sum, &weight) in sums.iter_mut().zip(row) {
            *sum = if adds {
                self.avx2._mm256_add_epi16(*sum, weight)
            } else {
                self.avx2._mm256_sub_epi16(*sum, weight)
            };
        }
    }

    /// Four rows at a time, whose lanes are then added up together.
    #[inline(always)]
    fn products(self, sums: &Layer, rows: &[Layer; SECOND]) -> [i32; SECOND] {
        let (avx, zero, one) = (self.avx2, cast([0_i16; 16]), cast([ONE; 16]));
        let (mut active, mut products): (Wide, _) = (cast(sums.0), [0; SECOND]);
        for sum in &mut active {
            *sum = avx._mm256_min_epi16(avx._mm256_max_epi16(*sum, zero), one);
        }
        for (rows, products) in rows.as_chunks::<4>().0.iter().zip(products.as_chunks_mut::<4>().0)
        {
            let mut lanes = [zero; 4];
            for (lane, row) in lanes.iter_mut().zip(rows) {
                for (&a, &b) in active.iter().zip(cast_ref::<_, Wide>(&row.0)) {
                    *lane = avx._mm256_add_epi32(*lane, avx._mm256_madd_epi16(a, b));
                }
            }
            let [a, b, c, d] = lanes;
            let [low, high]: [i32x4; 2] = cast(
                avx._mm256_hadd_epi32(avx._mm256_hadd_epi32(a, b), avx._mm256_hadd_epi32(c, d)),
            );
            *products = cast(low + high);
        }
        products
    }
}

/// A layer in the registers of AVX2.
#[cfg(target_arch = "x86_64")]
type Wide = [std::arch::x86_64::__m256i; FIRST / 16];
