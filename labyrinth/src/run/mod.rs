//! One playthrough.

mod assists;
mod input;
mod view;

pub use assists::Assists;
pub use input::{Input, Pose, Press};
pub use view::{AreaView, Event, KeyPlace, Outcome, Rescue, RunView};
