//! Terminals of format 1 play, and are shown, bit for bit as in the first release. If a hash here
//! changes, that release's recordings no longer verify.

use std::sync::Arc;

use crate::samples::{OPEN, maze, with};
use crate::{Controls, Lever, Options, Press, Terminal};

/// A hash of every view and event in two minutes of play, over as many attempts as fit.
fn hash_of_play(text: &str) -> u64 {
    let mut terminal = Terminal::new(Arc::new(maze(text)), Options::default());
    let (mut hash, mut dice) = (0xcbf2_9ce4_8422_2325_u64, 1_u32);
    let mut events = Vec::new();
    for tick in 0..14_400 {
        if tick % 170 == 0 {
            dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        }
        let controls = Controls {
            lever: Lever([127, 127, 127, 70, -127, -127, -40, 0][(dice >> 29) as usize]),
            press: Some(Press::PlaceKey),
            clue_in_view: true,
        };
        events.clear();
        terminal.step(controls, &mut events);
        for byte in postcard::to_stdvec(&(terminal.view(), &events)).unwrap() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    hash
}

#[test]
fn terminals_of_format_1_play_as_they_always_did() {
    let crowded = "hazards: [Switch(ring: 1, cell: 2), Rotor(ring: 2, cell: 0, deg_per_s: 50),
        AntiBall(ring: 2, cell: 2), Hole(ring: 2, cell: 9), Rotor(ring: 1, cell: 0, deg_per_s: -90)]";
    let texts = [
        OPEN,
        &with(OPEN, crowded),
        &with(OPEN, "hazards: [AntiBall(ring: 1, cell: 1)]"),
        include_str!("../spec/version-1.ron"),
        include_str!("../../samples/two-balls-v1.ron"),
        include_str!("../../samples/blades-v1.ron"),
        include_str!("../../samples/every-hazard-v1.ron"),
    ];
    let released = [
        0xe9b808c2bb263909,
        0x77b46015d7109801,
        0x955018acaf96a43b,
        0xc7921acb991dbe57,
        0xb7156e79ca45e61f,
        0xf1c93633ec3594dc,
        0xa44d373148ba6b04,
    ];
    assert_eq!(texts.map(hash_of_play), released);
}
