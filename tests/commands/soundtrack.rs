//! `soundtrack`. The music's own figures are tested in `labyrinth-sound`.

use std::fs;

use crate::folder::Folder;

#[test]
fn the_soundtrack_is_over_ten_minutes_of_wav_and_replaces_only_itself() {
    let folder = Folder::new();
    let reply = folder.json("soundtrack -o music", 0);
    let files = reply["files"].as_array().unwrap();
    let paths = Vec::from_iter(
        files
            .iter()
            .map(|it| folder.path().join(it.as_str().unwrap())),
    );
    let mut seconds = 0;
    for path in &paths {
        let mut wav = hound::WavReader::open(path).unwrap();
        assert_eq!(wav.spec().channels, 2);
        seconds += wav.duration() / wav.spec().sample_rate;
        let opening = wav.samples::<i16>().take(1_000_000).map(Result::unwrap);
        assert!(
            (4_000..30_000).contains(&opening.max().unwrap()),
            "{path:?}"
        );
    }
    assert!(paths.len() >= 5 && seconds >= 600, "{seconds} s");

    // The first is as the command would write it, the second is missing, and the third is edited.
    fs::remove_file(&paths[1]).unwrap();
    let mut edited = fs::read(&paths[2]).unwrap();
    *edited.last_mut().unwrap() ^= 1;
    fs::write(&paths[2], &edited).unwrap();
    let refusal = folder.json("soundtrack -o music", 3);
    assert_eq!(refusal["errors"][0]["file"], files[2]);
    assert!(!paths[1].exists() && fs::read(&paths[2]).unwrap() == edited);
}
