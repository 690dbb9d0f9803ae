//! Arithmetic on the lists of numbers that make up the net's layers.

/// How many running sums a dot product keeps. The compiler adds to them all at once.
const LANES: usize = 16;

/// Adds `scale` times each number of `row` to the matching one of `sums`.
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    for (sum, number) in sums.iter_mut().zip(row) {
        *sum += scale * number;
    }
}

/// The sum of each number of `left` times the matching one of `right`. `N` must be a multiple of
/// sixteen.
pub fn dot_product<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let (left_chunks, _) = left.as_chunks::<LANES>();
    let (right_chunks, _) = right.as_chunks::<LANES>();
    let mut lanes = [0.0; LANES];
    for (left, right) in left_chunks.iter().zip(right_chunks) {
        for lane in 0..LANES {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    // Add the second half of the lanes to the first, until only one is left.
    let eight: [f32; 8] = std::array::from_fn(|lane| lanes[lane] + lanes[8 + lane]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[4 + lane]);
    (four[0] + four[2]) + (four[1] + four[3])
}

/// Brings each of `sums` into the range 0 to 1.
pub fn clip<const N: usize>(sums: &mut [f32; N]) {
    for sum in sums {
        *sum = sum.clamp(0.0, 1.0);
    }
}

/// Zeroes the `slopes` of those `units` that were clipped, since a small change to their sums does
/// nothing.
pub fn zero_where_clipped<const N: usize>(slopes: &mut [f32; N], units: &[f32; N]) {
    for (slope, &unit) in slopes.iter_mut().zip(units) {
        // Unlike `&&`, `&` makes no branch, so the compiler can do many units at once.
        let is_in_range = (0.0 < unit) & (unit < 1.0);
        *slope = if is_in_range { *slope } else { 0.0 };
    }
}
