//! The moments of a run that are worth a picture, and where to look from.

use bevy::prelude::*;
use labyrinth_rules::{
    floor::BarrierKind,
    grid::Heading,
    layout::{BarrierId, PlaceKind, Prop, PropKind, Spot},
    run::{Beat, KeyPlace, Run, RunView},
};
use labyrinth_terminals::{Phase, TerminalView};

use crate::game::{modes, scene::terrain::square_under, stage::on_floor};

/// Twelve frames a second.
const FILM_FRAME_TICKS: u32 = 10;

/// From the middle of a wall's square to the far side of the corridor before it.
const BACK_TO_THE_WALL_M: f32 = 2.2;

pub(super) enum Angle {
    At(Vec3),
    /// With the player moved to this spot.
    From(Spot, Vec3),
    Working,
    Overhead,
    Map,
}

/// A frame of the film of a terminal being solved, from its key going in until its clue has been up a while.
pub(super) fn film_frame(run: &Run, view: &RunView) -> Vec<(String, Angle)> {
    let running = view
        .terminal(run.first_area())
        .is_some_and(|terminal| match terminal.phase {
            Phase::Idle | Phase::Closing => false,
            Phase::Showing => terminal.timer_mark > 0.8,
            _ => true,
        });
    let name = format!("film-{:05}", view.tick.0 / FILM_FRAME_TICKS);
    Vec::from_iter(running.then_some((name, Angle::Working)))
}

/// The name of the phase, once it is far enough along to show what it does.
fn telling_phase(view: &TerminalView, key: KeyPlace) -> Option<&'static str> {
    let between = |value: f32, low: f32, high: f32| (low..high).contains(&value);
    Some(match view.phase {
        Phase::Idle if view.key_on_tray => "06-key-returned",
        Phase::Idle if key == KeyPlace::Hand => "01-idle",
        Phase::Starting if between(view.tray_depth, 0.1, 0.5) => "02-starting",
        Phase::Rolling if view.timer_mark > 0.12 && view.lever.abs() > 0.5 => "03-rolling",
        Phase::Failing if between(view.swivel_turns, 0.36, 0.5) => "04-failing",
        Phase::Returning if view.tray_depth < 0.2 => "05-returning",
        Phase::Leaving if view.ball.is_some_and(|ball| matches!(ball.stage, labyrinth_terminals::BallStage::Leaving(share) if share > 0.6)) => "07-leaving",
        Phase::Opening if view.gate_open > 0.5 => "08-opening",
        Phase::Revealing if view.swivel_turns > 0.35 => "09-revealing",
        Phase::Showing if view.timer_mark < 0.93 => "10-showing",
        Phase::Held if view.swivel_turns == 0.0 => "11-held",
        Phase::Closing if view.swivel_turns < 0.15 => "12-closing",
        _ => return None,
    })
}

/// Everything that this tick could be a picture of.
pub(super) fn moments(run: &Run, view: &RunView) -> Vec<(String, Angle)> {
    let (place, spot) = (run.place(), run.pose().spot());
    let area = format!("area-{:02}", place.area + 1);
    let mut found = Vec::new();
    let mut add = |name: &str, angle| found.push((format!("{area}-{name}"), angle));
    let near = |at: Spot, reach_m: f32| {
        at.distance(spot) < reach_m
            && place.grid.in_sight(
                place.own_square(spot.square()),
                place.own_square(at.square()),
            )
    };

    for prop in run.layout().props_in(run.place_index()) {
        if let Some((name, reach_m, height_m)) = subject(prop, view)
            .filter(|&(_, reach_m, _)| near(prop.at, reach_m) && is_before(prop, spot))
        {
            let aside = if prop.kind == PropKind::Terminal {
                reach_m * 0.2
            } else {
                0.0
            };
            let subject = on_floor(prop.at) + Vec3::new(aside, height_m, 0.0);
            let angle = match prop.kind {
                PropKind::Landmark(_) => {
                    Angle::From(prop.at.ahead(prop.facing, BACK_TO_THE_WALL_M), subject)
                }
                _ => Angle::At(subject),
            };
            add(name, angle);
        }
    }
    if let Some(section) = view.section(place.area).filter(|_| place.is_section()) {
        let square = spot.square();
        let is_vista =
            |&way: &Heading| (1..=4).all(|steps| !run.layout().is_wall(square.stride(way, steps)));
        if section.tally.moves > 9
            && Spot::centre_of(square).distance(spot) < 0.4
            && let Some(way) = Heading::ALL.into_iter().find(is_vista)
        {
            add(
                "section",
                Angle::At(on_floor(spot.ahead(way, 5.0)).with_y(1.7)),
            );
        }
        if section.tally.moves > 25 && run.terminal(0).is_none() && !view.carried {
            add("map", Angle::Map);
        }
        if let Some(light) = section.lights.first() {
            let lit = on_floor(Spot::centre_of(place.world_square(light.square)));
            add(
                if section.guide_says.is_some() {
                    "guide-answers"
                } else {
                    "hint"
                },
                Angle::At(lit.with_y(1.0)),
            );
        }
        for pursuer in section
            .pursuers
            .iter()
            .filter(|pursuer| is_in_full_view(run, place.spot(pursuer.position)))
        {
            add(
                if pursuer.awake {
                    "pursuer"
                } else {
                    "pursuer-asleep"
                },
                Angle::At(on_floor(place.spot(pursuer.position)).with_y(1.4)),
            );
        }

        if let Some((name, figures)) = modes::look_in(place)
            .moment(section)
            .filter(|_| view.carried)
        {
            add(&format!("{name}-overhead"), Angle::Overhead);
            let mut spots = figures.into_iter().map(|at| place.spot(at));
            if let Some(at) = spots.find(|&at| near(at, 7.0)) {
                add(name, Angle::At(on_floor(at).with_y(1.2)));
            }
        }
    }
    let stepped_up = run
        .layout()
        .prop(place.area, PropKind::Terminal)
        .is_some_and(|prop| prop.standing_spot().distance(spot) < 0.6);
    if let Some(phase) = view
        .terminal(place.area)
        .filter(|_| stepped_up && place.kind == PlaceKind::Court)
        .and_then(|terminal| telling_phase(terminal, view.key))
    {
        match phase {
            _ if place.area == 0 => found.push((format!("terminal-{phase}"), Angle::Working)),
            "03-rolling" => add("terminal", Angle::Working),
            "10-showing" => add("clue", Angle::Working),
            _ => {}
        }
    }
    found
}

/// Near, and with no corner hiding any of its body.
fn is_in_full_view(run: &Run, at: Spot) -> bool {
    let (eye, body) = (on_floor(run.pose().spot()), on_floor(at));
    let side = 0.5 * (body - eye).cross(Vec3::Y).normalize_or_zero();
    let is_open = |point: Vec3| !run.layout().is_wall(square_under(point));
    eye.distance(body) < 6.0
        && [body - side, body + side]
            .into_iter()
            .all(|end| (0..=20).all(|step| is_open(eye.lerp(end, step as f32 / 20.0))))
}

/// Landmarks and doors are set into walls, so they show only from the front.
fn is_before(prop: &Prop, spot: Spot) -> bool {
    let offset = (on_floor(prop.at) - on_floor(spot)).abs();
    match prop.kind {
        PropKind::Landmark(_) => prop.at.ahead(prop.facing, 1.6).distance(spot) < 0.6,
        PropKind::Door { .. } => offset.x.min(offset.z) < 0.5 && offset.x.max(offset.z) > 2.0,
        _ => true,
    }
}

/// A prop's name in a picture, how near to take it from, and the height to look at.
fn subject(prop: &Prop, view: &RunView) -> Option<(&'static str, f32, f32)> {
    Some(match prop.kind {
        PropKind::Terminal => ("court", 6.5, 2.0),
        PropKind::Pedestal if view.key == KeyPlace::Pedestal => match view.homecoming {
            Some(time) if time.seconds_since(Beat::ClockStarts) < Some(2.5) => return None,
            Some(_) => ("clock-starts", 3.0, 2.0),
            None => ("pedestal", 3.0, 1.2),
        },
        PropKind::HomeDoor if view.openness(BarrierId::HomeDoor) > 0.6 => ("door-opens", 12.0, 1.6),
        PropKind::Keepsake if !view.keepsakes.contains(&prop.area) => ("keepsake", 2.0, 0.9),
        PropKind::Chute if view.key == KeyPlace::Chute(prop.area) => ("chute", 2.0, 1.1),
        PropKind::Plate(_) => ("plates", 2.2, 0.3),
        PropKind::Door { kind, .. }
            if kind != BarrierKind::Seal && view.blocks(prop.barrier()?) =>
        {
            ("door", 4.2, 1.6)
        }
        PropKind::ItemBox(_) => ("box", 2.6, 0.7),
        PropKind::Guide => ("guide", 1.8, 1.4),
        PropKind::CaveKey => ("cave-key", 3.5, 1.1),
        PropKind::Collectible => ("collectible", 2.8, 1.1),
        PropKind::Landmark(_) => ("landmark", 2.4, 1.65),
        _ => return None,
    })
}
