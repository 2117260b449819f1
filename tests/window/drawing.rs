//! Each way of drawing gives the same scene.

use resvg::tiny_skia::Pixmap;

use crate::desktop::Desktop;

const SIDE: u32 = 200;

/// The mean colour of each ninth of a picture.
fn look(desktop: &Desktop, moment: &str, options: &[&str]) -> Vec<f32> {
    let size = format!("--size={SIDE}x{SIDE}");
    let args = ["screenshots", "-o", "shots", "--only", moment, &size];
    let path = desktop.folder().join(format!("shots/{moment}.png"));
    let _ = std::fs::remove_file(&path);
    let output = desktop
        .command(&[&args, options].concat())
        .output()
        .unwrap();
    assert!(output.status.success(), "{options:?}: {output:?}");
    let picture = Pixmap::load_png(path).unwrap();
    let mut means = vec![0.0; 27];
    for (index, pixel) in (0..).zip(picture.pixels()) {
        let ninth = (index % SIDE * 3 / SIDE + index / SIDE * 3 / SIDE * 3) as usize;
        for (channel, level) in [pixel.red(), pixel.green(), pixel.blue()]
            .into_iter()
            .enumerate()
        {
            means[ninth * 3 + channel] += f32::from(level) * 9.0 / (SIDE * SIDE) as f32;
        }
    }
    means
}

#[test]
fn the_path_that_a_gpu_takes_draws_what_the_software_one_does() {
    let desktop = Desktop::new();
    let software = look(&desktop, "area-01-court", &["--vistas", "--quality=low"]);
    assert!(software.iter().all(|&level| level > 30.0), "{software:?}");
    // PBR has light of its own, so it is only roughly alike.
    for (quality, levels) in [
        ("--quality=low", 12.0),
        ("--quality=medium", 45.0),
        ("--quality=high", 55.0),
    ] {
        let other = look(
            &desktop,
            "area-01-court",
            &["--vistas", quality, "--as-gpu"],
        );
        let alike = software
            .iter()
            .zip(&other)
            .all(|(a, b)| (a - b).abs() < levels);
        assert!(alike, "{quality}: {other:?} against {software:?}");
    }
}

#[test]
fn the_ball_keys_glow_is_as_bright_on_the_path_that_a_gpu_takes() {
    let desktop = Desktop::new();
    let [software, gpu] = [&["--quality=low"][..], &["--quality=low", "--as-gpu"]]
        .map(|options| look(&desktop, "area-01-chute", options));
    // The key lies in the middle ninth.
    let alike = (12..15).all(|channel| (software[channel] - gpu[channel]).abs() < 2.5);
    assert!(alike, "{gpu:?} against {software:?}");
}
