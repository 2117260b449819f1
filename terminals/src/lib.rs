//! The rules of a Terminal: its radial maze, the Maze Ball and the mechanism around them.
//!
//! This crate is a private part of the `labyrinth` binary and is not published. It reads no
//! clock, file or setting, and all its randomness comes from a seed that the caller gives.
