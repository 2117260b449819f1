//! The game's look at a tool's size, and the small controls that the pages share.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    self, Align, Align2, Button, CentralPanel, Color32, DragValue, FontId, Frame, Layout, Margin,
    Painter, Panel, Rect, Response, RichText, ScrollArea, Sense, Style, TextEdit, TextStyle, Ui,
    vec2,
};

use labyrinth_rules::grid::{Grid, Square};

use crate::game::ui::theme;
use labyrinth_editing::judge::{Finding, Findings};
use labyrinth_editing::project::PieceError;

pub const GOOD: Color32 = Color32::from_rgb(0x8f, 0xd6, 0xa8);
pub const ALARM: Color32 = Color32::from_rgb(0x5c, 0x1e, 0x14);
pub const TABLE: Color32 = Color32::from_rgb(0x17, 0x10, 0x0b);

/// Marks that are drawn on brass or on stone.
pub const ROUTE: Color32 = Color32::from_rgb(0x0c, 0x6b, 0x78);
pub const DANGER: Color32 = Color32::from_rgb(0xb8, 0x1d, 0x13);
pub const CAUTION: Color32 = Color32::from_rgb(0x5b, 0x2a, 0x9a);

const TOOLS_WIDTH: f32 = 156.0;
const MOST_FINDINGS: usize = 12;

/// About what a line of a finding holds in the narrowest panel, and its height.
const LINE_CHARACTERS: usize = 44;
const LINE_HEIGHT: f32 = 15.0;

pub fn compact(game: &Style) -> Style {
    let mut style = game.clone();
    let sizes = [
        (TextStyle::Heading, 16.0),
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
        (TextStyle::Small, 12.0),
    ];
    style
        .text_styles
        .extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
    style
        .text_styles
        .insert(TextStyle::Monospace, FontId::monospace(12.5));
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size = vec2(48.0, 21.0);
    (style.spacing.icon_width, style.spacing.icon_width_inner) = (15.0, 9.0);
    style.spacing.tooltip_width = 300.0;
    style.interaction.tooltip_delay = 0.25;
    style
}

pub fn bar() -> Frame {
    Frame::new()
        .fill(theme::WALNUT)
        .inner_margin(Margin::symmetric(8, 4))
}

fn side(panel: Panel, ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    panel
        .resizable(false)
        .exact_size(width)
        .frame(bar())
        .show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, contents);
        });
}

/// The narrow panel on the left.
pub fn tools(ui: &mut Ui, name: &'static str, contents: impl FnOnce(&mut Ui)) {
    side(Panel::left(name), ui, TOOLS_WIDTH, contents);
}

/// The wide panel on the right.
pub fn details(ui: &mut Ui, name: &'static str, contents: impl FnOnce(&mut Ui)) {
    side(Panel::right(name), ui, details_width(ui), contents);
}

/// The same, with a check's findings at its foot, where they are always in sight and move no
/// control. Gives the square of the one under the pointer.
pub fn details_over(
    ui: &mut Ui,
    name: &'static str,
    found: &Findings,
    contents: impl FnOnce(&mut Ui),
) -> Option<Square> {
    let panel = Panel::right(name)
        .resizable(false)
        .exact_size(details_width(ui))
        .frame(bar());
    let shown = panel.show(ui, |ui| {
        let all = found.errors.iter().chain(&found.warnings);
        let lines: usize = all
            .map(|finding| finding.message.len() / LINE_CHARACTERS + 2)
            .sum();
        let foot = (lines as f32 * LINE_HEIGHT).min(ui.available_height() * 0.36);
        let controls = ScrollArea::vertical()
            .id_salt("controls")
            .max_height(ui.available_height() - foot);
        controls.auto_shrink(false).show(ui, contents);
        if lines == 0 {
            return None;
        }
        ui.separator();
        let list = ScrollArea::vertical()
            .id_salt("findings")
            .min_scrolled_height(0.0)
            .auto_shrink(false);
        list.show(ui, |ui| findings(ui, found)?.square).inner
    });
    shown.inner
}

fn details_width(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().width() * 0.31)
        .clamp(284.0, 380.0)
        .round()
}

/// What is left between the panels.
pub fn table(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    CentralPanel::default()
        .frame(Frame::new().fill(TABLE).inner_margin(8))
        .show(ui, contents);
}

/// In place of a page whose file cannot be had.
pub fn unread(ui: &mut Ui, cause: &PieceError) {
    table(ui, |ui| {
        drop(ui.colored_label(theme::EMBER, sentence(&cause.to_string())))
    });
}

pub fn heading(ui: &mut Ui, words: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(words).heading().color(theme::BRASS));
}

pub fn fold(ui: &mut Ui, words: &str, open: bool, contents: impl FnOnce(&mut Ui)) {
    let heading = RichText::new(words).size(15.0).color(theme::BRASS);
    egui::CollapsingHeader::new(heading)
        .default_open(open)
        .show_unindented(ui, contents);
}

/// A name on the left and its controls on the right, which are added from right to left.
pub fn row<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), controls)
            .inner
    });
    row.inner
}

/// A number to drag or type. One that the file has out of range stays until it is touched.
pub fn number<'a, N: Numeric>(
    value: &'a mut N,
    range: RangeInclusive<N>,
    unit: &'static str,
) -> DragValue<'a> {
    let number = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .suffix(unit);
    if N::INTEGRAL {
        number.speed(0.1)
    } else {
        number.speed(0.1).max_decimals(2)
    }
}

/// A row with a count between a minus and a plus.
pub fn stepper<N: Numeric>(ui: &mut Ui, name: &str, value: &mut N, range: RangeInclusive<N>) {
    let step = |ui: &mut Ui, value: &mut N, sign: &str, by: f64| {
        let next = value.to_f64() + by;
        let allowed = (range.start().to_f64()..=range.end().to_f64()).contains(&next);
        if ui
            .add_enabled(allowed, Button::new(sign).min_size(vec2(24.0, 0.0)))
            .clicked()
        {
            *value = N::from_f64(next);
        }
    };
    row(ui, name, |ui| {
        step(ui, value, "+", 1.0);
        // A count on its way to 12 passes through 1, and must not act as that.
        ui.add(number(value, range.clone(), "").update_while_editing(false));
        step(ui, value, "−", -1.0);
    });
}

/// Steppers for a grid's columns and rows. Gives both, once either has changed.
pub fn new_size(ui: &mut Ui, grid: &Grid, sides: RangeInclusive<i32>) -> Option<(i32, i32)> {
    let size = (grid.columns(), grid.rows());
    let (mut columns, mut rows) = size;
    stepper(ui, "Columns", &mut columns, sides.clone());
    stepper(ui, "Rows", &mut rows, sides);
    ((columns, rows) != size).then_some((columns, rows))
}

pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    all: &[T],
    words: impl Fn(T) -> String,
) {
    row(ui, name, |ui| {
        egui::ComboBox::from_id_salt(name)
            .width(130.0)
            .selected_text(words(*value))
            .show_ui(ui, |ui| {
                for &other in all {
                    ui.selectable_value(value, other, words(other));
                }
            });
    });
}

pub fn line(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .desired_width(f32::INFINITY),
    )
}

pub fn paragraph(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    ui.add(
        TextEdit::multiline(text)
            .hint_text(hint)
            .desired_rows(2)
            .desired_width(f32::INFINITY),
    )
}

/// A box to tick that then wants its reason.
pub fn excuse(ui: &mut Ui, words: &str, reason: &mut Option<String>, usual: &str) {
    let mut given = reason.is_some();
    if ui.checkbox(&mut given, words).changed() {
        *reason = given.then(|| usual.to_owned());
    }
    if let Some(reason) = reason {
        line(ui, reason, "The reason");
    }
}

/// A tool in a palette, with its picture. Gives whether it was chosen.
pub fn tool(
    ui: &mut Ui,
    words: &str,
    about: &str,
    chosen: bool,
    picture: impl FnOnce(&Painter, Rect),
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click());
    if chosen || response.hovered() || response.has_focus() {
        let (fill, edge) = if chosen {
            (theme::TEAL, theme::IVORY)
        } else {
            (theme::OAK, theme::TARNISH)
        };
        ui.painter()
            .rect(rect, 2, fill, (1.0, edge), egui::StrokeKind::Inside);
    }
    picture(
        ui.painter(),
        Rect::from_center_size(rect.left_center() + vec2(13.0, 0.0), vec2(19.0, 19.0)),
    );
    let font = TextStyle::Button.resolve(ui.style());
    ui.painter().text(
        rect.left_center() + vec2(29.0, 0.0),
        Align2::LEFT_CENTER,
        words,
        font,
        theme::IVORY,
    );
    response.on_hover_text(about).clicked()
}

/// How content stands with its check. Each has a sign as well as a colour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Good,
    Warned,
    Unknown,
    Bad,
}

impl Grade {
    pub fn of(errors: usize, warnings: usize, finished: bool) -> Self {
        match (errors, finished, warnings) {
            (1.., _, _) => Self::Bad,
            (_, false, _) => Self::Unknown,
            (_, _, 1..) => Self::Warned,
            _ => Self::Good,
        }
    }

    pub fn text(self, words: &str) -> RichText {
        let (sign, colour) = match self {
            Self::Good => ("✓", GOOD),
            Self::Warned => ("⚠", theme::BRASS),
            Self::Unknown => ("…", theme::FADED),
            Self::Bad => ("✗", theme::EMBER),
        };
        RichText::new(format!("{sign} {words}")).color(colour)
    }

    /// The verdict over a page's details. `good` says what holds when nothing is wrong.
    pub fn headline(self, good: &str) -> RichText {
        let text = match self {
            Self::Good => self.text(good),
            Self::Warned => self.text(&format!("{good}, with warnings")),
            Self::Unknown => self.text("Checking"),
            Self::Bad => self.text("Not ready yet"),
        };
        text.size(18.0)
    }
}

/// Lists errors, then warnings. Gives the one under the pointer.
pub fn findings<'a>(ui: &mut Ui, findings: &'a Findings) -> Option<&'a Finding> {
    let errors = findings.errors.iter().map(|it| (Grade::Bad, it));
    let warnings = findings.warnings.iter().map(|it| (Grade::Warned, it));
    let all: Vec<_> = errors.chain(warnings).collect();
    let mut hovered = None;
    for &(grade, finding) in all.iter().take(MOST_FINDINGS) {
        let words = sentence(&for_the_mouse(&finding.message));
        if ui.label(grade.text(&words).small()).hovered() {
            hovered = Some(finding);
        }
    }
    if all.len() > MOST_FINDINGS {
        theme::aside(ui, format!("and {} more", all.len() - MOST_FINDINGS));
    }
    hovered
}

/// Puts a message in the editor's terms. The rules word theirs for those who type the file.
fn for_the_mouse(message: &str) -> String {
    let message = message
        .replace("add `teaching: \"why\"`", "tick “It teaches”")
        .replace("`time_limit_s`", "time limit");
    // An aside such as "(`=`)" names a character of the drawing.
    let parts = message
        .split_once(" (`")
        .and_then(|(before, rest)| Some((before, rest.split_once("`)")?.1)));
    parts.map_or(message.clone(), |(before, after)| {
        format!("{before}{after}")
    })
}

/// An error as the command line prints it, with its line and caret.
pub fn quotation(ui: &mut Ui, rendered: &str) {
    ui.add(egui::Label::new(RichText::new(rendered).monospace().color(theme::IVORY)).wrap());
}

pub fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// The rules word their messages to follow a file's name.
pub fn sentence(words: &str) -> String {
    capital(words.trim_end_matches('.')) + "."
}
