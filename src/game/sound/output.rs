//! Keeps a stream open to the default sound device, and opens a new one when the device or its server goes away.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::Duration,
};

use bevy::prelude::*;
use cpal::StreamError;

use super::{mixer::Mixer, stream::open_stream};
use crate::jobs;

/// The wait doubles with each failure, because ALSA prints some lines every time that it finds no device.
const FIRST_WAIT: Duration = Duration::from_millis(250);

/// Dropping this closes the stream.
#[derive(Resource)]
pub struct Output(Sender<Signal>);

enum Signal {
    /// The stream with this number has stopped working.
    Failed(u32),
    Retry,
    Close,
}

impl Output {
    pub fn open(mixer: Mixer) -> Self {
        let (sender, signals) = mpsc::channel();
        let failures = sender.clone();
        jobs::spawn(move || {
            keep_open(&signals, |number| {
                let failures = failures.clone();
                open_stream(mixer.clone(), move |error| {
                    if error != StreamError::BufferUnderrun {
                        let _ = failures.send(Signal::Failed(number));
                        // cpal tries again as soon as this returns, which would keep a core busy.
                        jobs::sleep(FIRST_WAIT);
                    }
                })
            })
        });
        Self(sender)
    }

    /// If there is no stream, looks for a device now and does not sit out the wait.
    pub fn retry(&self) {
        let _ = self.0.send(Signal::Retry);
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Close);
    }
}

fn keep_open<S: Send + 'static>(
    signals: &Receiver<Signal>,
    mut open: impl FnMut(u32) -> Option<S>,
) {
    let (mut number, mut wait) = (0, FIRST_WAIT);
    let mut stream = open(number);
    loop {
        let signal = match stream {
            Some(_) => signals.recv().map_err(RecvTimeoutError::from),
            None => signals.recv_timeout(wait),
        };
        match signal {
            Ok(Signal::Close) | Err(RecvTimeoutError::Disconnected) => return,
            Ok(Signal::Failed(failed)) if failed == number => {
                // Closing waits for cpal's thread, which never ends if it was writing when the device went.
                let dead = stream.take();
                jobs::spawn(move || drop(dead));
                (number, wait) = (number + 1, FIRST_WAIT);
            }
            Ok(Signal::Retry) | Err(RecvTimeoutError::Timeout) if stream.is_none() => {
                stream = open(number);
                wait = wait.saturating_mul(2);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_that_fails_many_times_is_replaced_once_when_a_device_is_back() {
        let (sender, signals) = mpsc::channel();
        let script = (0..1000)
            .map(|_| Signal::Failed(0))
            .chain([Signal::Retry, Signal::Retry, Signal::Failed(0)])
            .chain([Signal::Retry, Signal::Close]);
        script.for_each(|signal| sender.send(signal).unwrap());
        let mut devices = [Some(()), None, Some(())].into_iter();
        let mut opened = Vec::new();
        keep_open(&signals, |number| {
            opened.push(number);
            devices.next().flatten()
        });
        assert_eq!(opened, [0, 1, 1]);
    }
}
