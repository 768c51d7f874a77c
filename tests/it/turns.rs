//! What a turn shows and what undo takes back.
