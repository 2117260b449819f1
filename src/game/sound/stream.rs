//! Plays the mixer on the default sound device.

use cpal::{
    FromSample, SampleFormat, SizedSample, StreamError,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use labyrinth_sound::Stereo;

use super::mixer::Mixer;

pub(super) fn open_stream(
    mixer: Mixer,
    on_error: impl FnMut(StreamError) + Send + 'static,
) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?;
    let fill = match config.sample_format() {
        SampleFormat::F32 => fill::<f32>,
        SampleFormat::F64 => fill::<f64>,
        SampleFormat::I16 => fill::<i16>,
        SampleFormat::I24 => fill::<cpal::I24>,
        SampleFormat::I32 => fill::<i32>,
        SampleFormat::U8 => fill::<u8>,
        SampleFormat::U16 => fill::<u16>,
        _ => return None,
    };
    let (channels, rate_hz) = (usize::from(config.channels()), config.sample_rate());
    let mut frames = Vec::new();
    let write = move |data: &mut cpal::Data, _: &cpal::OutputCallbackInfo| {
        frames.resize(data.len() / channels, Stereo::SILENT);
        mixer.mix(&mut frames, rate_hz);
        fill(data, &frames, channels);
    };
    let format = config.sample_format();
    let stream = device
        .build_output_stream_raw(&config.config(), format, write, on_error, None)
        .ok()?;
    stream.play().ok()?;
    Some(stream)
}

fn fill<T: SizedSample + FromSample<f32>>(
    data: &mut cpal::Data,
    frames: &[Stereo],
    channels: usize,
) {
    let samples = data.as_slice_mut::<T>().unwrap_or_default();
    for (speakers, &frame) in samples.chunks_mut(channels).zip(frames) {
        for (index, speaker) in speakers.iter_mut().enumerate() {
            *speaker = T::from_sample(match (channels, index) {
                (1, _) => frame.mono(),
                (_, 0) => frame.left,
                (_, 1) => frame.right,
                _ => 0.0,
            });
        }
    }
}
