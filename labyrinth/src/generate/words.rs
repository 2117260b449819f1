//! Names, riddles and sayings for generated areas.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::layout::Theme;
use crate::symbol::Symbol;

pub(super) fn area_name(theme: Theme, dice: &mut impl Rng) -> String {
    let (qualities, places) = match theme {
        Theme::Courts => (
            ["Amber", "Early", "Quiet", "Dusty", "Sunlit"],
            ["Court", "Terrace", "Yard", "Square"],
        ),
        Theme::Cloisters => (
            ["Ivied", "Mossy", "Fading", "Thorny", "Green"],
            ["Cloister", "Walk", "Garden", "Arcade"],
        ),
        Theme::Caves => (
            ["Smoky", "Sunken", "Hollow", "Dripping", "Ember"],
            ["Gallery", "Grotto", "Vault", "Deep"],
        ),
        Theme::Clockwork => (
            ["Ticking", "Midnight", "Brazen", "Wound", "Oiled"],
            ["Hall", "Works", "Movement", "Loft"],
        ),
    };
    format!("The {} {}", pick(&qualities, dice), pick(&places, dice))
}

/// A line that can only mean this one of the nine symbols.
pub(super) fn riddle_line(symbol: Symbol, dice: &mut impl Rng) -> String {
    let lines = match symbol {
        Symbol::Sun => [
            "I bring the day.",
            "I rise in the east.",
            "I cast noon's shadow.",
        ],
        Symbol::Moon => ["I wax and wane.", "I pull the tide.", "I borrow my light."],
        Symbol::Star => [
            "I twinkle.",
            "I guide sailors north.",
            "I fall, and you wish.",
        ],
        Symbol::Heart => [
            "I beat unseen.",
            "I break, yet beat on.",
            "Ribs are my cage.",
        ],
        Symbol::Crown => ["I sit on a king.", "Queens wear me.", "I pass to the heir."],
        Symbol::Arrow => [
            "I leave the bow.",
            "I sleep in a quiver.",
            "I fly to the target.",
        ],
        Symbol::Cross => [
            "Four arms, no hands.",
            "Two roads make me.",
            "I add, in sums.",
        ],
        Symbol::Fish => [
            "I drown in air.",
            "Scales, but no weights.",
            "I fear the hook.",
        ],
        Symbol::Bolt => [
            "Thunder follows me.",
            "I never strike twice.",
            "I split the storm.",
        ],
    };
    pick(&lines, dice).to_owned()
}

pub(super) fn saying(dice: &mut impl Rng) -> String {
    let sayings = [
        "Every wall was once a choice.",
        "The short way is only short once it is known.",
        "Look longer than you think you need.",
        "A dead end is one less thing to wonder about.",
        "What is carried lightly is dropped first.",
        "The builders left no last room.",
        "Brass keeps what people lose.",
        "Say the way aloud, and it stays.",
    ];
    pick(&sayings, dice).to_owned()
}

fn pick(choices: &[&'static str], dice: &mut impl Rng) -> &'static str {
    choices.choose(dice).copied().unwrap_or_default()
}
