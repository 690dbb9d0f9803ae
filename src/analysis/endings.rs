//! The endgame tables of a run, and the searches that use them.

use std::sync::{Arc, OnceLock};
use std::thread;

use plyboard::{BoardSize, Computer, Engine, Level, Limit, Side, Solver, Tables};

use crate::rules::Playable;
use crate::rules::any::Any;
use crate::rules::options::are_usual;

/// The pieces in the largest table of either board.
pub const MOST_PIECES: u32 = 6;

/// Where tables are kept between runs. A failure there only costs time.
pub trait Cache: Send + Sync {
    /// Adds the stored table of exactly `pieces` pieces to `tables`, if there is a sound one.
    fn load(&self, tables: &Tables, size: BoardSize, pieces: u32);

    /// Stores those of `tables` for `size` that were not loaded from here.
    fn store(&self, tables: &Tables, size: BoardSize);
}

/// The tables, which every clone shares. With no cache they last for one run.
#[derive(Clone, Default)]
pub struct Endings {
    pub tables: Tables,
    /// The threads that `expert` thinks on; 0 stands for 1.
    threads: usize,
    cache: Option<Arc<dyn Cache>>,
    /// For each size of board: whether a thread was sent for its tables, and whether they are ready.
    boards: Arc<[(OnceLock<()>, OnceLock<()>); 3]>,
}

/// The board of `position` and the pieces on it, if its rules have tables: the usual ones of 6x6 or
/// 8x8, with or without a move limit.
pub fn board<G: Playable>(position: &G) -> Option<(BoardSize, u32)> {
    let Any::Checkers(position) = position.any() else { return None };
    let rules = position.rules();
    let pieces = Side::BOTH.into_iter().map(|side| position.piece_count(side)).sum();
    (rules.size() != BoardSize::Four && are_usual(rules)).then_some((rules.size(), pieces))
}

/// The pieces in the largest table that is built without being asked for.
pub fn quick_pieces(size: BoardSize) -> u32 {
    Tables::most_pieces(size) - 1
}

impl Endings {
    /// No tables yet, and `cache` to keep them in.
    pub fn cached(cache: impl Cache + 'static) -> Endings {
        Endings { cache: Some(Arc::new(cache)), ..Endings::default() }
    }

    /// The same tables, for an `expert` that thinks on this many threads.
    pub fn with_threads(&self, threads: usize) -> Endings {
        Endings { threads, ..self.clone() }
    }

    /// Loads the stored tables for `size` with up to `most` pieces, which are not here yet.
    pub fn load(&self, size: BoardSize, most: u32) {
        let is_missing = |&pieces: &u32| {
            pieces > self.tables.pieces(size) && self.tables.bytes(size, pieces).is_none()
        };
        for pieces in (2..=most).filter(is_missing) {
            self.cache.iter().for_each(|cache| cache.load(&self.tables, size, pieces));
        }
    }

    /// Stores the tables for `size` that this run has built.
    pub fn store(&self, size: BoardSize) {
        self.cache.iter().for_each(|cache| cache.store(&self.tables, size));
    }

    /// Waits for the quick tables of `position`'s board, and for larger ones that are stored.
    pub fn wait_for<G: Playable>(&self, position: &G) {
        let Some((size, _)) = board(position) else { return };
        self.boards[size as usize].1.get_or_init(|| {
            self.load(size, quick_pieces(size));
            // Short of memory for a table, the searches do without it.
            let _ = self.tables.build(size, quick_pieces(size), &Limit::default());
            self.load(size, MOST_PIECES);
            self.store(size);
        });
    }

    /// The computer at `level`. For `expert`, the tables for `start` come in the background.
    pub fn computer<G: Playable>(&self, level: Level, start: &G) -> Computer<G> {
        if let (Level::Expert(_), Some((size, pieces))) = (level, board(start)) {
            if pieces <= MOST_PIECES {
                // In an ending the very first move may need a stored table.
                self.load(size, MOST_PIECES);
            }
            let (endings, start) = (self.clone(), *start);
            self.boards[size as usize].0.get_or_init(|| {
                let _ = thread::Builder::new().spawn(move || endings.wait_for(&start));
            });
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

    /// The command that would make the advice in `position` exact, or more often so, if there is one.
    pub fn helpful_command<G: Playable>(&self, position: &G) -> Option<String> {
        let (size, pieces) = board(position)?;
        let most = pieces.clamp(Tables::most_pieces(size), MOST_PIECES);
        let is_near = size == BoardSize::Six || pieces <= MOST_PIECES;
        (self.tables.pieces(size) < most && is_near)
            .then(|| format!("plyboard tables --size {} --pieces {most}", size.width()))
    }
}
