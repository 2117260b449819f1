//! Which sound each event makes, and where.

use bevy::prelude::*;
use labyrinth_rules::{
    floor::PursuerKind,
    grid::Square,
    layout::{PropKind, Spot},
    modes::SectionEvent,
    run::{Beat, Event, Outcome},
};
use labyrinth_sound::Sound;
use labyrinth_terminals as terminals;

use crate::game::{
    modes,
    stage::{Stage, on_floor},
};

pub struct Noise {
    pub sound: Sound,
    /// Where it comes from, unless it is the player's own.
    pub from: Option<Vec3>,
    pub level: f32,
}

pub fn noise_for(event: &Event, stage: &Stage) -> Option<Noise> {
    let own = |sound| {
        Some(Noise {
            sound,
            from: None,
            level: 1.0,
        })
    };
    match *event {
        Event::Terminal { area, event } => {
            let kind = if event == terminals::Event::GateOpening {
                PropKind::Gate
            } else {
                PropKind::Terminal
            };
            let level = if let terminals::Event::Knock { force } = event {
                force.sqrt()
            } else {
                1.0
            };
            let from = stage
                .layout()
                .prop(area, kind)
                .map(|prop| on_floor(prop.at));
            Some(Noise {
                sound: of_terminal(event)?,
                from,
                level,
            })
        }
        Event::Section { area, event } => {
            let (sound, square) = of_section(event)?;
            let place = stage.layout().section(area)?;
            Some(Noise {
                sound,
                from: square.map(|square| on_floor(Spot::centre_of(place.world_square(square)))),
                level: 1.0,
            })
        }
        Event::KeyFound { .. } | Event::KeepsakeFound { .. } => own(Sound::Pickup),
        Event::Home(Beat::KeySettles) => own(Sound::Chain),
        Event::Home(Beat::ClockStarts) => own(Sound::Swivel),
        Event::Home(Beat::LatchLifts) => own(Sound::BoltShot),
        Event::Home(Beat::DoorOpens) => own(Sound::Door),
        // In a home nothing is heard but the tune.
        Event::Ended(Outcome::Finished) if stage.campaign.home.is_some() => None,
        Event::Ended(Outcome::Finished) => own(Sound::Fanfare),
        // The Ball Key arrives unheard, or its sound would give the clue away.
        Event::KeyArrived { .. }
        | Event::Entered { .. }
        | Event::LookBegan { .. }
        | Event::LookEnded { .. }
        | Event::GaveUp { .. }
        | Event::PoseRefused
        | Event::Relocated
        | Event::Ended(Outcome::Caught) => None,
    }
}

fn of_terminal(event: terminals::Event) -> Option<Sound> {
    use terminals::Event::*;
    Some(match event {
        KeyAccepted | TrayRising => Sound::Chain,
        BallDropped | KeySent | AntiBallGone => Sound::BallDrop,
        Knock { .. } => Sound::Knock,
        SwitchTripped => Sound::Alarm,
        PadPressed => Sound::PadPress,
        BoltSliding => Sound::BoltSlide,
        BoltShot => Sound::BoltShot,
        StoneLodged => Sound::StoneLodges,
        StoneGone => Sound::StoneFalls,
        Solved { .. } => Sound::Solved,
        Failed { .. } => Sound::Failed,
        GateOpening => Sound::Gate,
        Swivelling => Sound::Swivel,
        HoldEngaged | HoldReleased | KeyTaken => Sound::Button,
        GateOpened | ClueShown | ClueHidden | ClueExpired | KeyReturned => return None,
    })
}

fn of_section(event: SectionEvent) -> Option<(Sound, Option<Square>)> {
    use labyrinth_rules::floor::FloorEvent::*;
    Some(match event {
        Collected(_) | BoxOpened { .. } | KeyTaken { .. } => (Sound::Pickup, None),
        PlateStepped(_) => (Sound::Plate, None),
        PlatesJudged { right: false } => (Sound::Locked, None),
        BarrierOpened(barrier) | BarrierShut(barrier) => (Sound::Door, Some(barrier.square)),
        BarrierRefused(barrier) => (Sound::Locked, Some(barrier.square)),
        Hinted(square) => (Sound::Spark, Some(square)),
        GuideSpoke(_) => (Sound::Hoot, None),
        // A chaser must be heard however far back it starts.
        PursuitBegan(PursuerKind::Chaser, _) => (Sound::Bellow, None),
        PursuitBegan(PursuerKind::Wraith, square) => (Sound::Wail, Some(square)),
        // A board's own events sound for its pursuers.
        PursuitBegan(PursuerKind::Ghost, _) | Caught(PursuerKind::Ghost) => return None,
        Caught(_) => (Sound::Caught, None),
        Board(event) => (modes::sound_of_board_event(event)?, None),
        Moved(_) | PlatesJudged { right: true } | Finished => return None,
    })
}
