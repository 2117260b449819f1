//! On Windows the game is a program with no console, so that its icon opens no black window. These
//! functions give its commands a voice all the same. Elsewhere they do nothing.

#[cfg(all(windows, feature = "window"))]
use windows_sys::Win32::{
    Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType},
    System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetConsoleCP, GetStdHandle, STD_ERROR_HANDLE,
        STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    },
    UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW},
};

/// Prints to the terminal that the program was started from, if there is one.
pub(super) fn attach() {
    #[cfg(all(windows, feature = "window"))]
    // SAFETY: these calls take no pointer, and each handle is one that the system has just given.
    unsafe {
        let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
        let redirected = streams.map(|stream| redirection(stream));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching can replace all three, and so undo the shell's `> FILE`.
        for (stream, handle) in streams.into_iter().zip(redirected) {
            if let Some(handle) = handle {
                SetStdHandle(stream, handle);
            }
        }
    }
}

/// The file or pipe that a standard stream leads to.
#[cfg(all(windows, feature = "window"))]
fn redirection(stream: u32) -> Option<windows_sys::Win32::Foundation::HANDLE> {
    // SAFETY: both are defined for any number, and answer "unknown" for one that is no handle.
    let (handle, kind) = unsafe {
        let handle = GetStdHandle(stream);
        (handle, GetFileType(handle))
    };
    matches!(kind, FILE_TYPE_DISK | FILE_TYPE_PIPE).then_some(handle)
}

/// Shows an error in a box if nobody could read it on stderr, as after a start from the icon.
#[cfg_attr(not(all(windows, feature = "window")), allow(unused_variables))]
pub(super) fn show_if_unseen(error: &str) {
    #[cfg(all(windows, feature = "window"))]
    // SAFETY: both texts end with a zero, and outlive the call.
    unsafe {
        if GetConsoleCP() == 0 && redirection(STD_ERROR_HANDLE).is_none() {
            let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
            let (text, title) = (wide(error), wide("Labyrinth"));
            MessageBoxW(0, text.as_ptr(), title.as_ptr(), MB_ICONERROR);
        }
    }
}
