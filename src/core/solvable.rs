//! How a game hands out its solver, though the solvers are in `search` and `core` may not import
//! them.
//!
//! These two traits are declared here and implemented there, much as a function in C is declared in
//! one file and defined in another.

/// Names the type of a game's solver. `search/solver/method.rs` implements this for every game.
pub trait SolverType {
    /// The type of the solver.
    type Solver;
}

/// A game that has a solver. Each such game implements this in its own file of `search/solver`.
pub trait Solvable: SolverType {
    /// A solver for this game that knows nothing yet.
    fn new_solver() -> Self::Solver;
}
