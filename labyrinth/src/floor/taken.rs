//! The squares from which something has been picked up.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::Square;

/// In reading order. There can be tens of thousands, so views share the list and do not copy it,
/// and comparing two that share it takes no time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Taken(Arc<Vec<Square>>);

impl Taken {
    pub fn contains(&self, square: &Square) -> bool {
        self.0.binary_search(square).is_ok()
    }

    /// Says whether the square is new.
    pub(super) fn insert(&mut self, square: Square) -> bool {
        let place = self.0.binary_search(&square).err();
        place
            .inspect(|&place| Arc::make_mut(&mut self.0).insert(place, square))
            .is_some()
    }

    pub(crate) fn retain(&mut self, keeps: impl Fn(&Square) -> bool) {
        Arc::make_mut(&mut self.0).retain(keeps);
    }
}

impl Deref for Taken {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.0
    }
}
