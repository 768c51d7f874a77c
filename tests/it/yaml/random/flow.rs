//! Random maps and lists, in YAML's JSON-like style.

use fastrand::Rng;

pub fn map(entries: impl IntoIterator<Item = Option<String>>) -> String {
    format!(
        "{{{}}}",
        Vec::from_iter(entries.into_iter().flatten()).join(", ")
    )
}

pub trait Flow {
    fn rng(&mut self) -> &mut Rng;

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        self.rng().choice(words).unwrap()
    }

    /// An entry of a map, so many times in a hundred.
    fn maybe(
        &mut self,
        percent: u8,
        key: &str,
        value: impl FnOnce(&mut Self) -> String,
    ) -> Option<String> {
        (self.rng().u8(..100) < percent).then(|| format!("{key}: {}", value(self)))
    }

    fn list(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        let items = (0..self.rng().usize(1..=most)).map(|_| item(self));
        format!("[{}]", Vec::from_iter(items).join(", "))
    }

    fn one_of(&mut self, percent: u8, key: &str, words: &[&'static str]) -> Option<String> {
        self.maybe(percent, key, |this| this.pick(words).into())
    }
}
