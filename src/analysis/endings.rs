//! The endgame tables of a run, and the searches that use them.

use std::sync::{Arc, Once, OnceLock};
use std::thread;

use plyboard::{BoardSize, Computer, Engine, Level, Limit, Solver, Tables};

use crate::rules::Playable;

/// The number of pieces in the largest table of either board.
pub const MOST_PIECES: u32 = 6;

/// Where tables are kept between runs. A failure there only costs time.
pub trait Cache: Send + Sync {
    /// Adds the stored table of exactly `pieces` pieces to `tables`, if there is a sound one.
    fn load(&self, tables: &Tables, size: BoardSize, pieces: u32);

    /// Stores those of `tables` for `size` that were not loaded from here.
    fn store(&self, tables: &Tables, size: BoardSize);
}

/// How far the getting of one board's tables has come.
struct Preparation {
    /// Starts the one thread that gets the tables in the background.
    started: Once,
    /// Is set once the tables are ready. Whoever needs them sooner waits here.
    ready: OnceLock<()>,
}

impl Default for Preparation {
    /// A preparation that has not begun.
    fn default() -> Self {
        Preparation { started: Once::new(), ready: OnceLock::new() }
    }
}

/// The endgame tables, which every clone of this value shares. With no cache they last for one run.
#[derive(Clone, Default)]
pub struct Endings {
    pub tables: Tables,
    /// The number of threads that `expert` thinks on. Zero means one.
    threads: usize,
    cache: Option<Arc<dyn Cache>>,
    /// One preparation for each size of board.
    preparations: Arc<[Preparation; 3]>,
}

/// The board of `position` and the number of pieces on it, if its rules have endgame tables.
pub fn board<G: Playable>(position: &G) -> Option<(BoardSize, u32)> {
    position.table_board()
}

/// The number of pieces in the largest quick table of a board. A quick table is one that is built
/// without being asked for.
pub fn quick_pieces(size: BoardSize) -> u32 {
    Tables::most_pieces(size) - 1
}

impl Endings {
    /// An empty set of tables, which loads from `cache` and stores into it.
    pub fn cached(cache: impl Cache + 'static) -> Endings {
        Endings { cache: Some(Arc::new(cache)), ..Endings::default() }
    }

    /// The same tables, for an `expert` that thinks on this many threads.
    pub fn with_threads(&self, threads: usize) -> Endings {
        Endings { threads, ..self.clone() }
    }

    /// Loads each stored table for `size` that has at most `most` pieces and is not loaded yet.
    pub fn load(&self, size: BoardSize, most: u32) {
        let Some(cache) = &self.cache else { return };
        for pieces in 2..=most {
            let is_loaded =
                pieces <= self.tables.pieces(size) || self.tables.bytes(size, pieces).is_some();
            if !is_loaded {
                cache.load(&self.tables, size, pieces);
            }
        }
    }

    /// Stores the tables for `size` that this run has built.
    pub fn store(&self, size: BoardSize) {
        if let Some(cache) = &self.cache {
            cache.store(&self.tables, size);
        }
    }

    /// Waits until the quick tables of `position`'s board are ready, and any larger ones that are stored.
    pub fn wait_for<G: Playable>(&self, position: &G) {
        let Some((size, _)) = board(position) else { return };
        self.preparations[size as usize].ready.get_or_init(|| {
            self.load(size, quick_pieces(size));
            // If there is too little memory for a table, the searches do without it.
            let _ = self.tables.build(size, quick_pieces(size), &Limit::default());
            self.load(size, MOST_PIECES);
            self.store(size);
        });
    }

    /// Starts to get the tables for `position` ready on another thread, unless that has been done.
    fn prepare_in_background<G: Playable>(&self, position: G) {
        let Some((size, pieces)) = board(&position) else { return };
        if pieces <= MOST_PIECES {
            // In an ending the very first move may need a stored table.
            self.load(size, MOST_PIECES);
        }
        self.preparations[size as usize].started.call_once(|| {
            let endings = self.clone();
            // If no thread can be started, the searches do without the tables.
            let _ = thread::Builder::new().spawn(move || endings.wait_for(&position));
        });
    }

    /// The computer player at `level`. For `expert`, the tables for `start` arrive in the background.
    pub fn computer<G: Playable>(&self, level: Level, start: &G) -> Computer<G> {
        if matches!(level, Level::Expert(_)) {
            self.prepare_in_background(*start);
        }
        Computer::new(level).with_tables(self.tables.clone()).with_threads(self.threads)
    }

    /// The engine that `expert` plays by, on one thread, so that a count of nodes always gives the same answer.
    pub fn engine<G: Playable>(&self) -> Engine<G> {
        Engine::default().with_tables(self.tables.clone())
    }

    /// A solver with the tables for `position`, which this waits for.
    pub fn solver<G: Playable>(&self, position: &G) -> Solver<G> {
        self.wait_for(position);
        Solver::default().with_ready_tables(self.tables.clone())
    }

    /// A solver with only the quick tables for `position`, whose answers are the same whatever is stored.
    pub fn quick_solver<G: Playable>(&self, position: &G) -> Solver<G> {
        self.wait_for(position);
        let tables = board(position).map(|(size, _)| self.tables.up_to(size, quick_pieces(size)));
        Solver::default().with_ready_tables(tables.unwrap_or_default())
    }

    /// The command that builds a larger table, if that would make the advice in `position` exact, or
    /// exact more often.
    pub fn helpful_command<G: Playable>(&self, position: &G) -> Option<String> {
        let (size, pieces) = board(position)?;
        let wanted = pieces.clamp(Tables::most_pieces(size), MOST_PIECES);
        // On 6x6 a search reaches the tables from any position.
        let would_be_reached = size == BoardSize::Six || pieces <= MOST_PIECES;
        if would_be_reached && self.tables.pieces(size) < wanted {
            Some(format!("plyboard tables --size {} --pieces {wanted}", size.width()))
        } else {
            None
        }
    }
}
