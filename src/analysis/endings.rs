//! The endgame tables that the whole run shares, and the searches that use them.

use std::any::Any;
use std::sync::{LazyLock, Mutex, OnceLock};
use std::thread;

use plyboard::{
    BoardSize, Captures, Checkers, Computer, Engine, Evaluate, Game, Level, Limit, Side, Solver,
    Tables,
};

/// Where tables are kept between runs. A failure there only costs time.
pub trait Cache: Send + Sync {
    /// Adds the stored table of exactly `pieces` pieces to `tables`, if there is a sound one.
    fn load(&self, tables: &Tables, size: BoardSize, pieces: u32);

    /// Stores those of `tables` for `size` that were not loaded from here.
    fn store(&self, tables: &Tables, size: BoardSize);
}

/// The tables of this run.
pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::default);
/// The cache, once the program has named one. Without it the tables last for one run.
pub static CACHE: OnceLock<Box<dyn Cache>> = OnceLock::new();

/// The board of `position` and the pieces on it, if its rules are ones that have tables.
pub fn board<G: Game>(position: &G) -> Option<(BoardSize, u32)> {
    let position: &Checkers = (position as &dyn Any).downcast_ref()?;
    let (size, captures) = (position.rules().size(), position.rules().captures());
    let pieces = Side::BOTH.into_iter().map(|side| position.piece_count(side)).sum();
    (size != BoardSize::Four && captures == Captures::Forced).then_some((size, pieces))
}

/// The pieces in the largest table that is built without being asked for.
pub fn quick_pieces(size: BoardSize) -> u32 {
    Tables::most_pieces(size) - 1
}

/// Loads the stored tables for `size` with up to `most` pieces, which are not here yet.
pub fn load(size: BoardSize, most: u32) {
    for pieces in (2..=most).filter(|&pieces| TABLES.bytes(size, pieces).is_none()) {
        CACHE.get().inspect(|cache| cache.load(&TABLES, size, pieces));
    }
}

/// Stores the tables for `size` that this run has built.
pub fn store(size: BoardSize) {
    CACHE.get().inspect(|cache| cache.store(&TABLES, size));
}

/// Waits for the quick tables of `position`'s board, and for the largest if that is stored.
pub fn wait_for<G: Game>(position: &G) {
    static DONE: [OnceLock<()>; 2] = [const { OnceLock::new() }; 2];
    let Some((size, _)) = board(position) else { return };
    DONE[usize::from(size == BoardSize::Eight)].get_or_init(|| {
        load(size, quick_pieces(size));
        // Short of memory for a table, the searches do without it.
        let _ = TABLES.build(size, quick_pieces(size), &Limit::default());
        load(size, Tables::most_pieces(size));
        store(size);
    });
}

/// Has another thread get the tables of `position`'s board ready, unless one has been asked to.
fn send_for<G: Game>(position: G) {
    static ASKED: Mutex<Vec<BoardSize>> = Mutex::new(Vec::new());
    if let (Some((size, _)), Ok(mut asked)) = (board(&position), ASKED.lock())
        && !asked.contains(&size)
    {
        asked.push(size);
        let _ = thread::Builder::new().spawn(move || wait_for(&position));
    }
}

/// The computer at `level`. For `expert`, the tables for `start` come in the background.
pub fn computer<G: Evaluate>(level: Level, start: &G) -> Computer<G> {
    if matches!(level, Level::Expert(_)) {
        send_for(*start);
    }
    Computer::new(level).with_tables(TABLES.clone())
}

/// The engine that `expert` plays by.
pub fn engine<G: Evaluate>() -> Engine<G> {
    Engine::default().with_tables(TABLES.clone())
}

/// A solver with the tables for `position`, which this waits for.
pub fn solver<G: Game>(position: &G) -> Solver<G> {
    wait_for(position);
    Solver::default().with_ready_tables(TABLES.clone())
}

/// A solver with only the quick tables for `position`, whose answers are the same whatever is stored.
pub fn quick_solver<G: Game>(position: &G) -> Solver<G> {
    wait_for(position);
    let tables = board(position).map(|(size, _)| TABLES.up_to(size, quick_pieces(size)));
    Solver::default().with_ready_tables(tables.unwrap_or_default())
}

/// The command that would make the advice in `position` exact, or more often so, if there is one.
pub fn helpful_command<G: Game>(position: &G) -> Option<String> {
    let (size, pieces) = board(position)?;
    let most = Tables::most_pieces(size);
    let would_help = TABLES.pieces(size) < most && (size == BoardSize::Six || pieces <= most + 1);
    would_help.then(|| format!("plyboard tables --size {} --pieces {most}", size.width()))
}
