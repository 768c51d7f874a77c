//! `dedale map`

use super::cases::folder;
use crate::support::{Folder, repository};

const HOUSE: &str = "
#NOM_JEU A <b> & \"c\" \\
#LIBELLE HALL,Le <hall> & \"co\". Une suite.
#VUE 1,1,HALL
#SALLE 1 (0,0,0)
    #CHGT_VUE 1
    #OBJET_VISIBLE 1
    #OBJET_FIXE 2
    #COMMANDE CMD_OUVRIR,2,1,RES_CMD_NORD_OK,2,0,0
    #EST 3
    #OUEST 8
#SALLE 2 (0,70000,0)
    #SUD 1
    #HAUT 9
#SALLE 3
    #OUEST 1
";

/// The top left corner of a room's card.
fn corner(svg: &str, room: u8) -> [i32; 2] {
    let (_, card) = svg.split_once(&format!("id=\"room-{room}\"")).unwrap();
    [" x=\"", " y=\""].map(|name| {
        let (_, value) = card.split_once(name).unwrap();
        value.split('"').next().unwrap().parse().unwrap()
    })
}

#[test]
fn rooms_go_where_the_script_or_their_exits_put_them() {
    let svg = folder(HOUSE).run("map game.avg");
    let [hall, north, east] = [1, 2, 3].map(|room| corner(&svg, room));
    assert!(north[0] == hall[0] && north[1] < hall[1], "{svg}");
    assert!(east[0] > hall[0] && east[1] == hall[1], "{svg}");
    for words in [
        "1 · Le &lt;hall&gt; &amp; \"co\"<",
        ">N → 2: cle<",
        ">porte<",
        ">W → 8<",
    ] {
        assert!(svg.contains(words), "{words}: {svg}");
    }
}

#[test]
fn the_file_s_name_chooses_the_format() {
    let folder = folder(HOUSE);
    folder.run("map game.avg -o map.gv");
    let dot = String::from_utf8(folder.read("map.gv")).unwrap();
    assert!(dot.starts_with(&folder.run("map game.avg --format dot")));
    assert!(dot.contains(r#"label="A <b> &amp; \"c\" \\""#), "{dot}");
    assert!(
        dot.contains(r#"r1 -> r2 [taillabel="N", headlabel="S""#) && dot.contains("N → 2: cle"),
        "{dot}"
    );
    folder.refuses("map game.avg -o game.avg", 1, ".svg");
}

#[test]
fn the_manual_shows_the_flagship_s_map_as_it_is() {
    let script = repository("examples/ys/ys.avg");
    let run = Folder::new().dedale(&["map", script.to_str().unwrap()]);
    let shown = std::fs::read(repository("docs/ys-map.svg")).unwrap();
    assert!(
        run.get_output().stdout == shown,
        "draw docs/ys-map.svg again, and look at it"
    );
}

#[test]
#[ignore]
fn graphviz_and_an_xml_parser_read_the_maps_needs_tools() {
    let folder = folder(HOUSE);
    folder.run("map game.avg -o map.dot");
    folder.run("map game.avg -o map.svg");
    assert!(
        folder
            .tool("dot -Tsvg map.dot")
            .contains("Le &lt;hall&gt; &amp; &quot;co&quot;")
    );
    let title = folder.tool("xmllint --xpath string(/*/*[1]) map.svg");
    assert_eq!(title.trim(), "A <b> & \"c\" \\");
}
