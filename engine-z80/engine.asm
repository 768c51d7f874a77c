; The adventure engine. docs/engine.md describes it.
;
; The compiler assembles it for each game. It gives the upper-case symbols that no file here
; defines, and tables.asm, which holds the game's words, names and rules.
;
; A routine's contract lists what it takes (In), gives (Out) and spoils (Uses). "Uses: all" spares
; IX and IY, unless it names them.

; The drivers also serve other programs, through kit.asm, which sets this to 0.
IS_ADVENTURE    equ 1

; Code that several features share is linked when the game uses any of them.
HAS_CALLS       equ USES_OP_CALL|USES_OP_PERFORM|USES_OP_PERFORM_SENTENCE
HAS_SIGNALS     equ DESCRIBES_BY_RULES|HAS_STATUS|HAS_TIMERS|USES_OP_CALL
CAPTURES_TEXT   equ USES_OP_SET_TEXT|USES_OP_SAME_TEXT|USES_OP_TEXT_WITHIN
READS_TYPED_WORDS equ HAS_SENTENCES|HAS_BUTTONS|USES_OP_TYPED_NUMBER|USES_CONTROL_TYPED|USES_CONTROL_TYPED_NAME
; After the rules of a turn, things follow their routes, and the light is worked out once more.
HAS_LAST_STAGE  equ HAS_ROUTES|(DARKNESS_VARIABLE != 0)
; A world that has the room spends some on parsing sooner.
HAS_QUICK_PARSER equ HAS_WORLD&HAS_CLAUSES
HAS_HOOKS       equ REPORTS_CHAINS|READS_TYPED_WORDS|HAS_TIMERS|PREVIOUS_VARIABLE
HAS_LOOSE_MATCHING equ HAS_CLAUSES&(HAS_SENTENCES|HAS_BUTTONS)
HAS_NEWER_VERBS equ HAS_MORE_WORDS|HAS_WORLD
HAS_SCORE_COMMAND equ HAS_GAME_COMMANDS|HAS_WORLD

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
        if HAS_PLACEHOLDER
        include "display/placeholder.asm"
        endif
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
        include "parser/saving.asm"
        include "parser/question.asm"
        include "parser/meta.asm"
        if HAS_SENSES
        include "parser/senses.asm"
        include "parser/talk.asm"
        endif
        if HAS_TOPICS|HAS_ANSWERS
        include "parser/topics.asm"
        endif
        if HAS_CLAUSES|HAS_SENSES&HAS_BUTTONS
        include "parser/spelling.asm"
        endif
        if HAS_SENSES&HAS_BUTTONS
        include "parser/labels.asm"
        endif
        if HAS_CLAUSES
        include "parser/line.asm"
        include "parser/clauses.asm"
        include "parser/all.asm"
        endif
        if HAS_LOOSE_MATCHING
        include "parser/loose.asm"
        endif
        if HAS_PRONOUNS
        include "parser/pronouns.asm"
        endif
        if HAS_MORE_WORDS
        include "parser/replies.asm"
        endif
        if HAS_PROSE
        include "parser/prose.asm"
        endif
        if HAS_LEXICON
        include "parser/lexicon.asm"
        endif
        if HAS_TRAVEL
        include "parser/travel.asm"
        endif

        include "game/journal.asm"
        include "game/state.asm"
        include "game/things.asm"
        include "game/arithmetic.asm"
        include "game/bytecode.asm"
        include "game/effects.asm"
        include "game/output.asm"
        include "game/rules.asm"
        include "game/verbs.asm"
        if HAS_NEWER_VERBS
        include "game/newer_verbs.asm"
        endif
        include "game/room.asm"
        include "game/turn.asm"

        if HAS_WORLD
        include "world/scope.asm"
        include "world/phases.asm"
        include "world/actions.asm"
        include "world/ops.asm"
        include "world/showing.asm"
        include "world/local_texts.asm"
        endif
        if HOLDER_COUNT
        include "world/holders.asm"
        endif
        if DARKNESS_VARIABLE
        include "world/light.asm"
        endif
        if HAS_ROUTES
        include "world/routes.asm"
        endif
        if USES_OP_NATIVE
        include "world/natives.asm"
        endif
        if USES_CONTROL_IF|USES_CONTROL_COMPUTED
        include "features/conditional_text.asm"
        endif

        if HAS_HOOKS
        include "features/hooks.asm"
        endif
        if REPORTS_CHAINS
        include "features/calls.asm"
        endif
        if HAS_TIMERS
        include "features/timers.asm"
        endif
        if CAPTURES_TEXT|USES_CONTROL_TEXT_VARIABLE
        include "features/text_variables.asm"
        endif
        if USES_CONTROL_INVENTORY|USES_CONTROL_PAUSE
        include "features/controls.asm"
        endif
        if READS_TYPED_WORDS
        include "features/typed.asm"
        endif
        if HAS_SENTENCES
        include "features/sentences.asm"
        endif
        if HAS_STATUS|HAS_BUTTONS
        include "features/rows.asm"
        endif
        if HAS_STATUS
        include "features/status.asm"
        endif
        if HAS_BUTTONS
        include "features/buttons.asm"
        include "features/panel.asm"
        endif
        if HAS_LIVE_PROMPT
        include "features/prompt.asm"
        endif

        include "tables.asm"

; The compiler appends here the resources that fit, and checks the whole against IMAGE_LIMIT.
resident_heap:
