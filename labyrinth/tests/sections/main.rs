//! The rules, generators and files of plain, chase, quest and Nine Keys sections.

mod carving;
mod caves;
mod chase;
mod furnishing;
mod grids;
mod plain;
mod player;
mod py_maze;
mod quest;
mod resuming;
mod ron_files;
mod text_mazes;
mod wraiths;
