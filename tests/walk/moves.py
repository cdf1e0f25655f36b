"""All that a table can do, each with the case in which it makes sense."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from aims import services as aims
from aims.models import Aim, CampaignPlan, Counter
from aims.queries import consorts
from charts.models import Lane
from common.refusals import Refusal
from hazards.engine import commands as do
from hazards.engine.cargo import Lot
from hazards.engine.crew import Person
from hazards.engine.dice import Dice
from hazards.engine.packs import built_in
from hazards.engine.pursuit import GAMBITS
from hazards.engine.route import Leg
from hazards.engine.rules import endings
from others.models import Vessel
from others.services import meet_ship
from people.services import name_a_hand
from ports import services as ports
from ports.talk import suggested_talk
from ports.work import suggested_work
from tests.company import fleet
from tests.others.sea import put
from tests.voyages.sailing import hazard, resolve
from voyages import stored
from voyages.company import at_hand, rescuers
from voyages.log.players import PlayersLogbook
from voyages.models.table import Question
from voyages.queries import can_redo, situation
from voyages.services import answers, steps, table
from voyages.services.anchoring import lie_at_anchor
from voyages.services.crossing import take_off_survivors
from voyages.services.cruising import cruise
from voyages.services.departure import set_out
from voyages.services.gambits import try_gambit
from voyages.services.sailing_on import sail_on
from voyages.services.steering import steer

IN_PORT = "port_day refit trade take_work hear buy_component sell_prize end_in_port"
BESS = Person("bess", "Bess")
TOW = do.Incident(title="Taken in tow", miles=300, gold=200)
RUM = {"goods": "Rum", "tons": 2, "price": 20}


class Turn:
    """One ship's bridge, as it stands."""

    def __init__(self, voyage, luck, ships_in_play):
        self.voyage, self.luck, self.ships_in_play = voyage, luck, ships_in_play
        now = situation(voyage)
        self.state, self.pending, self.is_free = now.state, now.pending, now.is_free
        self.campaign = voyage.ship.campaign
        # What most services begin with.
        self.own = {"voyage": voyage, "revision": voyage.revision}

    def one_of(self, things):
        if not (things := list(things or ())):
            raise Refusal("There is none to choose.")
        return self.luck.choice(things)

    def toss(self):
        return self.luck.random() < 0.5

    def person(self):
        return self.one_of(it for it in self.state.crew.officers if not it.is_gone)

    def officer(self, key=None):
        return self.one_of(self.voyage.ship.officers.filter(key=key or self.person().id))

    def row(self, model):
        return self.one_of(model.objects.filter(campaign=self.campaign))

    def port(self):
        return self.one_of(self.campaign.places.filter(kind="port").order_by("pk"))

    def leg(self, to=None):
        port = to or self.port()
        return Leg(port.name, *self.voyage.frame().miles(*port.spot), port=True)

    def legs(self):
        ports = self.luck.sample(list(self.campaign.places.filter(kind="port").order_by("pk")), 3)
        return [leg for leg in map(self.leg, ports) if (leg.x, leg.y) != self.voyage.spot]

    def vessel(self):
        return self.one_of(Vessel.objects.all())

    def question(self):
        return self.one_of(filter(None, [PlayersLogbook(self.voyage).question]))


@dataclass(frozen=True)
class Move:
    when: Callable[[Turn], object]
    make: Callable[[Turn], object]
    # How much oftener than others it should come.
    weight: int = 1
    # Orders that it makes possible. It comes oftener still until they have been taken.
    leads_to: str = ""


def order(when, make, *more, **named):
    """`make` is the command, or gives it."""

    def give(turn):
        steps.take_step(**turn.own, command=make(turn) if callable(make) else make)

    return Move(when, give, *more, **named)


def in_play(turn):
    return not turn.state.ended or turn.state.status == "arrived"


def free(turn):
    return in_play(turn) and turn.is_free and not turn.state.chase


def under_way(turn):
    return free(turn) and not turn.state.ended


def afloat(turn):
    return under_way(turn) and not turn.state.in_port


def ashore(turn):
    return free(turn) and turn.state.in_port


def has_put_in(turn):
    return free(turn) and endings.can_end_in_port(turn.state)


def in_a_chase(turn):
    return turn.is_free and turn.state.chase


def hove_to_for_a_sail(turn):
    return free(turn) and turn.state.stopped_for


def at_a_call(turn):
    return turn.pending


def awaiting(status):
    return lambda turn: not turn.pending and turn.state.status == status and in_play(turn)


def incident(**figures):
    return do.Incident(title="Mischance", **figures)


def settle_the_call(turn):
    response = turn.one_of(["stand_on", "hail", "chase", "flee"])
    resolve(turn.voyage, response=response, recognised=turn.toss(), put_in=turn.toss())


def roll_on_a_phone(turn):
    row = turn.one_of(it for it in turn.pending.call.rows if it.officer and it.total is None)
    officer, ticket = turn.officer(row.officer), turn.pending.ticket
    answers.answer_roll(voyage=turn.voyage, officer=officer, ticket=ticket, key=row.key, typed=None)


def offer_to_stand_in(turn):
    row = turn.one_of(it for it in turn.pending.call.rows if it.vacant)
    seat = {"voyage": turn.voyage, "officer": turn.officer(), "ticket": turn.pending.ticket}
    answers.stand_in(**seat, key=row.key, steps_forward=True)


def change_sailing(turn):
    other = "pace" if turn.state.options.sailing == "wind" else "wind"
    return do.SetOptions(options=replace(turn.state.options, sailing=other))


def swamp(turn):
    """Only the wind rules count seaworthiness."""
    if turn.state.options.sailing != "wind":
        return change_sailing(turn)
    return incident(seaworthiness=-100)


def meet(turn):
    meet_ship(**turn.own, key=turn.vessel().key)


def give_chase(turn):
    return do.GiveChase(aim=turn.one_of(["catch", "flee"]))


def fight(turn):
    fate = turn.one_of(["", "let_go", "escaped", "sunk", "struck"])
    return incident(
        fight=True,
        blows=[do.Blow("hull", Dice(2, 10))],
        casualties=[do.Fate(turn.person().id, "hurt", turn.state.day + 3)],
        loot=[do.Buy(goods="Rum", tons=1, secret=turn.toss())],
        gold=30,
        theirs=do.TheirHalf(damage={"sails": 5}, hands_lost=1, fate=fate),
    )


def take_a_prize(turn):
    fleet.capture(turn.voyage, f"Prize {turn.voyage.revision}", lots=[Lot("Rum", 3)], hands=2)


def regroup(turn):
    other = turn.one_of(at_hand(turn.voyage))
    fleet.group(turn.voyage, *turn.luck.sample([turn.voyage, other], 2))


def set_out_again(turn):
    state, old = turn.state, turn.voyage
    start = replace(old.frame(), **dict(zip("xy", old.frame().pixels(*old.spot), strict=True)))
    legs = [replace(it, x=it.x - old.spot[0], y=it.y - old.spot[1]) for it in turn.legs()]
    seed, origin = str(turn.luck.random()), state.route.last_place
    more = {"options": state.options, "pause": old.pause, "loaded": fleet.LOADED}
    set_out(ship=old.ship, origin=origin, legs=legs, start=start, seed=seed, **more)


def pick_up_survivors(turn):
    rescuer = turn.one_of(rescuers(turn.voyage))
    take_off_survivors(**turn.own, rescuer=rescuer, hands=1, people=[turn.person()])


def terms(turn):
    vessel = turn.vessel()
    asked = [{"place": turn.port()}, {"goods": "Rum", "tons": 1}, {"quarry": (vessel.key, "Her")}]
    days = turn.one_of([{}, {"last_day": turn.voyage.clock_day + 2}, {"days_allowed": 1}])
    return aims.Terms(title="A job", secret=turn.toss(), reward=40, **turn.one_of(asked), **days)


def make_a_plan(turn):
    counter, vessel = turn.row(Counter), turn.vessel()
    when = [
        {"day": turn.voyage.clock_day + 1},
        {"place": turn.port()},
        {"counter": counter, "value": 2},
        {"aim": turn.row(Aim), "outcome": turn.one_of(["done", "failed"])},
    ]
    encounter = turn.one_of(built_in("standard").encounters.rows).name
    then = [
        {"moves": counter, "by": turn.one_of([-1, 2])},
        {"opens": aims.reserve_aim(voyage=turn.voyage, terms=terms(turn))},
        {"ship_key": vessel.key, "ship_name": vessel.name, "ship_orders": "hunt"},
        {"command": stored.COMMAND.dump(do.Day(encounter=encounter))},
    ]
    plan = CampaignPlan(note="Now", **turn.one_of(when), **turn.one_of(then))
    aims.make_plan(voyage=turn.voyage, plan=plan)


def put_a_ship_near(turn):
    (x, y), task = turn.voyage.spot, turn.one_of(["lie", "hunt", "patrol"])
    name, to = f"Sail {Vessel.objects.count()}", (x - 40, y) if task == "patrol" else None
    put(turn.voyage, (x + 40, y), task, to, name, cargo=[Lot("Rum", 4)], purse=90)


def has_company(turn):
    return free(turn) and turn.state.company


def has_room_for_a_prize(turn):
    return under_way(turn) and turn.ships_in_play < (3 if turn.state.company else 5)


def can_be_spared(turn):
    """The walk needs one ship to go on with."""
    return turn.state.is_consort


def sell_a_component(turn):
    return do.SellComponent(component=turn.state.ship.components[-1].id, price=10)


def sell_a_prize(turn):
    prize = turn.one_of(consorts(turn.voyage))
    ports.sell_prize(**turn.own, prize=prize, price=300)


# These may also join a day that has paused.
CHANGES = {
    "appoint": order(free, lambda it: do.Appoint(post="cook", officer=it.one_of([None, BESS]))),
    "amend": order(free, lambda it: do.AmendOfficer(officer=replace(it.person(), bonus=1))),
    "set state": order(free, lambda it: do.SetState(person=it.person().id, state="hurt")),
    "name a hand": Move(free, lambda it: name_a_hand(**it.own, name="Tom", title="", note="")),
    "lose hands": order(free, incident(hands=-1, damage=Dice(0, 0, 30)), leads_to="name_the_lost"),
    "name the lost": order(
        lambda it: free(it) and it.state.nameless_lost,
        lambda it: do.NameTheLost(people=[it.person().id]),
    ),
}
MOVES = {
    "day": order(under_way, do.Day(), 12, "end_mutiny"),
    "tow": order(lambda it: afloat(it) and it.state.route.has_destination, TOW, 1, IN_PORT),
    "reef": order(under_way, do.Day(reef=True)),
    "press on": order(under_way, do.Day(effort="press")),
    "hazard": order(under_way, lambda it: hazard(it.one_of(["storm", "fire", "conflict"]), 12)),
    "sail on": Move(under_way, lambda it: sail_on(**it.own, days=3), 2),
    "anchor": Move(afloat, lambda it: lie_at_anchor(**it.own, days=2, work="repair")),
    "steer": Move(afloat, lambda it: steer(**it.own, order=do.Steer(heading=90))),
    "reroute": Move(under_way, lambda it: steer(**it.own, order=do.Reroute(legs=it.legs())), 6),
    "cruise": Move(
        under_way,
        lambda it: cruise(**it.own, lane=Lane.objects.get(), backwards=it.toss(), lengths=1),
    ),
    "options": order(
        under_way,
        lambda it: do.SetOptions(
            options=replace(it.state.options, drift=not it.state.options.drift)
        ),
    ),
    "rules": Move(
        under_way,
        lambda it: steps.adopt_rules(**it.own, rules=it.one_of(["standard", "open-muster"])),
    ),
    # Calls
    "settle": Move(at_a_call, settle_the_call, 30),
    "roll": Move(at_a_call, roll_on_a_phone, 3),
    "stand in": Move(at_a_call, offer_to_stand_in),
    "back one roll": Move(at_a_call, lambda it: answers.step_back(**it.own)),
    "change in a call": Move(at_a_call, lambda it: it.one_of(CHANGES.values()).make(it), 3),
    **CHANGES,
    # Disasters, and their ends
    "enrage": order(afloat, incident(quality=-20), leads_to="end_mutiny"),
    "swamp": order(afloat, swamp, leads_to="end_swamping"),
    "wreck": order(afloat, incident(damage=Dice(0, 0, 900)), leads_to="end_wreck"),
    "mend": order(free, incident(repair=300, quality=6, seaworthiness=50, gold=99), 4),
    "quell": order(awaiting("mutiny"), do.EndMutiny(outcome="quelled"), 30),
    "bail": order(awaiting("swamped"), do.EndSwamping(outcome="bailed"), 30),
    "refloat": order(awaiting("wrecked"), do.EndWreck(outcome="afloat"), 30),
    "founder": order(
        lambda it: awaiting("wrecked")(it) and can_be_spared(it), do.EndWreck(outcome="lost")
    ),
    "survivors": Move(lambda it: it.state.fate == "wrecked", pick_up_survivors),
    "call off": order(under_way, do.CallOff()),
    "end here": order(
        lambda it: free(it) and endings.can_end_in_port(it.state), do.EndInPort(), 1, "end_in_port"
    ),
    "set out": Move(lambda it: it.state.ended and not it.state.fate, set_out_again, 20),
    # In port
    "stay": order(ashore, do.PortDay()),
    "refit": order(ashore, do.Refit(days=2, price=0), leads_to="refit"),
    "trade": order(ashore, do.Trade(hands=2, food=90, water=90, price=10)),
    "buy": order(free, do.Buy(**RUM)),
    "buy in secret": order(free, do.Buy(**RUM, secret=True)),
    "sell": order(free, do.Sell(**RUM)),
    "prices": order(ashore, do.SeePrices(prices={"Rum": 12})),
    "share out": order(
        free,
        do.ShareOut(
            amount=30,
        ),
    ),
    "buy a component": order(ashore, do.BuyComponent(name="Sweeps", price=10)),
    "sell a component": order(ashore, sell_a_component, 1, "sell_component"),
    "take work": Move(
        ashore, lambda it: ports.take_work(**it.own, work=it.one_of(suggested_work(it.voyage)))
    ),
    "hear talk": Move(
        ashore, lambda it: ports.keep_talk(**it.own, talk=it.one_of(suggested_talk(it.voyage)))
    ),
    "sell a prize": Move(lambda it: ashore(it) and has_company(it), sell_a_prize, 1, "sell_prize"),
    # Other ships
    "put a ship": Move(under_way, put_a_ship_near),
    "encounter": order(afloat, do.EncounterNow()),
    "meet": Move(
        afloat, lambda it: meet_ship(**it.own, key=it.vessel().key), 2, "chase speak fight"
    ),
    "chase": order(
        hove_to_for_a_sail,
        lambda it: do.GiveChase(aim=it.one_of(["catch", "flee"])),
        5,
        "chase_round end_chase",
    ),
    "round": order(in_a_chase, lambda it: do.ChaseRound(gambit=it.one_of([None, *GAMBITS])), 15),
    "gambit": Move(
        in_a_chase,
        lambda it: try_gambit(
            voyage=it.voyage, officer=it.officer(), round=it.state.chase.rounds + 1, gambit="ruse"
        ),
    ),
    "end the chase": order(
        in_a_chase, lambda it: do.EndChase(outcome=it.one_of(["alongside", "escaped"])), 10
    ),
    "speak": order(
        hove_to_for_a_sail,
        lambda it: do.Speak(word=it.one_of(["parley", "she_strikes", "recognised", "part"])),
    ),
    "fight": order(hove_to_for_a_sail, fight),
    # Company
    "prize": Move(has_room_for_a_prize, take_a_prize, 2, "sell_prize"),
    "regroup": Move(under_way, regroup),
    "pass across": Move(
        has_company, lambda it: fleet.send(it.voyage, it.one_of(at_hand(it.voyage)), gold=5)
    ),
    # What is at stake
    "aim": Move(free, lambda it: aims.open_aim(**it.own, terms=terms(it))),
    "settle an aim": Move(
        free,
        lambda it: aims.settle_aim(
            **it.own, aim=it.row(Aim), status=it.one_of(["done", "failed", "open"])
        ),
    ),
    "counter": Move(
        free, lambda it: aims.move_counter(**it.own, counter=it.row(Counter), by=it.one_of([-2, 1]))
    ),
    "plan": Move(free, make_a_plan, 2),
    # The table
    "ask": Move(in_play, lambda it: table.ask(**it.own, question=Question("Go?", ["Aye", "No"]))),
    "vote": Move(
        in_play,
        lambda it: table.vote(
            voyage=it.voyage, officer=it.officer(), ticket=it.question().ticket, option=0
        ),
    ),
    "decide": Move(
        free,
        lambda it: table.decide(
            voyage=it.voyage, ticket=it.question().ticket, option=1, is_told=True
        ),
    ),
    "point": Move(
        in_play, lambda it: table.point(voyage=it.voyage, officer=it.officer(), spot=(9, 9))
    ),
    "call for a skill": order(
        free,
        lambda it: do.CallForSkill(
            skill="nature", name="Nature", people=[it.person().id], dc=12, secret=it.toss()
        ),
    ),
    "undo": Move(lambda it: True, lambda it: fleet.undo(it.voyage, whole_batch=it.toss()), 5),
    "redo": Move(lambda it: can_redo(it.voyage), lambda it: fleet.redo(it.voyage), 30),
}
