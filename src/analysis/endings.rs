//! The endgame tables of a run, and the searches that use them.

use std::sync::{Arc, Once, OnceLock};
use std::thread;

use plyboard::{BoardSize, Computer, Engine, Level, Limit, Solver, TableKind, Tables};

use crate::rules::Playable;

/// The number of pieces in the largest table of either board.
pub const MOST_PIECES: u32 = 6;

/// Where tables are kept between runs. A failure there only costs time.
pub trait Cache: Send + Sync {
    /// Adds the stored table of exactly `pieces` pieces to `tables`, if there is a sound one.
    fn load(&self, tables: &Tables, kind: TableKind, pieces: u32);

    /// Stores those of `tables` of this `kind` that were not loaded from here.
    fn store(&self, tables: &Tables, kind: TableKind);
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
    /// Whether `expert` is to do without its opening books.
    has_no_book: bool,
    cache: Option<Arc<dyn Cache>>,
    /// One preparation for each kind of table.
    preparations: Arc<[Preparation; TableKind::ALL.len()]>,
}

/// The kind of table for `position` and the number of pieces on it, if its rules have endgame tables.
pub fn board<G: Playable>(position: &G) -> Option<(TableKind, u32)> {
    position.table_board()
}

impl Endings {
    /// An empty set of tables, which loads from `cache` and stores into it.
    pub fn cached(cache: impl Cache + 'static) -> Endings {
        Endings { cache: Some(Arc::new(cache)), ..Endings::default() }
    }

    /// The same tables, for an `expert` that thinks on this many threads, and perhaps `has_no_book`.
    pub fn for_expert(&self, threads: usize, has_no_book: bool) -> Endings {
        Endings { threads, has_no_book, ..self.clone() }
    }

    /// Loads each stored table of this `kind` that has at most `most` pieces and is not loaded yet.
    pub fn load(&self, kind: TableKind, most: u32) {
        let Some(cache) = &self.cache else { return };
        for pieces in 2..=most {
            let is_loaded =
                pieces <= self.tables.pieces(kind) || self.tables.bytes(kind, pieces).is_some();
            if !is_loaded {
                cache.load(&self.tables, kind, pieces);
            }
        }
    }

    /// Stores the tables of this `kind` that this run has built.
    pub fn store(&self, kind: TableKind) {
        if let Some(cache) = &self.cache {
            cache.store(&self.tables, kind);
        }
    }

    /// Waits until the quick tables of `position`'s board are ready, and any larger ones that are stored.
    /// A quick table is one that is built without being asked for.
    pub fn wait_for<G: Playable>(&self, position: &G) {
        let Some((kind, _)) = board(position) else { return };
        self.preparations[kind.index()].ready.get_or_init(|| {
            self.load(kind, kind.quick_pieces());
            // If there is too little memory for a table, the searches do without it.
            let _ = self.tables.build(kind, kind.quick_pieces(), &Limit::default());
            self.load(kind, MOST_PIECES);
            self.store(kind);
        });
    }

    /// Starts to get the tables for `position` ready on another thread, unless that has been done.
    fn prepare_in_background<G: Playable>(&self, position: G) {
        let Some((kind, pieces)) = board(&position) else { return };
        if pieces <= MOST_PIECES {
            // In an ending the very first move may need a stored table.
            self.load(kind, MOST_PIECES);
        }
        self.preparations[kind.index()].started.call_once(|| {
            let endings = self.clone();
            // If no thread can be started, the searches do without the tables.
            let _ = thread::Builder::new().spawn(move || endings.wait_for(&position));
        });
    }

    /// The computer player at `level`. For `expert`, the tables for `start` arrive in the background.
    pub fn computer<G: Playable>(&self, level: Level, start: &G) -> Computer<G> {
        let computer = Computer::new(level).with_tables(self.tables.clone());
        if !matches!(level, Level::Expert(_)) {
            return computer;
        }
        self.prepare_in_background(*start);
        computer.with_threads(self.threads).with_book(!self.has_no_book)
    }

    /// The engine that `expert` plays by, on one thread, so that a count of nodes always gives the same answer.
    pub fn engine<G: Playable>(&self) -> Engine<G> {
        Engine::default().with_tables(self.tables.clone())
    }

    /// A solver with any exact book, and with the tables for `position`, which this waits for.
    pub fn solver<G: Playable>(&self, position: &G) -> Solver<G> {
        self.wait_for(position);
        Solver::default().with_ready_tables(self.tables.clone()).with_book(true)
    }

    /// A solver with only the quick tables for `position`, whose answers are the same whatever is stored.
    pub fn quick_solver<G: Playable>(&self, position: &G) -> Solver<G> {
        self.wait_for(position);
        let tables = board(position).map(|(kind, _)| self.tables.up_to(kind, kind.quick_pieces()));
        Solver::default().with_ready_tables(tables.unwrap_or_default())
    }

    /// The command that builds a larger table, if that would make the advice in `position` exact, or
    /// exact more often.
    pub fn helpful_command<G: Playable>(&self, position: &G) -> Option<String> {
        let (kind, pieces) = board(position)?;
        let wanted = pieces.clamp(kind.most_pieces(), MOST_PIECES);
        // On 6x6 a search reaches the tables from any position.
        let would_be_reached = kind.size() == BoardSize::Six || pieces <= MOST_PIECES;
        let has_larger_tables = kind.largest_table() > kind.quick_pieces();
        if has_larger_tables && would_be_reached && self.tables.pieces(kind) < wanted {
            Some(format!("plyboard tables --size {} --pieces {wanted}", kind.size().width()))
        } else {
            None
        }
    }
}
