//! What a judge needs to host Rookwise's contests: the statements, solutions and C++ of `contests/`, the tests, and the
//! layout of each judge's package. It writes no file, and changes along with the command.

mod materials;
mod package;
mod problem;
mod sources;
mod specification;
mod statement;

pub use materials::Materials;
pub use package::{Files, Package};
pub use problem::Problem;
pub use specification::Specification;
