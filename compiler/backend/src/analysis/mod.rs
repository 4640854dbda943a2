//! Facts about one body's control flow, and about which code is worth optimising.

mod heat;
mod liveness;
mod loops;

pub use heat::{Effort, plan_effort, reaching_recursion};
pub use liveness::Liveness;
pub use loops::{LoopId, Loops};
