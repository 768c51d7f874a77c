//! The reference interpreter: what a game does, without its parser or its screen.
//!
//! The Z80 engine must reach the same [`State`] after every turn.

use super::{
    Command, Direction, Draws, Effect, Expr, Game, MAX_CHAINED_MOVES, ObjectId, Operator, Order,
    Place, Random, RoomId, RoomState, Rule, State, Statuses, Target, ThingState, Trigger, Variable,
    Verb,
};

/// A game in progress. All of it is in `state`: to undo, save or branch, keep a copy of that.
#[derive(Clone)]
pub struct Play<'a> {
    game: &'a Game,
    pub state: State,
    /// The rules that fired in the last turn or at the start, in order.
    pub fired: Vec<&'a Rule>,
    /// Takes the place of the state's generator.
    pub draws: Option<Draws>,
    automatic_moves: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Done,
    /// The turn passed all the same, unless the game was over.
    Refused,
    /// The order lacks its second object. No turn passed.
    WithWhat,
}

/// The things chosen for the objects typed, as indices into [`State::things`].
#[derive(Clone, Copy, Default)]
struct Typed {
    first: Option<usize>,
    second: Option<usize>,
}

/// A command's reply, and the room that it leads to.
type Response = (Reply, Option<RoomId>);

const DONE: Response = (Reply::Done, None);
const REFUSED: Response = (Reply::Refused, None);

impl<'a> Play<'a> {
    /// Draws the start room, and runs to the first prompt.
    pub fn start(game: &'a Game, random: Random) -> Self {
        let mut play = Self::resume(game, State::initial(game, random));
        play.begin(None);
        play
    }

    /// From the initial state to the first prompt. `start` overrules the room that is drawn.
    pub fn begin(&mut self, start: Option<RoomId>) {
        let drawn = match self.game.starts.len() {
            1 => 0,
            count => self.state.random.draw(count as u32),
        };
        self.run_to_prompt(start.or(Some(self.game.starts[drawn as usize])));
    }

    /// Goes on from a state that was taken at a prompt.
    pub fn resume(game: &'a Game, state: State) -> Self {
        Self {
            game,
            state,
            fired: Vec::new(),
            draws: None,
            automatic_moves: 0,
        }
    }

    pub fn restart(&mut self) {
        *self = Self::start(self.game, self.state.random);
    }

    /// Runs a command, then the automatic rules up to the next prompt.
    pub fn turn(&mut self, command: Command) -> Reply {
        self.fired.clear();
        if self.state.outcome.is_some() {
            return Reply::Refused;
        }
        let (random, sprites) = (self.state.random, std::mem::take(&mut self.state.sprites));
        let (reply, destination) = match command {
            Command::Go(Direction::Up) => self.order(alone(Verb::Climb)),
            Command::Go(Direction::Down) => self.order(alone(Verb::Descend)),
            Command::Go(way) => self.leave(way),
            Command::Do(order) => self.order(order),
            Command::TakeAll => self.take_all(),
            Command::Jump(room) => (Reply::Done, Some(room)),
            Command::Look | Command::Inventory | Command::Wait => DONE,
        };
        if reply == Reply::WithWhat {
            // No rule fired, so conditions that drew numbers are all that there is to undo.
            (self.state.random, self.state.sprites) = (random, sprites);
        } else {
            self.run_to_prompt(destination);
        }
        reply
    }

    fn leave(&self, way: Direction) -> Response {
        let exit = self.state.rooms[&self.state.room].exits[way as usize];
        exit.map_or(REFUSED, |room| (Reply::Done, Some(room)))
    }

    fn take_all(&mut self) -> Response {
        let mut response = REFUSED;
        for (index, thing) in self.game.things.iter().enumerate() {
            let ThingState { object, place, .. } = self.state.things[index];
            if thing.portable && place == self.here() && response.1.is_none() {
                response = self.order(Order {
                    first: Some(object),
                    ..alone(Verb::Take)
                });
            }
        }
        response
    }

    fn order(&mut self, order: Order) -> Response {
        let Some(typed) = self.choose(order) else {
            return REFUSED;
        };
        for rule in self.rules() {
            if rule.trigger == Trigger::Command(order) && self.may_fire(rule, typed) {
                self.carry(order.verb, typed);
                return (Reply::Done, self.fire(rule, typed));
            }
        }
        match (order.verb, order.first, order.second) {
            (Verb::Climb, None, None) => self.leave(Direction::Up),
            (Verb::Descend, None, None) => self.leave(Direction::Down),
            (verb, Some(_), None) if verb == Verb::Examine || self.carry(verb, typed) => DONE,
            (_, Some(_), None) if self.wants_a_second(order) => (Reply::WithWhat, None),
            _ => REFUSED,
        }
    }

    /// `None` if an object is not where the verb wants it.
    fn choose(&self, order: Order) -> Option<Typed> {
        let first = order.first.map(|object| match order.verb {
            Verb::Take => (self.things_at(self.here(), object))
                .min_by_key(|&index| !self.game.things[index].portable),
            Verb::Drop | Verb::Give => self.things_at(Place::Carried, object).next(),
            _ => self.at_hand(object),
        });
        let second = order.second.map(|object| self.at_hand(object));
        (first != Some(None) && second != Some(None)).then(|| Typed {
            first: first.flatten(),
            second: second.flatten(),
        })
    }

    /// Takes or drops the first thing, if the verb does that and the thing is portable.
    fn carry(&mut self, verb: Verb, typed: Typed) -> bool {
        let portable = typed
            .first
            .filter(|&index| self.game.things[index].portable);
        let (index, place) = match (portable, verb) {
            (Some(index), Verb::Take) => (index, Place::Carried),
            (Some(index), Verb::Drop) => (index, self.here()),
            _ => return false,
        };
        self.state.things[index].place = place;
        true
    }

    fn wants_a_second(&self, typed: Order) -> bool {
        self.rules().any(|rule| {
            matches!(rule.trigger, Trigger::Command(order)
                if order.second.is_some() && (order.verb, order.first) == (typed.verb, typed.first))
                && !self.is_spent(rule)
        })
    }

    fn run_to_prompt(&mut self, mut destination: Option<RoomId>) {
        self.automatic_moves = 0;
        loop {
            let entry_move = destination.and_then(|room| self.enter(room));
            destination = entry_move.or_else(|| self.before_prompt());
            if destination.is_none() {
                return;
            }
        }
    }

    fn enter(&mut self, room: RoomId) -> Option<RoomId> {
        self.state.room = room;
        self.state.sprites.clear();
        self.state.outcome = self.game.rooms[&room].outcome;
        (self.rule_lists().into_iter()).find_map(|rules| self.run_all(rules, Trigger::Entry))
    }

    fn before_prompt(&mut self) -> Option<RoomId> {
        self.rule_lists().into_iter().find_map(|rules| {
            let action_move = self.run_all(rules, Trigger::Action);
            match (action_move, self.state.outcome) {
                (None, None) => self.run_all(rules, Trigger::EachTurn),
                _ => action_move,
            }
        })
    }

    /// Runs automatic rules, until one moves the player.
    fn run_all(&mut self, rules: &'a [Rule], trigger: Trigger) -> Option<RoomId> {
        for rule in rules.iter().filter(|rule| rule.trigger == trigger) {
            if self.may_fire(rule, Typed::default())
                && let Some(room) = self.fire(rule, Typed::default())
                && self.state.outcome.is_none()
                && self.automatic_moves < MAX_CHAINED_MOVES
            {
                self.automatic_moves += 1;
                return Some(room);
            }
        }
        None
    }

    fn rule_lists(&self) -> [&'a [Rule]; 2] {
        [
            &self.game.rooms[&self.state.room].rules,
            &self.game.everywhere,
        ]
    }

    fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.rule_lists().into_iter().flatten()
    }

    fn is_spent(&self, rule: &Rule) -> bool {
        rule.once.is_some_and(|index| self.state.spent[index])
    }

    fn may_fire(&mut self, rule: &Rule, typed: Typed) -> bool {
        !self.is_spent(rule)
            && (rule.condition.as_ref()).is_none_or(|condition| self.value(condition, typed) != 0)
    }

    /// Returns the room that the rule moves the player to.
    fn fire(&mut self, rule: &'a Rule, typed: Typed) -> Option<RoomId> {
        self.fired.push(rule);
        if let Some(index) = rule.once {
            self.state.spent[index] = true;
        }
        let mut destination = None;
        for effect in &rule.effects {
            match *effect {
                Effect::SetExit(way, room) => self.room_mut().exits[way as usize] = room,
                Effect::Appear(object) => self.appear(object),
                Effect::Vanish(target) => {
                    self.change(target, typed, |thing| thing.place = Place::Nowhere);
                }
                Effect::Replace(target, object) => self.change(target, typed, |thing| {
                    (thing.object, thing.statuses) = (object, Statuses::default());
                }),
                Effect::SetStatus(target, status) => {
                    self.change(target, typed, |thing| {
                        thing.statuses = thing.statuses.with(status)
                    });
                }
                Effect::Move(room) => destination = Some(room),
                Effect::Assign(variable, ref expression) => {
                    let value = self.value(expression, typed);
                    match variable {
                        Variable::Room => self.room_mut().variable = value as u8,
                        Variable::Global => self.state.global = value as u8,
                        Variable::Named(index) => self.state.variables[index] = value,
                    }
                }
                Effect::SetView(view) => self.room_mut().view = Some(view),
                Effect::PlayTune(tune) => self.state.tune = tune,
                Effect::ShowSprite(sprite) => _ = self.state.sprites.insert(sprite),
                Effect::Print(_) | Effect::PlaySound(_) => {}
            }
        }
        destination
    }

    fn appear(&mut self, object: ObjectId) {
        let things = &self.game.things;
        let find = |home| {
            things
                .iter()
                .position(|thing| (thing.home, thing.object) == (home, object))
        };
        if let Some(index) = find(Some(self.state.room)).or_else(|| find(None))
            && self.state.things[index].place == Place::Nowhere
        {
            self.state.things[index] = ThingState {
                object,
                place: self.here(),
                statuses: things[index].statuses,
            };
        }
    }

    fn change(&mut self, target: Target, typed: Typed, change: impl FnOnce(&mut ThingState)) {
        if let Some(index) = self.meant(target, typed) {
            change(&mut self.state.things[index]);
        }
    }

    fn meant(&self, target: Target, typed: Typed) -> Option<usize> {
        let things = &self.state.things;
        let is_at_hand =
            |&index: &usize| [Place::Carried, self.here()].contains(&things[index].place);
        match target {
            Target::First => typed.first.filter(is_at_hand),
            Target::Object(object) => (typed.first.into_iter().chain(typed.second))
                .filter(is_at_hand)
                .find(|&index| things[index].object == object)
                .or_else(|| self.at_hand(object)),
        }
    }

    fn at_hand(&self, object: ObjectId) -> Option<usize> {
        let carried = self.things_at(Place::Carried, object);
        carried.chain(self.things_at(self.here(), object)).next()
    }

    fn things_at(&self, place: Place, object: ObjectId) -> impl Iterator<Item = usize> {
        let things = self.state.things.iter().enumerate();
        things.filter_map(move |(index, thing)| {
            ((thing.place, thing.object) == (place, object)).then_some(index)
        })
    }

    fn here(&self) -> Place {
        Place::Room(self.state.room)
    }

    fn room_mut(&mut self) -> &mut RoomState {
        let room = self.state.rooms.get_mut(&self.state.room);
        room.expect("the player is in one of the game's rooms")
    }

    fn value(&mut self, expression: &Expr, typed: Typed) -> i16 {
        match *expression {
            Expr::Number(number) => number,
            Expr::Variable(Variable::Room) => self.room_mut().variable.into(),
            Expr::Variable(Variable::Global) => self.state.global.into(),
            Expr::Variable(Variable::Named(index)) => self.state.variables[index],
            Expr::Here => self.state.room.into(),
            Expr::Carried(object) => self
                .things_at(Place::Carried, object)
                .next()
                .is_some()
                .into(),
            Expr::InRoom(object) => self.things_at(self.here(), object).next().is_some().into(),
            Expr::HasStatus(target, status) => (self.meant(target, typed))
                .is_some_and(|index| self.state.things[index].statuses.has(status))
                .into(),
            Expr::Not(ref inner) => (self.value(inner, typed) == 0).into(),
            Expr::Binary(operator, ref left, ref right) => {
                let (left, right) = (self.value(left, typed), self.value(right, typed));
                operate(operator, left, right, |count| self.draw(count))
            }
        }
    }

    fn draw(&mut self, count: u32) -> u32 {
        match &mut self.draws {
            Some(draws) => draws.draw(count),
            None => self.state.random.draw(count),
        }
    }
}

fn alone(verb: Verb) -> Order {
    Order {
        verb,
        first: None,
        second: None,
    }
}

fn operate(operator: Operator, left: i16, right: i16, draw: impl FnOnce(u32) -> u32) -> i16 {
    match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide | Operator::Remainder if right == 0 => 0,
        Operator::Divide => left.wrapping_div(right),
        Operator::Remainder => left.wrapping_rem(right),
        Operator::BitAnd => left & right,
        Operator::BitOr => left | right,
        Operator::Equal => (left == right).into(),
        Operator::NotEqual => (left != right).into(),
        Operator::Less => (left < right).into(),
        Operator::LessOrEqual => (left <= right).into(),
        Operator::Greater => (left > right).into(),
        Operator::GreaterOrEqual => (left >= right).into(),
        Operator::And => (left != 0 && right != 0).into(),
        Operator::Or => (left != 0 || right != 0).into(),
        Operator::Random => {
            let drawn = draw(u32::from(left.abs_diff(right)) + 1);
            left.min(right).wrapping_add_unsigned(drawn as u16)
        }
    }
}
