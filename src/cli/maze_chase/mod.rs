//! The maze-chase side of the section commands.

mod bench;
mod draw;
mod info;
mod options;

pub use bench::bench;
pub use draw::board_svg;
pub use info::info;
pub use options::MazeChaseArgs;
