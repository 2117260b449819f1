//! What the specs of all hazards share: their kinds of field, and how they are read and written.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use labyrinth_text::Path;
use serde::de::{Error, VariantAccess, Visitor};
use serde::ser::SerializeStructVariant;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Figure, HazardSpec, VARIANTS};
use crate::judge::Judge;
use crate::{Cell, Edge, Plan};

/// A hazard as its author typed it. Each has the fields `ring` and `cell`.
pub(super) trait PieceSpec: Sized {
    type Sound;

    const ABOUT: &str;

    fn icon() -> Vec<Figure>;

    fn new(ring: i64, cell: i64) -> Self;

    /// Takes the settings of a sound hazard.
    fn with(self, _sound: &Self::Sound) -> Self {
        self
    }

    /// The fields after `ring` and `cell`.
    fn fields(&mut self) -> Vec<Field<'_>> {
        Vec::new()
    }

    /// `cell` is absent if there is no such cell, which has been reported.
    fn check(&self, cell: Option<Cell>, check: &mut Check) -> Option<Self::Sound>;
}

/// The check of one hazard.
pub(super) struct Check<'a> {
    pub judge: &'a mut Judge,
    pub path: Path,
    pub plan: &'a Plan,
}

impl Check<'_> {
    pub fn within<T: PartialOrd + Display + fmt::Debug>(
        &mut self,
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        self.judge.within(&self.path, field, value, range)
    }

    pub fn refuse(&mut self, field: &'static str, message: String) {
        self.judge.refuse(self.path.then(field), message);
    }
}

/// One setting of a hazard, for a writer to print or an editor to change.
pub struct Field<'a> {
    pub name: &'static str,
    pub about: &'static str,
    pub value: Value<'a>,
}

/// A range is the widest that any maze allows.
pub enum Value<'a> {
    Whole(&'a mut i64, RangeInclusive<i64>),
    Real(&'a mut f32, RangeInclusive<f32>),
    Doors(&'a mut Vec<DoorSpec>),
    Slide(&'a mut Slide),
}

impl<'a> Value<'a> {
    pub(super) fn named(self, name: &'static str, about: &'static str) -> Field<'a> {
        let value = self;
        Field { name, about, value }
    }
}

/// An edge as its author typed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Door", deny_unknown_fields)]
pub enum DoorSpec {
    /// The cell's inner wall.
    Gap { ring: i64, cell: i64 },
    /// Across the corridor, just before the cell.
    Wall { ring: i64, cell: i64 },
}

impl DoorSpec {
    pub fn place(self) -> (i64, i64) {
        let (Self::Gap { ring, cell } | Self::Wall { ring, cell }) = self;
        (ring, cell)
    }

    pub(super) fn edge(self, cell: Cell) -> Edge {
        match self {
            Self::Gap { .. } => Edge::Inner(cell),
            Self::Wall { .. } => Edge::Side(cell),
        }
    }
}

impl From<Edge> for DoorSpec {
    fn from(edge: Edge) -> Self {
        let (ring, cell) = (edge.cell().ring.into(), edge.cell().index.into());
        match edge {
            Edge::Inner(_) => Self::Gap { ring, cell },
            Edge::Side(_) => Self::Wall { ring, cell },
        }
    }
}

impl Display for DoorSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gap { ring, cell } => write!(f, "Gap(ring: {ring}, cell: {cell})"),
            Self::Wall { ring, cell } => write!(f, "Wall(ring: {ring}, cell: {cell})"),
        }
    }
}

/// A direction on the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slide {
    Clockwise,
    #[serde(alias = "CounterClockwise", alias = "Counterclockwise")]
    Anticlockwise,
    Inward,
    Outward,
}

impl Slide {
    pub const ALL: [Self; 4] = [
        Self::Clockwise,
        Self::Anticlockwise,
        Self::Inward,
        Self::Outward,
    ];
}

impl HazardSpec {
    /// Drops its doors beyond the last ring, and gives whether the hazard itself still fits.
    pub(crate) fn cut_to(&mut self, rings: u8) -> bool {
        for field in self.fields() {
            if let Value::Doors(doors) = field.value {
                doors.retain(|door| door.place().0 <= rings.into());
            }
        }
        self.place().0 <= rings.into()
    }
}

impl Display for HazardSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (variant, (ring, cell)) = (VARIANTS[self.kind() as usize], self.place());
        write!(f, "{variant}(ring: {ring}, cell: {cell}")?;
        for Field { name, value, .. } in self.clone().fields() {
            match value {
                Value::Whole(number, _) => write!(f, ", {name}: {number}")?,
                Value::Real(number, _) => write!(f, ", {name}: {number}")?,
                Value::Slide(way) => write!(f, ", {name}: {way:?}")?,
                Value::Doors(doors) if doors.is_empty() => {}
                Value::Doors(doors) => {
                    let doors: Vec<_> = doors.iter().map(DoorSpec::to_string).collect();
                    write!(f, ", {name}: [{}]", doors.join(", "))?;
                }
            }
        }
        f.write_str(")")
    }
}

impl Serialize for HazardSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (nth, (ring, cell), mut copy) = (self.kind() as usize, self.place(), self.clone());
        let fields = copy.fields();
        let mut out = serializer.serialize_struct_variant(
            "Hazard",
            nth as u32,
            VARIANTS[nth],
            2 + fields.len(),
        )?;
        out.serialize_field("ring", &ring)?;
        out.serialize_field("cell", &cell)?;
        for Field { name, value, .. } in fields {
            match value {
                Value::Whole(number, _) => out.serialize_field(name, number),
                Value::Real(number, _) => out.serialize_field(name, number),
                Value::Doors(doors) => out.serialize_field(name, doors),
                Value::Slide(way) => out.serialize_field(name, way),
            }?;
        }
        out.end()
    }
}

/// Reads the fields of an enum's variant as those of a struct.
pub(super) struct VariantFields<A>(pub A);

impl<'de, A: VariantAccess<'de>> Deserializer<'de> for VariantFields<A> {
    type Error = A::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.0.struct_variant(fields, visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, A::Error> {
        Err(A::Error::custom("a hazard has named fields"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
