//! A line chart in characters.

/// The cells that the label of a row takes, with the axis.
const LABEL_WIDTH: usize = 6;
/// The most columns that one value is stretched over.
const MOST_COLUMNS_PER_VALUE: usize = 6;

/// A chart of `values` from left to right, as `height` rows of at most `width` cells. Each row is a
/// label and a part of the curve. Fewer than two values make no chart.
pub fn chart(values: &[i32], width: usize, height: usize) -> Vec<(String, String)> {
    let room = width.saturating_sub(LABEL_WIDTH);
    if values.len() < 2 || room < 2 || height < 2 {
        return Vec::new();
    }
    let points = column_values(values, room);
    let lowest = points.iter().copied().min().unwrap_or(0);
    let highest = points.iter().copied().max().unwrap_or(0);
    // Each row stands for a value that is one step above that of the row below.
    let step = ((highest - lowest) as usize).div_ceil(height - 1).max(1) as i32;
    // The row nearest to each point, counted from the bottom.
    let levels: Vec<i32> = points.iter().map(|point| (point - lowest + step / 2) / step).collect();

    let mut rows = Vec::new();
    for row in (0..height as i32).rev() {
        let label = format!("{:>4} │", lowest + row * step);
        rows.push((label, curve_in_row(&levels, row)));
    }
    rows
}

/// The value to show in each column, for at most `room` columns. A few `values` get several columns
/// each. Of too many, some are picked at even distances, with the first and the last among them.
fn column_values(values: &[i32], room: usize) -> Vec<i32> {
    let mut points = Vec::new();
    if values.len() <= room {
        let columns_each = (room / values.len()).min(MOST_COLUMNS_PER_VALUE);
        for &value in values {
            points.extend(vec![value; columns_each]);
        }
    } else {
        for column in 0..room {
            points.push(values[column * (values.len() - 1) / (room - 1)]);
        }
    }
    points
}

/// The part of the curve that lies in `row`. `levels` has the row that the curve reaches in each column.
fn curve_in_row(levels: &[i32], row: i32) -> String {
    let mut text = String::new();
    let mut previous = levels[0];
    for &level in levels {
        text.push(curve_symbol(previous, level, row));
        previous = level;
    }
    text.trim_end().into()
}

/// The symbol for `row` of a column that the curve enters in row `from` and leaves in row `to`.
fn curve_symbol(from: i32, to: i32, row: i32) -> char {
    let rises = from < to;
    if row < from.min(to) || row > from.max(to) {
        ' '
    } else if from == to {
        '─'
    } else if row == to {
        if rises { '╭' } else { '╰' }
    } else if row == from {
        if rises { '╯' } else { '╮' }
    } else {
        '│'
    }
}
