//! Chooses the piece of music that suits what is on the stage, and tells it of any danger.

use bevy::prelude::*;
use labyrinth_rules::{
    layout::{PlaceKind, PropKind, Theme},
    run::{Homecoming, KeyPlace},
};
use labyrinth_sound::music::{Piece, Tension};
use labyrinth_terminals::Phase;

use super::mixer::Mixer;
use crate::{
    content,
    game::{
        modes,
        settings::Settings,
        shell::{Menu, Menus, Screen},
        stage::Stage,
    },
};

/// The music begins to answer a pursuer at this nearness, which is further than the marks on screen reach.
const FIRST_NEARNESS: f32 = -0.5;

pub(super) fn play(
    mixer: Res<Mixer>,
    stage: Option<Res<Stage>>,
    screen: Res<Screen>,
    menus: Res<Menus>,
    settings: Res<Settings>,
) {
    let stage = stage.as_deref();
    let piece = stage.and_then(|stage| piece(stage, *screen, &menus));
    let tension = stage.filter(|_| !menus.is_open()).map(tension);
    mixer.set_music(
        piece.map(content::score),
        settings.music_volume,
        tension.unwrap_or_default(),
    );
}

fn piece(stage: &Stage, screen: Screen, menus: &Menus) -> Option<Piece> {
    let place = stage.place();
    let is_lone_terminal = stage.campaign.areas.iter().all(|it| it.section.is_none());
    if is_lone_terminal || menus.0.contains(&Menu::Book) {
        return Some(Piece::Book);
    }
    if screen == Screen::Title {
        return Some(Piece::Title);
    }
    let has_pedestal = || {
        stage
            .layout()
            .prop(place.area, PropKind::Pedestal)
            .is_some()
    };
    if place.kind == PlaceKind::Ending && has_pedestal() {
        // The last room is silent until the Ball Key is laid down, and a home until its door stands open.
        let is_due = match stage.campaign.home {
            Some(_) => stage.view.homecoming.is_some_and(Homecoming::is_over),
            None => stage.view.key == KeyPlace::Pedestal,
        };
        return is_due.then_some(Piece::Kitchen);
    }
    Some(match place.theme {
        Theme::Courts => Piece::Courts,
        Theme::Cloisters => Piece::Cloisters,
        Theme::Caves => Piece::Caves,
        Theme::Clockwork => Piece::Clockwork,
    })
}

fn tension(stage: &Stage) -> Tension {
    let place = stage.place();
    let rolling = (stage.view.terminal(place.area)).filter(|view| view.phase == Phase::Rolling);
    let threats = (stage.section_here()).map(|it| modes::look_in(place).threats(stage, it));
    let pursuits = (threats.into_iter().flatten())
        .map(|(_, nearness)| (nearness - FIRST_NEARNESS) / (1.0 - FIRST_NEARNESS));
    Tension {
        timer: rolling.map_or(0.0, |view| view.timer_mark),
        pursuit: pursuits.fold(0.0, f32::max),
    }
}

#[cfg(test)]
mod tests {
    use labyrinth_rules::{
        floor::PursuerView,
        layout::Spot,
        run::{Pose, Run, Start},
    };

    use super::*;

    /// The built-in campaign, with the player in one of its places.
    fn stage_in(place: usize) -> Stage {
        let run = Run::new(content::built_in(), Start::default());
        let mut view = run.view();
        view.pose = Pose::nearest(Spot::centre_of(run.layout().places[place].origin), 0.0, 0.0);
        Stage::new(run.campaign().clone(), view)
    }

    #[test]
    fn the_pieces_follow_the_acts_and_the_whole_tune_waits_for_the_pedestal() {
        let playing = |stage: &Stage| piece(stage, Screen::Playing, &Menus::default());
        let count = content::built_in().layout.places.len();
        let mut heard: Vec<_> = (0..count).map(|place| playing(&stage_in(place))).collect();
        heard.dedup();
        let acts = [
            Piece::Courts,
            Piece::Cloisters,
            Piece::Caves,
            Piece::Clockwork,
        ];
        assert_eq!(heard, [&acts.map(Some)[..], &[None]].concat());

        let mut last = stage_in(count - 1);
        last.view.key = KeyPlace::Pedestal;
        assert_eq!(playing(&last).is_none(), last.campaign.home.is_some());
        last.view.homecoming = Some(Homecoming::OVER);
        assert_eq!(playing(&last), Some(Piece::Kitchen));
    }

    #[test]
    fn the_book_has_one_piece_for_its_pages_and_its_puzzles() {
        let on_title = |menus| piece(&stage_in(0), Screen::Title, &Menus(menus));
        assert_eq!(on_title(vec![Menu::Title]), Some(Piece::Title));
        assert_eq!(on_title(vec![Menu::Title, Menu::Book]), Some(Piece::Book));
        let campaign = content::book().chapters[0].puzzles[0].campaign.clone();
        let view = Run::new(campaign.clone(), Start::default()).view();
        assert_eq!(
            piece(
                &Stage::new(campaign, view),
                Screen::Playing,
                &Menus::default()
            ),
            Some(Piece::Book)
        );
    }

    #[test]
    fn tension_follows_the_timer_while_the_ball_rolls_and_the_nearest_pursuer() {
        let mut stage = stage_in(0);
        for (phase, timer) in [(Phase::Rolling, 0.7), (Phase::Showing, 0.0)] {
            let terminal = stage.view.areas[0].terminal.as_mut().unwrap();
            (terminal.phase, terminal.timer_mark) = (phase, 0.7);
            assert_eq!(tension(&stage).timer, timer);
        }
        let pursuit = |steps_behind: &[Option<u32>]| {
            let mut stage = stage_in(1);
            let pursuer = |&steps_behind| PursuerView {
                kind: labyrinth_rules::floor::PursuerKind::Chaser,
                position: default(),
                heading_for: default(),
                awake: true,
                steps_behind,
            };
            let section = stage.view.areas[0].section.as_mut().unwrap();
            section.pursuers = steps_behind.iter().map(pursuer).collect();
            tension(&stage).pursuit
        };
        assert_eq!(pursuit(&[None, Some(100)]), 0.0);
        assert!((0.1..0.9).contains(&pursuit(&[Some(10)])));
        assert_eq!(pursuit(&[Some(10), Some(0)]), 1.0);
    }
}
