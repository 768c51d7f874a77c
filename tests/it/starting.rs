//! Starting a program, and what is said when it cannot start.
