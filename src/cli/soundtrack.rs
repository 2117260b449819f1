//! `soundtrack`: each piece of the game's music as a WAV file.

use std::io::Cursor;
use std::path::PathBuf;

use hound::{SampleFormat, WavSpec, WavWriter};
use labyrinth_sound::{SAMPLES_PER_SECOND, music::Piece};
use serde_json::json;

use super::{Failure, Overwrite, Reply};
use crate::{content, wording::clock};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  labyrinth soundtrack -o music")]
pub struct Args {
    /// The folder for the files
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let files = Piece::ALL.map(|piece| args.output.join(format!("{}.wav", piece.file_stem())));
    // Every name is tried before any file is written.
    let outputs = (Piece::ALL.into_iter().zip(&files))
        .map(|(piece, file)| args.overwrite.same_again(file, || wav(piece)))
        .collect::<Result<Vec<_>, _>>()?;
    let mut text = String::new();
    for ((piece, file), output) in Piece::ALL.into_iter().zip(&files).zip(outputs) {
        output.write(wav(piece))?;
        let score = content::score(piece);
        text += &format!(
            "{}  {}  {}\n",
            clock(score.seconds()),
            file.display(),
            score.title
        );
    }
    let files = files.map(|file| file.display().to_string());
    Ok(Reply::new(json!({ "files": files }), text))
}

fn wav(piece: Piece) -> Vec<u8> {
    let spec = WavSpec {
        channels: 2,
        sample_rate: SAMPLES_PER_SECOND,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let written = WavWriter::new(&mut bytes, spec).and_then(|mut writer| {
        let frames = content::score(piece).recording();
        let mut samples = writer.get_i16_writer(2 * frames.len() as u32);
        for frame in frames {
            samples.write_sample((frame.left * f32::from(i16::MAX)).round() as i16);
            samples.write_sample((frame.right * f32::from(i16::MAX)).round() as i16);
        }
        samples.flush()?;
        writer.finalize()
    });
    written.expect("memory can always be written");
    bytes.into_inner()
}
