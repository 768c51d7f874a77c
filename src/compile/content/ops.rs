//! The bytecode's instructions, each with the label of its routine in the engine.

use crate::compile::codes::routines;
use crate::game::Operator;
use indexmap::IndexSet;

routines! { Op:
    End "op_end"
    Test "op_test"
    Number "op_number"
    Variable "op_variable"
    IsCarried "op_is_carried"
    IsHere "op_is_here"
    HasStatus "op_has_status"
    Not "op_not"
    SetExit "op_set_exit"
    SetExitOf "op_set_exit_of"
    SetView "op_set_view"
    Appear "op_appear"
    Vanish "op_vanish"
    Replace "op_replace"
    SetStatus "op_set_status"
    Move "op_move"
    Assign "op_assign"
    PrintNear "op_print_near"
    PrintResource "op_print_resource"
    Tune "op_tune"
    Sound "op_sound"
    Sprite "op_sprite"
    SkipUnless "op_skip_unless"
    Skip "op_skip"
    Call "op_call"
    Perform "op_perform"
    PerformSentence "op_perform_sentence"
    MoveBack "op_move_back"
    EndGame "op_end_game"
    Give "op_give"
    PutBack "op_put_back"
    StartTimer "op_start_timer"
    SetText "op_set_text"
    IsLeaving "op_is_leaving"
    TypedNumber "op_typed_number"
    SameText "op_same_text"
    TextWithin "op_text_within"
    Reach "op_reach"
    ObjectReach "op_object_reach"
    HasNature "op_has_nature"
    ObjectOf "op_object_of"
    IsInRoom "op_is_in_room"
    At "op_at"
    Count "op_count"
    Encloses "op_encloses"
    Matches "op_matches"
    HasExit "op_has_exit"
    Put "op_put"
    Continue "op_continue"
    Award "op_award"
    Tell "op_tell"
    TellOf "op_tell_of"
    ListContents "op_list_contents"
    Routine "op_routine"
    Native "op_native"
}

pub const OPERATORS: &[(Operator, &str)] = &[
    (Operator::Add, "operator_add"),
    (Operator::Subtract, "operator_subtract"),
    (Operator::Multiply, "operator_multiply"),
    (Operator::Divide, "operator_divide"),
    (Operator::Remainder, "operator_remainder"),
    (Operator::BitAnd, "operator_bit_and"),
    (Operator::BitOr, "operator_bit_or"),
    (Operator::Equal, "operator_equal"),
    (Operator::NotEqual, "operator_not_equal"),
    (Operator::Less, "operator_less"),
    (Operator::LessOrEqual, "operator_less_or_equal"),
    (Operator::Greater, "operator_greater"),
    (Operator::GreaterOrEqual, "operator_greater_or_equal"),
    (Operator::And, "operator_and"),
    (Operator::Or, "operator_or"),
    (Operator::Random, "operator_random"),
    (Operator::DivideRounded, "operator_divide_rounded"),
    (Operator::Power, "operator_power"),
];

/// The ops and operators that a game uses. The code of each is its position here.
#[derive(Default)]
pub struct Instructions {
    pub ops: IndexSet<Op>,
    pub operators: IndexSet<Operator>,
    /// Whether any target is the key of the thing typed.
    pub finds_keys: bool,
}
