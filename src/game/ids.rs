//! A type for each kind of identifier, so that one cannot be passed where another is wanted.
//!
//! Rooms, objects and views have numbers, which may leave gaps. The other kinds are indices into a
//! list of the game or of its state, and that list can be indexed with them directly.

use super::{Thing, ThingState};
use std::fmt;
use std::ops::{Index, IndexMut};

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident($number:ty) $(indexes $($item:ty),+)?;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $id(pub $number);

        impl $id {
            /// Pairs each item of a list with its identifier, counting from 0.
            pub fn enumerate<T>(
                items: impl IntoIterator<Item = T>,
            ) -> impl Iterator<Item = (Self, T)> {
                (0..=<$number>::MAX).map(Self).zip(items)
            }
        }

        impl From<$number> for $id {
            fn from(number: $number) -> Self {
                Self(number)
            }
        }

        impl From<$id> for $number {
            fn from(id: $id) -> Self {
                id.0
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        $($(
            impl Index<$id> for Vec<$item> {
                type Output = $item;

                fn index(&self, id: $id) -> &$item {
                    &self[usize::from(id.0)]
                }
            }

            impl IndexMut<$id> for Vec<$item> {
                fn index_mut(&mut self, id: $id) -> &mut $item {
                    &mut self[usize::from(id.0)]
                }
            }
        )+)?
    )*};
}

ids! {
    /// The number of a room, from 0 to [`super::LAST_ROOM`].
    RoomId(u8);
    /// The number of an object, from 1.
    ObjectId(u8);
    /// The number of a view, from 1.
    ViewId(u8);
    /// An index into the things of a game, and into those of its state.
    ThingId(usize) indexes Thing, ThingState;
    /// An index into the numeric variables of a game, and into those of its state.
    VariableId(usize) indexes i16;
    /// An index into the text variables of a game, and into those of its state.
    TextVariableId(usize) indexes String;
    /// An index into [`super::Game::texts`].
    TextId(usize) indexes super::Text;
    /// The position of a rule among [`super::Game::all_rules`].
    RuleId(usize);
    /// An index into [`super::State::spent`], which records the once-only rules that have fired.
    OnceId(usize) indexes bool;
    /// An index into [`super::Game::buttons`].
    ButtonId(u16) indexes super::Button;
    /// An index into [`super::Game::sentences`].
    SentenceId(u16) indexes super::Sentence;
    /// An index into [`super::Game::timers`].
    TimerId(u8) indexes VariableId;
    /// An index into [`super::Game::routines`].
    RoutineId(u8);
    /// The number of one of [`super::World::topics`], from 1.
    TopicId(u8);
    /// An index into [`super::World::natives`].
    NativeId(u8) indexes super::Native;
}
