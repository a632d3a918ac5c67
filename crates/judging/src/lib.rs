//! What a judge needs to host Rookwise's contests: the statements, solutions and C++ of `contests/`, the tests, and the
//! layout of each judge's package. It writes no file, and changes along with the command.

mod package;
mod problem;
mod sources;
mod specification;
mod statement;

pub use package::{Files, Package};
pub use problem::{Materials, Problem};
pub use specification::Specification;
