//! No output replaces the user's own work.
