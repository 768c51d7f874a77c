//! Lets one list of fields both write a chunk and read it, so that the two cannot disagree.
//!
//! Numbers are little-endian. Each has a limit, so that no file can put a chip in a state that it
//! could not reach.

use crate::cpc::time::Micros;

pub enum Codec<'a> {
    Writing(&'a mut Vec<u8>),
    Reading(&'a [u8]),
}

/// `None` if the chunk being read is cut short, or holds a value out of range.
pub type Coded = Option<()>;

impl Codec<'_> {
    /// Codes a number up to `max`, in as many bytes as its type has.
    pub fn number<T: Copy + Into<u64> + TryFrom<u64>>(&mut self, value: &mut T, max: T) -> Coded {
        let size = size_of::<T>();
        match self {
            Self::Writing(bytes) => bytes.extend(&(*value).into().to_le_bytes()[..size]),
            Self::Reading(bytes) => {
                let field = bytes.split_off(..size)?.iter().rev();
                let number = field.fold(0, |number, &byte| number << 8 | u64::from(byte));
                *value = T::try_from(number).ok().filter(|_| number <= max.into())?;
            }
        }
        Some(())
    }

    pub fn byte(&mut self, value: &mut u8) -> Coded {
        self.number(value, u8::MAX)
    }

    pub fn bytes(&mut self, values: &mut [u8]) -> Coded {
        values.iter_mut().try_for_each(|value| self.byte(value))
    }

    /// Codes a list as its length, in two bytes, then its contents.
    pub fn list(&mut self, values: &mut Vec<u8>, max_length: u16) -> Coded {
        let mut length = values.len() as u16;
        self.number(&mut length, max_length)?;
        values.resize(length.into(), 0);
        self.bytes(values)
    }

    /// Codes a value as its index in `choices`, in one byte.
    pub fn choice<T: Copy + PartialEq>(&mut self, value: &mut T, choices: &[T]) -> Coded {
        let mut index = choices.iter().position(|choice| choice == value)? as u8;
        self.byte(&mut index)?;
        *value = *choices.get(usize::from(index))?;
        Some(())
    }

    pub fn flag(&mut self, value: &mut bool) -> Coded {
        self.choice(value, &[false, true])
    }

    /// Codes a flag, then the value if there is one.
    pub fn option<T: Default>(
        &mut self,
        value: &mut Option<T>,
        code: impl FnOnce(&mut Self, &mut T) -> Coded,
    ) -> Coded {
        let mut present = value.is_some();
        self.flag(&mut present)?;
        *value = present.then(|| value.take().unwrap_or_default());
        value.as_mut().map_or(Some(()), |value| code(self, value))
    }

    /// Codes a time as the microseconds from `now` until then, in four bytes. A past time is 0.
    pub fn time(&mut self, time: &mut Micros, now: Micros) -> Coded {
        let mut wait = time.saturating_sub(now).0 as u32;
        self.number(&mut wait, u32::MAX)?;
        *time = now + Micros(wait.into());
        Some(())
    }
}
