; The adventure engine. docs/engine.md describes it.
;
; The compiler assembles it for each game. It gives the upper-case symbols that no file here
; defines, and tables.asm, which holds the game's words, names and rules.
;
; A routine's contract lists what it takes (In), gives (Out) and spoils (Uses). "Uses: all" spares
; IX and IY, unless it names them.

; The drivers also serve other programs, through kit.asm, which sets this to 0.
IS_ADVENTURE    equ 1

        include "hardware.asm"
        include "input/keys.asm"
        include "memory.asm"

        org IMAGE_START

; These run while a bank of the cache hides part of the engine.
        include "interrupt.asm"
        include "display/frame.asm"
        include "input/keyboard.asm"
        include "input/waiting.asm"
        include "disc/drive.asm"
        include "disc/cache.asm"
        include "lookup.asm"
        include "display/zx0.asm"
        include "display/picture.asm"
        include "display/view.asm"
        assert $ <= BANK_WINDOW,"these must lie below the bank window"

        include "start.asm"
        include "machine.asm"
        include "audio.asm"
        if HAS_MUSIC
        include "music/player.asm"
        endif

        include "disc/fdc.asm"
        include "disc/await.asm"
        include "disc/stream.asm"
        include "disc/resource.asm"
        include "disc/sides.asm"
        include "disc/save.asm"

        include "display/cells.asm"
        include "display/window.asm"
        include "display/text.asm"
        include "display/screens.asm"
        if HAS_SPRITES|HAS_ZONES
        include "display/patch.asm"
        endif
        if HAS_SPRITES
        include "display/sprites.asm"
        endif

        include "input/editor.asm"
        include "input/menu.asm"
        include "input/composer.asm"
        if HAS_ZONES
        include "input/pointer.asm"
        endif

        include "parser/words.asm"
        include "parser/verb.asm"
        include "parser/nouns.asm"
        include "parser/phrases.asm"
        include "parser/command.asm"
        include "parser/question.asm"

        include "game/journal.asm"
        include "game/state.asm"
        include "game/things.asm"
        include "game/arithmetic.asm"
        include "game/bytecode.asm"
        include "game/effects.asm"
        include "game/output.asm"
        include "game/rules.asm"
        include "game/order.asm"
        include "game/room.asm"
        include "game/turn.asm"

        if IS_SCENARIO
        include "scenario/flow.asm"
        include "scenario/arithmetic.asm"
        include "scenario/clock.asm"
        include "scenario/wording.asm"
        include "scenario/sentence.asm"
        include "scenario/rows.asm"
        include "scenario/buttons.asm"
        include "scenario/panel.asm"
        include "scenario/prompt.asm"
        endif

        include "tables.asm"

; The compiler appends here the resources that fit, and checks the whole against IMAGE_LIMIT.
resident_heap:
