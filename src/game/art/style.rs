//! Which look and paint each part of the world has.

use labyrinth_rules::{
    court::{Tile, TileKind},
    grid::Square,
    layout::{Layout, Place},
};

use super::{
    library::{self, library},
    look::Look,
    paint::{Paint, Surface},
};

const HEDGE: Paint = Surface::Leaves.of(0x5c8c3c);
const WATER: Paint = Surface::Water.of(0x48a8c0);

/// A place's look and its name in the library. A name that the library lacks gives way to the theme's.
pub fn named_at(place: &Place) -> (&'static str, &'static Look) {
    let own = place
        .scenery
        .as_ref()
        .and_then(|scenery| scenery.spec.look.as_ref());
    let looks = &library().looks;
    let found = own
        .and_then(|name| looks.get_key_value(&name.0))
        .or(looks.get_key_value(place.theme.name()));
    let (name, look) = found.expect("the library has a look for each theme");
    (name, look)
}

pub fn at(place: &Place) -> &'static Look {
    named_at(place).1
}

pub fn at_square(layout: &Layout, square: Square) -> &'static Look {
    at(&layout.places[layout.place_at(square)])
}

pub fn paint_of(tile: &Tile, look: &Look) -> Paint {
    library::paint(tile.paint.as_ref()).unwrap_or(match tile.is {
        TileKind::Floor | TileKind::Bed => look.floor,
        TileKind::Wall | TileKind::Block | TileKind::Rock | TileKind::Drop => look.wall,
        TileKind::Hedge => HEDGE,
        TileKind::Water => WATER,
    })
}

/// What a footstep on a world square falls on.
pub fn underfoot(layout: &Layout, square: Square) -> Surface {
    paint_of(layout.land(square).tile, at_square(layout, square)).surface
}
