//! A cave's brushes.

use labyrinth_rules::floor::Mark;

use super::{ModePage, Tool};

pub struct NineKeys;

impl ModePage for NineKeys {
    fn tools(&self) -> Vec<Tool> {
        vec![
            Tool::new(
                "Key",
                [Mark::Key],
                "Nine keys, guarded or not, open the cave door.",
            ),
            Tool::new(
                "Wraith's key",
                [Mark::GuardedKey],
                "A key with a sleeping wraith on it.",
            ),
            Tool::new("Cave door", [Mark::CaveDoor], "Opens to nine keys."),
        ]
    }
}
