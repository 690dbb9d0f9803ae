//! A line chart in characters.

/// `values` from left to right, as `height` lines of at most `width` cells. Each is a label and then a
/// part of the curve. One value makes no chart.
pub fn chart(values: &[i32], width: usize, height: usize) -> Vec<(String, String)> {
    const LABEL_WIDTH: usize = 6;
    let (count, room) = (values.len(), width.saturating_sub(LABEL_WIDTH));
    if count < 2 || room < 2 || height < 2 {
        return Vec::new();
    }
    // A few values get several columns each, and many share them.
    let columns = if count <= room { count * (room / count).min(6) } else { room };
    let at = |column| {
        if count <= room { column * count / columns } else { column * (count - 1) / (columns - 1) }
    };
    let points: Vec<_> = (0..columns).map(|column| values[at(column)]).collect();
    let (low, high) =
        points.iter().fold((i32::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
    let step = ((high - low) as usize).div_ceil(height - 1).max(1) as i32;
    let level = |column: usize| (points[column] - low + step / 2) / step;
    let line = |row: i32| {
        let cell = |column: usize| match (level(column.saturating_sub(1)), level(column)) {
            (from, to) if from == row && to == row => '─',
            (from, to) if to == row => {
                if from < to {
                    '╭'
                } else {
                    '╰'
                }
            }
            (from, to) if from == row => {
                if from < to {
                    '╯'
                } else {
                    '╮'
                }
            }
            (from, to) if from.min(to) < row && row < from.max(to) => '│',
            _ => ' ',
        };
        (
            format!("{:>4} │", low + row * step),
            (0..columns).map(cell).collect::<String>().trim_end().into(),
        )
    };
    (0..height as i32).rev().map(line).collect()
}
