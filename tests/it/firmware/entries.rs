//! The jump block. Each case expects what the firmware guide says, and the same cases run under
//! Amstrad's ROMs, which checks the expectations.

use super::*;
use dedale::internals::cpc::Frame;
use dedale::internals::host::rom_folder;

macro_rules! on_both_firmwares {
    ($($case:ident)*) => {
        $(#[test]
        fn $case() {
            cases::$case(Bench::own());
        })*

        mod amstrad_needs_roms {
            use super::*;
            $(#[test]
            #[ignore]
            fn $case() {
                cases::$case(Bench::new(Model::Cpc6128, amstrad(Model::Cpc6128)));
            })*
        }
    };
}

on_both_firmwares!(
    screen_addresses_and_inks colours_reach_the_screen cursor_and_window text_reads_back
    own_characters points_and_lines typing keys_held events_and_time slow_events paging files
);

fn results(bench: Bench, body: &str) -> Vec<u8> {
    let program = program(body);
    let mut bench = bench.boot(disc_of(&program));
    bench.reach(&program, "done");
    bench.results(&program)
}

mod cases {
    use super::*;

    pub fn screen_addresses_and_inks(bench: Bench) {
        let body = "
            rept 3,mode
            ld a,mode : call &BC0E : call &BC11 : keep a
            call &BC17 : keep b : keep c
            ld hl,&0302 : call &BC1A : keep h : keep l : keep b
            ld de,13 : ld hl,190 : call &BC1D : keep h : keep l : keep c : keep b
            ld a,5 : call &BC2C : keep a : call &BC2F : keep a
            endr
            ld hl,&C7FF : call &BC20 : keep h : keep l : call &BC23 : keep h : keep l
            ld hl,&FFD0 : call &BC26 : keep h : keep l : call &BC29 : keep h : keep l
            ld b,1 : xor a : call &BC4D : call &BC0B : keep a : keep h : keep l";
        #[rustfmt::skip]
        let expected = [
            0, 19, 24, 0xC0, 172, 4, 0xC8, 86, 0x55, 1, 0xF0, 5,
            1, 39, 24, 0xC0, 166, 2, 0xC8, 83, 0x44, 3, 0xF0, 1,
            2, 79, 24, 0xC0, 163, 1, 0xC8, 81, 0x04, 7, 0xFF, 1,
            0xC0, 0x00, 0xC7, 0xFF, 0xC0, 0x20, 0xFF, 0xD0, 0xC0, 0, 80,
        ];
        assert_eq!(results(bench, body), expected);
    }

    pub fn colours_reach_the_screen(bench: Bench) {
        let program = program(
            r#"say "\x1C\x02\x06\x12\x1D\x09\x09\x0E\x02 "
            ld a,2 : call &BC35 : keep b : keep c"#,
        );
        let mut bench = bench.boot(disc_of(&program));
        bench.reach(&program, "done");
        assert_eq!(bench.results(&program), [6, 18]);
        bench.wait(6 * SECOND);
        let mut frame = Frame::new();
        let mut reds = 0;
        bench.machine.run_frame(&mut Output::default(), &mut ());
        for _ in 0..40 {
            let mut output = Output {
                frame: Some(&mut frame),
                samples: None,
            };
            bench.machine.run_frame(&mut output, &mut ());
            reds += usize::from(frame.pixel(Frame::SCREEN_X + 4, Frame::SCREEN_Y + 4) == 0x0C);
        }
        assert_eq!(reds, 20);
        assert_eq!(frame.pixel(8, 8), 0x16);
        assert_eq!(frame.pixel(Frame::SCREEN_X + 20, Frame::SCREEN_Y), 0x04);
    }

    pub fn cursor_and_window(bench: Bench) {
        let body = r#"
            call &BB69 : keep_flags CARRY : keep d : keep e
            ld hl,&0C07 : ld de,&0A05 : call &BB66
            call &BB69 : keep_flags CARRY : keep h : keep l : keep d : keep e
            say "abc" : call &BB78 : keep h : keep l : ld c,a
            say "defghij" : call &BB78 : keep h : keep l : sub c : keep a
            say "\x1F\x02\x03\x0B\x08" : call &BB78 : keep h : keep l
            ld hl,&0403 : call &BB87 : keep_flags CARRY : keep h : keep l : keep b
            ld hl,&0001 : call &BB87 : keep_flags CARRY : keep h : keep l : keep b
            ld hl,&0002 : call &BB87 : keep_flags CARRY : keep h : keep l
            say "\x0F\x07\x18" : call &BB93 : keep a : call &BB99 : keep a"#;
        #[rustfmt::skip]
        let expected = [
            0, 39, 24, 1, 10, 5, 12, 7, 4, 1, 2, 3, 0xFF, 1, 2,
            0, 1, 3, 0xFF, 0, 3, 1, 0, 1, 3, 1, 0, 3,
        ];
        assert_eq!(results(bench, body), expected);
    }

    pub fn text_reads_back(bench: Bench) {
        let body = r#"
            macro read_row row
            rept 4,column
            ld hl,(column+1)*256+row : call &BB75 : call &BB60 : keep a
            endr
            endm
            rept 3,mode
            ld a,mode : call &BC0E : call &BB81
            say "\x1F\x01\x19Roll\r\nmore\r\n\x15no\x06abcd\x08\x08\x12\r\x09\x10"
            read_row 23 : read_row 24 : read_row 25
            endr
            say "\x1A\x02\x05\x02\x03wxyz1234\x1E\x0B<\x1F\x02\x02\x14"
            read_row 1 : read_row 2"#;
        let expected = "Rollmorea   ".repeat(3) + "<   1   ";
        assert_eq!(String::from_utf8_lossy(&results(bench, body)), expected);
    }

    pub fn own_characters(bench: Bench) {
        let body = r#"
            call &BBAE : keep_flags CARRY
            ld de,254 : ld hl,&9000 : call &BBAB
            ld a,255 : call &BBA5 : keep_flags CARRY : keep h : keep l
            ld a,'A' : call &BBA5 : keep_flags CARRY : keep h : keep l
            say "\x19\xFF\xC1\x00\x00\x00\x00\x00\x00\x0F\x0F\x03\x0E\x02\xFF"
            ld hl,(&C000) : keep l : keep h : ld hl,(&F800) : keep l : keep h
            say "\x16\x01\x0F\x01\x0E\x00\x08\xFF"
            ld hl,(&C000) : keep l : keep h"#;
        let expected = [
            0, 1, 0x90, 8, 0, 0x3A, 8, 0xCF, 0x1F, 0x0F, 0xFF, 0xC3, 0x1E,
        ];
        assert_eq!(results(bench, body), expected);
    }

    pub fn points_and_lines(bench: Bench) {
        let body = "
            macro at entry,x,y
            ld de,x : ld hl,y : call entry
            endm
            ld a,2 : call &BBDE
            at &BBEA,2,399 : ld a,(&C000) : keep a
            at &BBC9,320,200 : at &BBF6,-100,-100 : at &BBF9,0,700
            call &BBC6 : keep d : keep e : keep h : keep l
            at &BBF0,-50,-50 : keep a : at &BBF3,2,0 : keep a : at &BBF0,-100,198 : keep a
            at &BBF0,0,0 : keep a : at &BBF0,-100,200 : keep a
            ld a,1 : call &BC59 : ld a,3 : call &BBDE
            at &BBEA,-50,-50 : at &BBF0,-50,-50 : keep a
            ld a,3 : call &BBE4 : call &BBDB : ld a,(&C000) : keep a";
        assert_eq!(
            results(bench, body),
            [0x04, 0xFF, 0x9C, 0x02, 0x58, 2, 0, 2, 2, 0, 1, 0xFF]
        );
    }

    pub fn typing(bench: Bench) {
        let program = program(
            "ld a,'?' : call &BB0C
            .read: call &BB06 : keep a : cp 13 : jr nz,.read
            call &BB09 : keep_flags CARRY : call &BB21 : keep h : keep l",
        );
        let mut bench = bench.boot(disc_of(&program));
        bench.start(&program);
        bench.type_text("aA1!");
        let key = |name| Key::from_name(name).unwrap();
        bench.hold(&[Key::CONTROL, key("C")], 2);
        for key in [key("F7"), Key::UP, Key::CAPS_LOCK] {
            bench.hold(&[key], 2);
        }
        bench.type_text("b2");
        bench.hold(&[key("X")], 35);
        bench.hold(&[Key::RETURN], 50);
        assert_eq!(bench.results(&program), b"?aA1!\x037\xF0B2XXXX\r\0\xFF\0");
    }

    pub fn keys_held(bench: Bench) {
        let program = program(
            ".wait: ld a,47 : call &BB1E : jr z,.wait
            keep c : ld a,46 : call &BB1E : keep_flags ZERO|CARRY
            call &BB24 : keep a : keep h : keep l
            ld a,69 : call &BB2A : keep a : ld a,69 : call &BB30 : keep a
            ld a,69 : ld b,'q' : call &BB27 : ld a,69 : call &BB2A : keep a",
        );
        let mut bench = bench.boot(disc_of(&program));
        bench.start(&program);
        bench.hold(&[Key::JOY_LEFT, Key::SHIFT, Key::SPACE], 3);
        assert_eq!(
            bench.results(&program),
            [0x20, 0x40, 4, 4, 0, b'a', b'A', b'q']
        );
    }

    pub fn events_and_time(bench: Bench) {
        let body = "
            macro counter name
            name: ld hl,@count : inc (hl) : ret
            @count: db 0
            endm
            macro frames count
            ld b,count*6
            @wait: halt : djnz @wait
            endm
            frames 42 : frames 1
            call &BD19 : halt : halt : halt
            ld hl,&FFF0 : ld de,0 : call &BD10
            ld hl,&9000 : ld de,each_frame : ld b,&81 : call &BCD7
            ld hl,&9010 : ld de,each_tick : ld bc,&80FF : call &BCE0
            ld hl,&9026 : ld de,ticker : ld b,&81 : call &BCEF
            ld hl,&9020 : ld de,3 : ld bc,5 : call &BCE9
            frames 20
            ld hl,&9000 : call &BCDD : ld hl,&9010 : call &BCE6
            ld hl,&9020 : call &BCEC : keep_flags CARRY
            frames 10
            call &BD0D : keep e : keep l
            ld a,(each_frame+5) : keep a : ld a,(each_tick+5) : keep a : ld a,(ticker+5) : keep a
            jr done
            counter each_frame : counter each_tick : counter ticker";
        assert_eq!(results(bench, body), [1, 1, 180 - 16, 20, 120, 4]);
    }

    pub fn slow_events(bench: Bench) {
        let body = "
            ld b,255
            settle: halt : djnz settle
            call &BD19 : halt : halt : halt
            ld hl,0 : ld de,0 : call &BD10
            ld hl,&9000 : ld de,slow : ld b,&81 : call &BCE0
            ld hl,&9010 : ld de,quick : ld b,&81 : call &BCE0
            wait: halt : call &BD0D : ld a,l : cp 40 : jr c,wait
            ld hl,&9000 : call &BCE6 : ld hl,&9010 : call &BCE6
            ld hl,(runs) : keep l : keep h
            jp done
            runs: db 0,0
            ; Its first run sleeps through ten interrupts, in which the other must not run.
            slow: ld hl,runs : inc (hl) : ld a,(hl) : dec a : ret nz
            ld a,(runs+1) : ld c,a : ld b,10
            sleep: halt : djnz sleep
            ld a,(runs+1) : sub c : keep a : ret
            quick: ld hl,runs+1 : inc (hl) : ret";
        assert_eq!(results(bench, body), [0, 40, 40]);
    }

    pub fn paging(bench: Bench) {
        let body = "
            ld a,&5A : ld (&3900),a : ld (&C000),a
            call &B906 : push af
            ld a,(&3900) : keep a : ld hl,&3900 : rst &20 : keep a
            ld de,&9000 : ld bc,1 : call &B91B : ld a,(&9000) : keep a
            halt : ld a,(&3900) : keep a
            pop af : call &B90C : ld a,(&3900) : keep a
            ld bc,&0102 : rst &18 : dw .far : keep b : keep c : ld a,(&3900) : keep a
            ld c,7 : call &B90F : call &B912 : keep a : call &B918 : ld a,(&C000) : keep a
            jr done
            .far: dw .routine : db &FE
            .routine: ld a,(&3900) : keep a : inc c : ret";
        assert_eq!(
            results(bench, body),
            [0, 0x5A, 0x5A, 0, 0x5A, 0, 1, 3, 0x5A, 7, 0x5A]
        );
    }

    pub fn files(bench: Bench) {
        let program = program(
            r#"
            macro open name
            ld hl,@name : ld b,@end-@name : ld de,&9000 : call &BC77 : keep_flags ZERO|CARRY : jr @end
            @name: db name
            @end:
            endm
            ld c,7 : call &BCCE : keep h : keep l
            open "absent"
            open "level" : keep a : keep d : keep e : keep b : keep c
            open "level" : ld hl,&0100 : call &BC83 : keep h : keep l : call &BC7A
            open "notes.txt" : keep a
            .read: call &BC80 : keep a : jr c,.read
            keep_flags ZERO : call &BC7A : keep_flags CARRY : call &BC7A : keep_flags CARRY"#,
        );
        let level: Vec<u8> = (0..3000).map(|n| (n % 251) as u8).collect();
        let notes = "Some text. ".repeat(60);
        let mut disc = disc_of(&program);
        let name = "LEVEL.BIN";
        put(
            &mut disc,
            name,
            &amsdos::binary(&name.parse().unwrap(), 0x1234, 0x5678, &level).unwrap(),
        );
        put(&mut disc, "NOTES.TXT", notes.as_bytes());
        let mut bench = bench.boot(disc);
        bench.reach(&program, "done");
        let opened = [
            0xA6, 0xFB, 0x40, 1, 2, 0x12, 0x34, 0x0B, 0xB8, 0, 0x56, 0x78, 1, 0x16,
        ];
        assert_eq!(
            bench.results(&program),
            [&opened, notes.as_bytes(), &[0x1A, 0, 1, 0]].concat()
        );
        assert!(bench.machine.ram()[0x100..].starts_with(&level));
    }
}

/// Each model of each layout that the folder has.
fn amstrad_machines() -> Vec<Bench> {
    let root = outside("DEDALE_ROMS");
    let inner = std::fs::read_dir(&root)
        .unwrap()
        .map(|it| it.unwrap().path());
    let folders: Vec<_> = inner
        .filter(|it| it.is_dir())
        .chain([root.clone()])
        .collect();
    let of_model = |model| {
        let found = folders
            .iter()
            .filter_map(move |it| Firmware::select(model, Some(&rom_folder(it))).ok());
        found.map(move |firmware| Bench::new(model, firmware))
    };
    Model::ALL.into_iter().flat_map(of_model).collect()
}

#[test]
#[ignore]
fn each_layout_types_ascii_under_its_own_roms_needs_roms() {
    let program = program(".read: call &BB06 : keep a : jr .read");
    let machines = amstrad_machines();
    assert!(!machines.is_empty());
    for bench in machines {
        let mut bench = bench.boot(disc_of(&program));
        bench.start(&program);
        let layout = bench.firmware.layout;
        let text: String = (' '..='~')
            .filter(|&it| layout.keys_for(it).is_some())
            .collect();
        assert!(text.len() >= 92, "{layout:?}");
        bench.type_text(&text);
        assert_eq!(
            String::from_utf8_lossy(&bench.results(&program)),
            text,
            "{layout:?}"
        );
    }
}

#[test]
#[ignore]
fn our_key_tables_are_the_british_ones_needs_roms() {
    let body = "
        rept 80,key
        ld a,key : call &BB2A : keep a : ld a,key : call &BB30 : keep a
        ld a,key : call &BB36 : keep a : ld a,key : call &BB3C : keep_flags ZERO
        endr";
    let theirs = results(Bench::new(Model::Cpc6128, amstrad(Model::Cpc6128)), body);
    let ours = results(Bench::own(), body);
    for (key, (ours, theirs)) in Key::all().zip(ours.chunks(4).zip(theirs.chunks(4))) {
        // SHIFT, CONTROL and the third fire button give no code that could repeat.
        assert!(
            ours == theirs || theirs[..3] == [0xFF; 3] && ours[..3] == theirs[..3],
            "{key}"
        );
    }
}
