//! Finds a repeated key, which a parsed value no longer shows.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

/// Walks a value, and fails at the first key that its object already has.
pub struct UniqueKeys<'a> {
    pub repeated: &'a mut Option<String>,
}

impl<'de> DeserializeSeed<'de> for UniqueKeys<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Walked<D::Error> {
        parser.deserialize_any(self)
    }
}

type Walked<E> = Result<(), E>;

impl<'de> Visitor<'de> for UniqueKeys<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Walked<A::Error> {
        let mut keys = HashSet::new();
        while let Some(key) = object.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                *self.repeated = Some(key);
                return Err(de::Error::custom("a repeated key"));
            }
            object.next_value_seed(UniqueKeys { repeated: self.repeated })?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Walked<A::Error> {
        while array.next_element_seed(UniqueKeys { repeated: self.repeated })?.is_some() {}
        Ok(())
    }

    fn visit_unit<E>(self) -> Walked<E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Walked<E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Walked<E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Walked<E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Walked<E> {
        Ok(())
    }

    fn visit_str<E>(self, _: &str) -> Walked<E> {
        Ok(())
    }
}
