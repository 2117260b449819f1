//! Draws the codes that players are known by.

use rand::seq::IndexedRandom;

use labyrinth_rules::seed::Dice;

/// No vowels, so that no code spells a word, and nothing that looks like something else.
const CODE_LETTERS: &[u8] = b"CDFHJKMPRTVWX";
const CODE_DIGITS: &[u8] = b"23479";

/// Any two differ in at least two places, so that a slip never gives another player's.
pub(super) fn codes(players: usize, dice: &mut Dice) -> Vec<String> {
    let mut codes = Vec::<String>::new();
    while codes.len() < players {
        let alphabets = [
            CODE_LETTERS,
            CODE_LETTERS,
            CODE_LETTERS,
            CODE_DIGITS,
            CODE_DIGITS,
            CODE_DIGITS,
        ];
        let drawn = alphabets
            .iter()
            .filter_map(|alphabet| alphabet.choose(dice));
        let code: String = drawn.map(|&byte| char::from(byte)).collect();
        let is_far = |other: &String| {
            other
                .bytes()
                .zip(code.bytes())
                .filter(|(a, b)| a != b)
                .count()
                > 1
        };
        if codes.iter().all(is_far) {
            codes.push(code);
        }
    }
    codes
}
