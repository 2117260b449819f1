//! Changes one value of a JSON document, mostly for another that its type allows.

use serde_json::Value;

use crate::dice::Dice;
use crate::mutate_text;

/// Text that is no JSON gets a change of text, and so does JSON now and then.
pub fn mutate(file: &[u8], donor: &[u8], dice: &mut Dice) -> Vec<u8> {
    let read = |bytes| serde_json::from_slice::<Value>(bytes).ok();
    match read(file).zip(read(donor)).filter(|_| !dice.one_in(10)) {
        Some((mut value, donor)) => {
            change(&mut value, &donor, dice);
            value.to_string().into()
        }
        None => mutate_text::mutate(file, donor, dice),
    }
}

/// Walks down to some value, and as far as it can to the same place in `donor`.
pub fn change(value: &mut Value, donor: &Value, dice: &mut Dice) {
    let deeper = !dice.one_in(10);
    match value {
        Value::Object(fields) if deeper && !fields.is_empty() => {
            // A field that holds more is chosen more often.
            let weight = |field: &Value| match field {
                Value::Object(inner) => 1 + inner.len().min(8),
                Value::Array(items) if !items.is_empty() => 4,
                _ => 1,
            };
            let lots = (fields.iter()).flat_map(|(name, field)| vec![name; weight(field)]);
            let name = (*dice.pick(&lots.collect::<Vec<_>>())).clone();
            change(&mut fields[&name], donor.get(&name).unwrap_or(donor), dice);
        }
        Value::Array(items) if deeper && !items.is_empty() => {
            let lent = donor.as_array().filter(|lent| !lent.is_empty());
            let at = dice.below(items.len());
            change(
                &mut items[at],
                lent.map_or(donor, |lent| dice.pick(lent)),
                dice,
            );
        }
        _ if dice.one_in(5) => *value = donor.clone(),
        _ if dice.one_in(15) => *value = Value::Null,
        Value::Object(fields) => {
            let name = fields.keys().nth(dice.below(fields.len())).cloned();
            name.and_then(|name| fields.remove(&name));
        }
        Value::Array(items) => change_list(items, donor, dice),
        Value::Number(old) => {
            let new = dice.number(old.as_f64().unwrap_or(0.0));
            *value = serde_json::from_str(&new).unwrap_or_default();
        }
        Value::Bool(truth) => *truth = !*truth,
        Value::String(text) if dice.one_in(2) => {
            let changed = mutate_text::mutate(text.as_bytes(), text.as_bytes(), dice);
            *text = String::from_utf8_lossy(&changed).into_owned();
        }
        Value::String(text) => *text = (*dice.pick(&NAMES)).to_owned(),
        Value::Null => {
            let number = dice.number(1.0);
            let shapes = [
                number.clone(),
                format!("[{number}, 1]"),
                format!("[[1, {number}], {number}]"),
                format!("{:?}", dice.pick(&NAMES)),
            ];
            *value = serde_json::from_str(dice.pick(&shapes).as_str()).unwrap_or_default();
        }
    }
}

/// Names of variants that stored states hold.
const NAMES: [&str; 30] = [
    "Up",
    "Down",
    "Left",
    "Right",
    "Alone",
    "Campaign",
    "Underway",
    "Finished",
    "Caught",
    "Hand",
    "Pedestal",
    "Empty",
    "KeyOnTray",
    "Won",
    "ClueDue",
    "Wraith",
    "Chaser",
    "Unlimited",
    "Playing",
    "Dying",
    "Lost",
    "LevelComplete",
    "Pen",
    "Eyes",
    "Roaming",
    "Exiting",
    "Plain",
    "Chase",
    "Quest",
    "NineKeys",
];

fn change_list(items: &mut Vec<Value>, donor: &Value, dice: &mut Dice) {
    let (at, other) = (dice.below(items.len()), dice.below(items.len()));
    match dice.below(5) {
        _ if items.is_empty() => items.extend(donor.get(0).cloned()),
        0 => items.truncate(at),
        1 => drop(items.remove(at)),
        2 => items.swap(at, other),
        _ => {
            let room = 100_000 / items[at].to_string().len();
            let copies = vec![items[at].clone(); dice.size(12).min(room)];
            items.splice(at..at, copies);
        }
    }
}
