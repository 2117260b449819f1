//! The maze-chase side of the section commands.

mod draw;
mod info;
mod options;

pub use draw::board_svg;
pub use info::info;
pub use options::BoardArgs;
