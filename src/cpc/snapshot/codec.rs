//! Lets one list of fields both write a chunk and read it, so that the two cannot disagree.
//!
//! Numbers are little-endian. Each has a limit, so that no file can put a chip in a state that it
//! could not reach.

pub enum Codec<'a> {
    Writing(&'a mut Vec<u8>),
    Reading(&'a [u8]),
}

/// None if what is being read is cut short or out of range.
pub type Coded = Option<()>;

impl Codec<'_> {
    /// It takes as many bytes as its type.
    pub fn number<T: Copy + Into<u64> + TryFrom<u64>>(&mut self, value: &mut T, most: T) -> Coded {
        let size = size_of::<T>();
        match self {
            Self::Writing(bytes) => bytes.extend(&(*value).into().to_le_bytes()[..size]),
            Self::Reading(bytes) => {
                let field = bytes.split_off(..size)?.iter().rev();
                let number = field.fold(0, |number, &byte| number << 8 | u64::from(byte));
                *value = T::try_from(number).ok().filter(|_| number <= most.into())?;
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

    /// Its length, then its bytes.
    pub fn list(&mut self, values: &mut Vec<u8>, most: u16) -> Coded {
        let mut length = values.len() as u16;
        self.number(&mut length, most)?;
        values.resize(length.into(), 0);
        self.bytes(values)
    }

    /// One byte: its place among the choices.
    pub fn choice<T: Copy + PartialEq>(&mut self, value: &mut T, choices: &[T]) -> Coded {
        let mut index = choices.iter().position(|choice| choice == value)? as u8;
        self.byte(&mut index)?;
        *value = *choices.get(usize::from(index))?;
        Some(())
    }

    pub fn flag(&mut self, value: &mut bool) -> Coded {
        self.choice(value, &[false, true])
    }

    /// A flag, then the value if there is one.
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

    /// Four bytes: the microseconds from `now` until it, or 0 if it has passed.
    pub fn time(&mut self, time: &mut u64, now: u64) -> Coded {
        let mut wait = time.saturating_sub(now) as u32;
        self.number(&mut wait, u32::MAX)?;
        *time = now + u64::from(wait);
        Some(())
    }
}
