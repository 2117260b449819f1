//! The folders that hold a player's files.

use std::path::PathBuf;

/// Nothing is made on disk until something is written.
#[derive(Clone, Debug)]
pub struct Home {
    data: PathBuf,
    config: PathBuf,
}

impl Home {
    /// `LABYRINTH_HOME` if it is set, else the platform's folders, else one in the working folder.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn find() -> Self {
        if let Some(folder) = std::env::var_os("LABYRINTH_HOME").filter(|name| !name.is_empty()) {
            return Self::at(folder);
        }
        match directories::ProjectDirs::from("", "", "labyrinth") {
            Some(folders) => Self {
                data: folders.data_dir().into(),
                config: folders.config_dir().into(),
            },
            None => Self::at("labyrinth-home"),
        }
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn find() -> Self {
        Self::at("/labyrinth")
    }

    /// Keeps everything in one folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let data = folder.into();
        Self {
            config: data.clone(),
            data,
        }
    }

    pub(crate) fn settings_file(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    pub fn data_file(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }

    pub fn saves_folder(&self) -> PathBuf {
        self.data.join("saves")
    }

    /// Where the editor keeps a copy of work until it is saved.
    pub fn unsaved_work_folder(&self) -> PathBuf {
        self.data.join("unsaved-work")
    }

    pub fn recordings_folder(&self) -> PathBuf {
        self.data.join("recordings")
    }
}
