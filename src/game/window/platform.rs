//! What winit leaves undone on Windows and macOS. Elsewhere these functions do nothing.

/// On Windows, winit frees the pointer only while the window has the focus, so after Alt+Tab it
/// would stay pinned. <https://github.com/bevyengine/bevy/issues/22750>
pub(super) fn free_pointer() {
    #[cfg(windows)]
    // SAFETY: a null rectangle is the documented way to free the pointer.
    unsafe {
        windows_sys::Win32::UI::WindowsAndMessaging::ClipCursor(std::ptr::null());
    }
}

/// On macOS, winit's Quit item and its Cmd+Q end the process at once. This makes them ask the window
/// to close, as its close button does, so that the editor can ask about unsaved work.
///
/// It must be called on the main thread, once the event loop has started.
pub(super) fn quit_by_closing_the_window() {
    #[cfg(target_os = "macos")]
    // SAFETY: each is a documented method of NSApplication, NSMenu or NSMenuItem, with its own types.
    unsafe {
        use objc2::{class, msg_send, rc::Retained, runtime::AnyObject, runtime::Sel, sel};
        type Object = Option<Retained<AnyObject>>;

        let items = |menu: Object| {
            menu.into_iter().flat_map(|menu| {
                let count: isize = msg_send![&menu, numberOfItems];
                (0..count)
                    .filter_map(move |index| -> Object { msg_send![&menu, itemAtIndex: index] })
            })
        };
        let app: Retained<AnyObject> = msg_send![class!(NSApplication), sharedApplication];
        for item in items(msg_send![&app, mainMenu]).flat_map(|top| items(msg_send![&top, submenu]))
        {
            let action: Option<Sel> = msg_send![&item, action];
            if action == Some(sel!(terminate:)) {
                let _: () = msg_send![&item, setAction: sel!(performClose:)];
            }
        }
    }
}
