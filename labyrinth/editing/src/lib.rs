//! The editor's model: drafts, undo, merging and judging.
