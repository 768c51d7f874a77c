//! Damaged pages are refused in words, and never put anything but dedale's own tags in the HTML.

use super::{GAME, between, site};
use crate::fuzz::{damage, trials};
use crate::support::red_square;
use dedale::internals::diagnostic::{Diagnostics, Source};
use dedale::internals::site::{self, Site, markup};

const PAGE: &str = "\
TITLE:Un <B>titre</B>:TITLE\nCHAPTER:Été:CHAPTER\nSECTION:a:SECTION
<I>a</I> [b <U>c</U>|sub#x] \\[d|e] https://example.com/é [f|mailto:a@example.com]
NOTE:\na\n:\nCODE:\n<a>\n:CODE\nOUTPUT:\n:OUTPUT
ARTICLES:\nTITLE=a\nSYNOPSIS=b\nALIGN=CENTER\n*\n:
IMAGES:\na.png|a\nsub/../*\nSORT=DESC\n:\nIMAGE:\n/a.png\nTITLE=a\n:\nTREE:\n.\n:\nSOUNDS:\n*.mp3\n:
SCREEN:\nIMAGE=a.png\nGATE=RECT|0,0,2,2|sub\nGATE=CIRCLE,1,1,1,/\nGATE=POLY|0,0,3,0,0,3|http://example.com\n:
MAP:\ng.avg\n:";

fn words() -> Vec<String> {
    let words = "<B> </B> <i> </u> [ ] | \\ : = * .. / # % é 𝄞 \" <script> javascript: _a NaN 1e39 -1 CMD: :CMD TITLE: GATE=";
    words.split(' ').map(String::from).collect()
}

#[test]
fn damaged_pages_are_parsed_or_refused() {
    let words = words();
    trials(2000, |rng| {
        let mut text = damage::text(PAGE, &words, rng);
        if rng.bool() {
            text.push('\n');
            text.extend((0..rng.usize(..40)).map(|_| rng.choice(&words).unwrap().as_str()));
        }
        let mut faults = Diagnostics::default();
        markup::parse(&Source::new("index.page", text), &mut faults);
        assert!(faults.iter().all(|fault| fault.span.is_some()));
        if faults.has_errors() {
            Err(faults)
        } else {
            Ok(())
        }
    });
}

#[test]
fn damaged_pages_are_built_or_refused() {
    const TAGS: &str = "h1 h2 h3 p b i u a br pre code section div article figure figcaption img ul li span audio svg title circle polygon";
    let folder = site("")
        .with("www/a.png", red_square())
        .with("www/a.mp3", "")
        .with("www/g.avg", GAME)
        .with("www/sub/index.page", "CHAPTER:x:CHAPTER")
        .with("www/_a/index.page", "TITLE:SECRET:TITLE");
    let (opened, words) = (Site::open(&folder.path("www")).unwrap(), words());
    trials(150, |rng| {
        std::fs::write(
            folder.path("www/index.page"),
            damage::text(PAGE, &words, rng),
        )
        .unwrap();
        site::build(&opened, &folder.path("out"))?;
        let html = super::main_of(&folder.text("out/index.html"));
        for tag in between(&html, "<", ">") {
            let name = tag.trim_start_matches('/').split(' ').next().unwrap();
            assert!(TAGS.split(' ').any(|it| it == name), "{html}");
        }
        for link in between(&html, "href=\"", "\"") {
            assert!(
                !link.contains(':')
                    || ["http", "mailto:"]
                        .iter()
                        .any(|it| link.to_lowercase().starts_with(it)),
                "{link}"
            );
        }
        assert!(!html.contains("SECRET"));
        Ok::<_, Diagnostics>(())
    });
}
