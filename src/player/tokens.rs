//! Reads the values that the page's code passes, which `encode` in `page/machine.js` has laid out as
//! tokens. The browser has parsed the JSON: a parser here, with its messages, would take 25 KB.
//!
//! A token is a byte for its kind, then a number in four bytes, low byte first. That is a number's
//! magnitude, the length of the UTF-8 that follows for a text, or the count of the items that follow.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

const NULL: u8 = 0;
const BOOLEAN: u8 = 1;
const NUMBER: u8 = 2;
const NEGATIVE: u8 = 3;
const TEXT: u8 = 4;
const ARRAY: u8 = 5;
/// Each of its items is a text for the key, then the value.
const OBJECT: u8 = 6;

pub fn read<T: de::DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    T::deserialize(&mut Tokens(bytes)).ok()
}

struct Tokens<'a>(&'a [u8]);

/// The value is not of the form that was wanted. It has no message, since no one would read it.
#[derive(Debug)]
struct Misfit;

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the value has another form")
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T>(_: T) -> Self {
        Self
    }
}

impl<'a> Tokens<'a> {
    /// Takes a token of this kind, and returns its number. It takes nothing if the next is of another.
    fn take(&mut self, kind: u8) -> Result<u32, Misfit> {
        let token = self
            .0
            .split_first_chunk::<5>()
            .filter(|([it, ..], _)| *it == kind);
        let (&[_, a, b, c, d], rest) = token.ok_or(Misfit)?;
        self.0 = rest;
        Ok(u32::from_le_bytes([a, b, c, d]))
    }

    fn text(&mut self) -> Result<&'a str, Misfit> {
        let length = self.take(TEXT)? as usize;
        str::from_utf8(self.0.split_off(..length).ok_or(Misfit)?).map_err(|_| Misfit)
    }

    /// An object's key is always a text, even where it stands for a number.
    fn integer(&mut self) -> Result<i64, Misfit> {
        (self.take(NUMBER).map(i64::from))
            .or_else(|_| self.take(NEGATIVE).map(|it| -i64::from(it)))
            .or_else(|_| self.text()?.parse().map_err(|_| Misfit))
    }
}

/// Makes each of these methods call that one. Each visitor then has only one method in the player.
macro_rules! forward {
    ($target:ident: $($method:ident($($unused:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value, Misfit> {
            self.$target(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Tokens<'de> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match *self.0.first().ok_or(Misfit)? {
            BOOLEAN => self.deserialize_bool(visitor),
            NUMBER | NEGATIVE => self.deserialize_i64(visitor),
            TEXT => self.deserialize_str(visitor),
            ARRAY => self.deserialize_seq(visitor),
            OBJECT => self.deserialize_map(visitor),
            _ => self.take(NULL).and_then(|_| visitor.visit_unit()),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_bool(self.take(BOOLEAN)? != 0)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_i64(self.integer()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_borrowed_str(self.text()?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_seq(Items(self.take(ARRAY)?, self))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_map(Items(self.take(OBJECT)?, self))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.take(NULL) {
            Ok(_) => visitor.visit_none(),
            Err(_) => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        match self.take(OBJECT) {
            Ok(count) => {
                visitor.visit_enum(de::value::MapAccessDeserializer::new(Items(count, self)))
            }
            Err(_) => visitor.visit_enum(BorrowedStrDeserializer::new(self.text()?)),
        }
    }

    forward!(deserialize_i64: deserialize_i8() deserialize_i16() deserialize_i32());
    forward!(deserialize_i64: deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64());
    forward!(deserialize_str: deserialize_char() deserialize_string() deserialize_identifier());
    forward!(deserialize_seq: deserialize_tuple(usize) deserialize_tuple_struct(&str, usize));
    forward!(deserialize_map: deserialize_struct(&str, &[&str]));
    forward!(deserialize_any: deserialize_f32() deserialize_f64() deserialize_bytes() deserialize_byte_buf());
    forward!(deserialize_any: deserialize_unit() deserialize_unit_struct(&str) deserialize_ignored_any());
}

/// The items of an array or an object, and how many are left.
struct Items<'a, 'de>(u32, &'a mut Tokens<'de>);

impl<'de> SeqAccess<'de> for Items<'_, 'de> {
    type Error = Misfit;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Misfit> {
        if self.0 == 0 {
            return Ok(None);
        }
        self.0 -= 1;
        seed.deserialize(&mut *self.1).map(Some)
    }
}

impl<'de> MapAccess<'de> for Items<'_, 'de> {
    type Error = Misfit;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Misfit> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Misfit> {
        seed.deserialize(&mut *self.1)
    }
}
