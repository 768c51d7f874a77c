//! The real window, on an X server of its own.
