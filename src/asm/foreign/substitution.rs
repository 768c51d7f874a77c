//! Rewrites tokens before they are assembled: rasm's `name{value}` and `{parameter}`, and
//! sjasmplus's `define` names, numbered labels and parameters inside names.

use super::keywords::Foreign;
use crate::asm::Dialect;
use crate::asm::assembler::{Assembler, Outcome, Stop};
use crate::asm::keyword::{Directive, Keyword, Mnemonic};
use crate::asm::lexer::{self, Kind, Place, Token};
use crate::asm::names::Name;
use crate::asm::statement::Statement;
use std::borrow::Cow;

/// How many times a `define` may lead to another, or braces may nest.
const MAX_SUBSTITUTIONS: usize = 20;

impl Assembler<'_> {
    /// The tokens of a statement that is not a block keyword, ready to be assembled.
    pub fn rewritten<'t>(&mut self, statement: Statement<'t>) -> Outcome<Cow<'t, [Token]>> {
        let tokens = statement.tokens;
        if self.dialect == Dialect::Pasmo && statement.ends_in_colon && tokens.len() > 1 {
            return Err(self.error(self.pass.statement, "pasmo takes one statement a line"));
        }
        if let Some(structure) = &self.pass.foreign.open_structure {
            self.pass.here = structure.size();
        }
        let takes_raw_text = |token: &Token| {
            use Foreign::{Define, Skipped, Undefine};
            matches!(
                token.keyword(),
                Some(Keyword::Directive(Directive::Foreign(
                    Define | Undefine | Skipped
                )))
            )
        };
        if tokens.first().is_some_and(takes_raw_text) {
            return Ok(tokens.into());
        }
        let mut tokens = self.substituted(tokens)?;
        match (self.dialect, &tokens[..]) {
            (Dialect::Sjasmplus, _) => self.name_numbered_labels(tokens.to_mut()),
            // `n += 1` becomes `n = n + (1)`.
            (Dialect::Rasm, &[name, operator, equals, ref value @ ..])
                if equals.is(b'=') && b"+-*/".iter().any(|&sign| operator.is(sign)) =>
            {
                let [open, close] = [b'(', b')'].map(|sign| Token {
                    kind: Kind::Punctuation([sign, b' ']),
                    ..equals
                });
                tokens = [&[name, equals, name, operator, open], value, &[close]]
                    .concat()
                    .into();
            }
            _ => {}
        }
        Ok(tokens)
    }

    /// Replaces sjasmplus's `define` names, and the braces in rasm's names.
    pub fn substituted<'t>(&mut self, tokens: &'t [Token]) -> Outcome<Cow<'t, [Token]>> {
        let is_replaced = |this: &Self, name: Name| match this.dialect {
            Dialect::Rasm => this.names.spelling(name).contains('{'),
            _ => this.pass.foreign.defines.contains_key(&name),
        };
        let mut tokens = Cow::Borrowed(tokens);
        for _ in 0..MAX_SUBSTITUTIONS {
            if !(tokens.iter().filter_map(Token::name)).any(|name| is_replaced(self, name)) {
                return Ok(tokens);
            }
            let mut replaced = Vec::with_capacity(tokens.len());
            for token in tokens.iter() {
                match token.name().filter(|&name| is_replaced(self, name)) {
                    None => replaced.push(*token),
                    Some(name) if let Some(text) = self.pass.foreign.defines.get(&name) => {
                        replaced.extend_from_slice(text);
                        self.count_work(2 * text.len())?;
                    }
                    Some(name) => replaced.push(self.with_last_braces_filled(name, token.place)?),
                }
            }
            self.count_work(replaced.len())?;
            tokens = replaced.into();
        }
        Err(self.error(
            self.pass.statement,
            "the names here lead to one another without end",
        ))
    }

    /// Replaces the last `{expression}` of a name, which has no braces inside it, by its value.
    fn with_last_braces_filled(&mut self, name: Name, place: Place) -> Outcome<Token> {
        let spelling = self.names.spelling(name).to_owned();
        let parts = (spelling.rsplit_once('{'))
            .and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
        let Some((before, (inside, after))) = parts else {
            return Err(self.error(place, "this name has no closing `}`"));
        };
        let is_size = before.is_empty() && inside.eq_ignore_ascii_case("sizeof");
        let text = if is_size {
            // A structure's own name stands for its size.
            let structure = self.names.intern(after);
            if !self.is_structure(structure) {
                return Err(self.error(place, format!("`{after}` is not a structure")));
            }
            after.to_owned()
        } else {
            let tokens = self.tokens_of(inside, place)?;
            let value = self.evaluate(&tokens)?.number.ok_or(Stop::Statement)?;
            format!("{before}{value}{after}")
        };
        self.count_work(spelling.len())?;
        let kind = Kind::Word(self.names.intern(&text));
        Ok(Token { kind, place })
    }

    /// Tokenizes text that substitution has made. Every token gets the place of what it came from.
    fn tokens_of(&mut self, text: &str, place: Place) -> Outcome<Vec<Token>> {
        self.count_work(text.len())?;
        let mut tokens = lexer::tokenize(text, place.file, &mut self.names, self.dialect);
        tokens.pop();
        for token in &mut tokens {
            token.place = place;
            if token.kind == Kind::String {
                token.kind = Kind::TemplateString;
            }
        }
        Ok(tokens)
    }

    /// What a token of a rasm macro's body becomes in one call, if it holds a `{parameter}`.
    pub fn with_rasm_arguments(
        &mut self,
        token: Token,
        parameters: &[Name],
        arguments: &[&[Token]],
    ) -> Outcome<Option<Vec<Token>>> {
        let written = match token.kind {
            Kind::Word(name) => self.names.spelling(name),
            Kind::String => self.text(token.place),
            _ => "",
        };
        if !written.contains('{') {
            return Ok(None);
        }
        let (mut text, mut is_changed) = (written.to_owned(), false);
        for (&parameter, &argument) in parameters.iter().zip(arguments) {
            let marker = format!("{{{}}}", self.names.spelling(parameter)).to_ascii_lowercase();
            if text.eq_ignore_ascii_case(&marker) && !is_changed {
                return Ok(Some(argument.to_vec()));
            }
            let value = String::from_iter(argument.iter().map(|it| self.spelling_of(it)));
            let lowercase = text.to_ascii_lowercase();
            for (at, _) in lowercase.rmatch_indices(&marker) {
                self.count_work(text.len() + value.len())?;
                text.replace_range(at..at + marker.len(), &value);
                is_changed = true;
            }
        }
        Ok(match (is_changed, token.kind) {
            (false, _) => None,
            (true, Kind::String) => Some(vec![Token {
                kind: Kind::TemplateString,
                ..token
            }]),
            (true, _) => Some(self.tokens_of(&text, token.place)?),
        })
    }

    /// What a name in a sjasmplus macro's body becomes in one call. A parameter is replaced where
    /// underscores set it off, so `voice_n` becomes `voice_2` if `n` is 2.
    pub fn with_arguments_in_name(
        &mut self,
        name: Name,
        parameters: &[Name],
        arguments: &[&[Token]],
    ) -> Outcome<Name> {
        let written = self.names.spelling(name).to_owned();
        if !written.contains('_') {
            return Ok(name);
        }
        let (mut text, mut rest) = (String::new(), written.as_str());
        while !rest.is_empty() {
            let fits = |parameter: &str| {
                (rest.strip_prefix(parameter))
                    .is_some_and(|after| after.is_empty() || after.starts_with('_'))
            };
            let spellings = parameters.iter().map(|&it| self.names.spelling(it));
            let shortest = (spellings.zip(arguments))
                .filter(|&(parameter, _)| fits(parameter))
                .min_by_key(|&(parameter, _)| parameter.len());
            let before = text.len();
            let length = match shortest {
                Some((parameter, argument)) => {
                    text.extend(argument.iter().map(|it| self.spelling_of(it)));
                    parameter.len()
                }
                None => {
                    // This part is kept, with the underscores that follow it.
                    let after = (rest.trim_start_matches(|it| it != '_')).trim_start_matches('_');
                    let kept = &rest[..rest.len() - after.len()];
                    text += kept;
                    kept.len()
                }
            };
            rest = &rest[length..];
            self.count_work(parameters.len() + text.len() - before)?;
        }
        Ok(self.names.intern(&text))
    }

    fn spelling_of(&self, token: &Token) -> String {
        let written = self.text(token.place);
        match token.kind {
            Kind::Word(name) => self.names.spelling(name).to_owned(),
            Kind::Punctuation(signs) => String::from_utf8_lossy(signs.trim_ascii_end()).into(),
            Kind::Number(number) if written.contains('{') => number.to_string(),
            _ => written.to_owned(),
        }
    }

    /// Gives each definition of a label such as `1:` a name of its own. The target `1b` of a jump is
    /// the last one above, and `1f` the next one below. `1_b` and `1_f` mean so in any operand.
    fn name_numbered_labels(&mut self, tokens: &mut [Token]) {
        if let Some(first) = tokens.first_mut().filter(|it| it.is_in_first_column())
            && let Kind::Number(number) = first.kind
        {
            let count = self.pass.foreign.numbered_labels.entry(number).or_default();
            *count += 1;
            first.kind = Kind::Word(self.names.intern(&format!("@{number} #{count}")));
        }
        use Mnemonic::{Call, Djnz, Jp, Jr};
        let jumps =
            |it: &Token| matches!(it.keyword(), Some(Keyword::Mnemonic(Jp | Jr | Djnz | Call)));
        let jump_target = tokens.iter().any(jumps).then(|| tokens.len() - 1);
        for (rank, token) in tokens.iter_mut().enumerate() {
            let written = self.text(token.place);
            if let Some(digits) = written.strip_suffix(['b', 'B', 'f', 'F'])
                && (digits.ends_with('_') || jump_target == Some(rank))
                && let Ok(number) = digits.trim_end_matches('_').parse::<i64>()
            {
                let is_below = written.ends_with(['f', 'F']);
                let above = self.pass.foreign.numbered_labels.get(&number).unwrap_or(&0);
                let count = above + usize::from(is_below);
                token.kind = Kind::Word(self.names.intern(&format!("@{number} #{count}")));
            }
        }
    }
}
