//! The real menus and play, with no renderer, worked through the events that devices send.
#![cfg(feature = "window")]

mod boards;
mod book;
mod devices;
mod opening;
mod records;
mod rig;
mod saves;
mod sittings;
mod story;
mod touch;
