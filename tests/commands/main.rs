//! The built program's commands, run as a user would: in an empty folder, with no display.

mod campaigns;
mod courts;
mod folder;
mod maze_chase;
mod playtests;
mod refusals;
mod sections;
mod serving;
mod sharing;
mod shipped_terminals;
mod soundtrack;
mod studies;
mod terminals;
mod typed;
mod writing;

const THREE_AREAS: &str = include_str!("../content/three-areas.ron");
