//! What each tag renders.

use super::{between, main_of, photograph, site};
use crate::support::red_square;

#[test]
fn headings_have_three_sizes_and_each_line_is_a_paragraph() {
    let page = "TITLE:Mon titre de page:TITLE\nCHAPTER:Introduction:CHAPTER\nSECTION:But:SECTION\nCeci est un paragraphe d'introduction.\n\nNOTE: another";
    assert_eq!(
        site(page).built("index.html"),
        "<h1 id=\"mon-titre-de-page\">Mon titre de page</h1>\n<h2 id=\"introduction\">Introduction</h2>\n\
         <h3 id=\"but\">But</h3>\n<p>Ceci est un paragraphe d'introduction.</p>\n<p>NOTE: another</p>"
    );
}

#[test]
fn styles_links_and_escapes() {
    let cases = [
        ("<B>a</b> <i>b</I> <U>c</U>", "<b>a</b> <i>b</i> <u>c</u>"),
        ("<B>a<I>b</B>c</I>", "<b>a</b><b><i>b</i></b><i>c</i>"),
        (r"\<B>a \[b|c] \\ \é\", r"&lt;B&gt;a [b|c] \ é\"),
        (
            "[1] [a [b|notes] <em>",
            "[1] [a <a href=\"notes.html\">b</a> &lt;em&gt;",
        ),
        (
            "[<B>a</B>|/sub] [b|sub/#the-end]",
            "<a href=\"sub/index.html\"><b>a</b></a> <a href=\"sub/index.html#the-end\">b</a>",
        ),
        (
            "[a|NOTES.html] [b|a b.txt] [c|a%20b.txt]",
            "<a href=\"notes.html\">a</a> <a href=\"a%20b.txt\">b</a> <a href=\"a%20b.txt\">c</a>",
        ),
        (
            "(https://example.com/?a=1&b).",
            "(<a href=\"https://example.com/?a=1&amp;b\">https://example.com/?a=1&amp;b</a>).",
        ),
        (
            r"[a|mailto:a@example.com] ftp://example.com http\://example.com",
            "<a href=\"mailto:a@example.com\">a</a> ftp://example.com http://example.com",
        ),
        (r"WARNING\:", "WARNING:"),
    ];
    let folder = site(&cases.map(|(markup, _)| markup).join("\n"))
        .with("www/notes.page", "")
        .with("www/a b.txt", "")
        .with("www/sub/index.page", "CHAPTER:The end!:CHAPTER");
    assert_eq!(
        between(&folder.built("index.html"), "<p>", "</p>"),
        cases.map(|(_, html)| html)
    );
}

#[test]
fn verbatim_blocks_keep_every_line_and_have_their_classes() {
    for tag in ["CODE", "CONF", "CMD", "OUTPUT"] {
        let html = site(&format!(
            "{tag}:\n  <B>\\a\n\n:\nKEY=1\nNOTE:\n:{tag}\nNOTE:\nA=<B>b</B>\nc\n: anything"
        ))
        .built("index.html");
        let class = format!("class=\"index-page-block-{}\"", tag.to_lowercase());
        assert!(html.contains(&class), "{html}");
        assert_eq!(
            between(&html, "<code>", "</code>"),
            ["  &lt;B&gt;\\a\n\n:\nKEY=1\nNOTE:"]
        );
        assert!(
            html.ends_with("<p class=\"index-page-block-note\">A=<b>b</b><br>\nc</p>"),
            "{html}"
        );
    }
}

#[test]
fn a_gallery_is_sorted_and_has_titles_under_its_thumbnails() {
    let folder = site("IMAGES:\npic1.jpg|Vignette 1\ngallery/*\nSORT=DESC\n:\nIMAGES:\ngallery/*\ngallery/9.png|Nine\n:")
        .with("www/pic1.jpg", photograph(600, 30, "jpg"))
        .with("www/gallery/9.png", red_square())
        .with("www/gallery/10.GIF", photograph(4, 4, "gif"))
        .with("www/gallery/notes.txt", "");
    let html = folder.built("index.html");
    let (nine, ten) = ("gallery/9.png", "gallery/10.GIF");
    assert_eq!(
        between(&html, "src=\"", "\""),
        ["pic1.jpg.thumb.jpg", ten, nine, nine, ten]
    );
    assert_eq!(
        between(&html, "href=\"", "\""),
        ["pic1.jpg", ten, nine, nine, ten]
    );
    assert_eq!(
        between(&html, "</a><figcaption>", "<"),
        ["Vignette 1", "Nine"]
    );
    assert_eq!(
        image::image_dimensions(folder.path("out/pic1.jpg.thumb.jpg")).unwrap(),
        (480, 24)
    );
}

#[test]
fn both_spellings_of_a_gate_give_the_same_screen() {
    let screen = |gates: &str| {
        site(&format!("SCREEN:\nTITLE=Interface principale\n{gates}\n:"))
            .with("www/picture.jpg", photograph(400, 200, "jpg"))
            .with("www/page/cible/index.page", "")
            .built("index.html")
    };
    let gates = "GATE=RECT|10,10,200,150|/page/cible\nGATE=CIRCLE|300,120,40|http://exemple.com/1,2\nGATE=POLY|0,0,9,0,0,9|/";
    let html = screen(gates);
    assert_eq!(html, screen(&gates.replace('|', ",")));
    assert_eq!(
        between(&html, "<a href=\"", "\""),
        [
            "page/cible/index.html",
            "http://exemple.com/1,2",
            "index.html"
        ]
    );
    assert_eq!(
        between(&html, "points=\"", " \""),
        ["10,10 200,10 200,150 10,150", "0,0 9,0 0,9"]
    );
    assert!(
        html.contains("<circle cx=\"300\" cy=\"120\" r=\"40\">")
            && html.contains("viewBox=\"0 0 400 200\"")
    );
    assert!(html.find("Interface principale") < html.find("<img"));
}

#[test]
fn articles_show_settings_or_else_the_start_of_their_page() {
    let html = site("ARTICLES:\nTITLE=News\nSYNOPSIS=All of it\nALIGN=CENTER\nnews/*\n:")
        .with(
            "www/news/a/index.settings",
            "TITLE=First\nSYNOPSIS=In short",
        )
        .with("www/news/a/index.page", "Not this")
        .with("www/news/a/picture.jpg", photograph(8, 8, "jpg"))
        .with(
            "www/news/b/index.page",
            "TITLE:Second:TITLE\nIts <B>start</B>\nNot this",
        )
        .with("www/news/no-page/a.txt", "")
        .built("index.html");
    assert!(
        html.contains("articles centred\"><h2>News</h2><p class=\"synopsis\">All of it</p>"),
        "{html}"
    );
    assert_eq!(
        between(&html, "<a href=", "</article>"),
        [
            "\"news/a/index.html\">First</a><p>In short</p>",
            "\"news/b/index.html\">Second</a><p>Its start</p>"
        ]
    );
    assert_eq!(between(&html, "src=\"", "\""), ["news/a/picture.jpg"]);
}

#[test]
fn a_tree_nests_folders_and_leaves_out_sources() {
    let html = site("TREE:\nfiles\n:")
        .with("www/files/a.txt", "")
        .with("www/files/b.page", "")
        .with("www/files/game.avg", "")
        .with("www/files/z/c.dsk", "")
        .built("index.html");
    assert_eq!(
        between(&html, "href=\"", "\""),
        ["files/z/c.dsk", "files/a.txt", "files/b.html"]
    );
    assert!(
        html.contains("<span>z</span><ul><li class=\"file\">"),
        "{html}"
    );
}

#[test]
fn a_style_sheet_and_a_language_apply_from_their_folder_down() {
    let folder = site("")
        .with("www/a/index.settings", "STYLE=my.css\nLANGUAGE=de")
        .with("www/a/my.css", "")
        .with("www/a/b/index.page", "");
    folder.run("site build www -o out");
    for (page, sheet, language) in [
        ("index.html", "dedale.css", "en"),
        ("a/b/index.html", "../my.css", "de"),
    ] {
        let html = folder.text(&format!("out/{page}"));
        assert_eq!(between(&html, "rel=\"stylesheet\" href=\"", "\""), [sheet]);
        assert_eq!(between(&html, "<html lang=\"", "\""), [language]);
    }
}

#[test]
fn a_page_saved_on_windows_or_a_mac_is_the_same_page() {
    let page = "TITLE:Été:TITLE\nIMAGE:\nété.png\n:\nCODE:\na\n:CODE\n";
    let built = |bytes: &[u8], picture| {
        site("")
            .with("www/index.page", bytes)
            .with(picture, red_square())
            .built("index.html")
    };
    let clean = built(page.as_bytes(), "www/été.png");
    let windows = page.replace('\n', "  \r\n").replace("a  ", "a");
    assert_eq!(
        built(&encoding_rs::WINDOWS_1252.encode(&windows).0, "www/été.png"),
        clean
    );
    assert_eq!(
        built(
            format!("\u{feff}{page}").as_bytes(),
            "www/e\u{301}te\u{301}.png"
        ),
        clean
    );
}

#[test]
#[cfg(unix)]
fn hostile_text_in_a_page_a_setting_or_a_file_s_name_stays_text() {
    const HOSTILE: &str = "\"'><img src=x onerror=alert(1)>&amp;";
    let page = "TITLE:@:TITLE\n@\n[@|https://example.com/@]\nNOTE:\n@\n:\nCODE:\n@\n:CODE\nIMAGES:\n*|@\n:\nTREE:\n.\n:\nSOUNDS:\n*\n:\n\
                ARTICLES:\nTITLE=@\nSYNOPSIS=@\n*\n:\nSCREEN:\nIMAGE=*.png\nTITLE=@\nGATE=RECT|0,0,2,2|@\n:\nMAP:\n./g.avg|@\n:\nGAME:\ng.avg\n:";
    let folder = site(&page.replace('@', HOSTILE))
        .with(
            "www/g.avg",
            format!("#NOM_JEU {}\n#SALLE 1", "\"><img src=x>"),
        )
        .with(
            "www/index.settings",
            "TITLE=@\nSYNOPSIS=@\nFOOTER=@".replace('@', HOSTILE),
        )
        .with(&format!("www/{HOSTILE}.png"), red_square())
        .with(&format!("www/{HOSTILE}.mp3"), "")
        .with("www/javascript:alert(1)", "")
        .with(&format!("www/{HOSTILE}/index.page"), "");
    folder.run("site build www -o out");
    for page in ["index.html".to_owned(), format!("{HOSTILE}/index.html")] {
        let html = folder.text(&format!("out/{page}"));
        assert!(
            !html.contains("<img src=x")
                && !html.contains("\"'")
                && !html.contains("\"javascript:"),
            "{html}"
        );
        assert!(main_of(&html).contains("&quot;'&gt;&lt;img src=x onerror=alert(1)&gt;&amp;amp;"));
    }
}
