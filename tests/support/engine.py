"""A night played on the engine alone, and a random one that does all that a real room might."""

import contextlib
import json

import bunco
from bunco.game.seating import proposals

MOVEMENTS = ("climb", "ladder", "circle", "losers_move")


class Game:
    def __init__(self, players=8, start=True, **rules):
        self.lines = [{"format": "bunco-night", "version": 1, "rules": rules}]
        self.night = bunco.replay(self.file())
        ids = [f"p{number}" for number in range(1, players + 1)]
        for id in ids:
            self.do("add_player", player=id, name=id.upper())
        self.do("seat", tables=[[*ids[n : n + 4], None, None, None][:4] for n in range(0, players, 4)])
        if start:
            self.do("start_round")

    def do(self, do, **fields):
        command = {"do": do, **fields}
        self.night = bunco.apply(self.night, command)
        self.lines.append(command)

    def refusal(self, do, **fields):
        """The code that this command would be refused with, if any."""
        try:
            bunco.apply(self.night, {"do": do, **fields})
        except bunco.Refused as refusal:
            return refusal.code
        return None

    def file(self):
        return "\n".join(map(json.dumps, self.lines)).encode()

    @property
    def summary(self):
        return bunco.summarise(self.night)

    def table(self, number=1):
        return self.summary["tables"][number - 1]

    @property
    def awarded(self):
        return {given["prize"]: given["winner"] for given in self.summary["prizes"]}

    def sheet(self, player):
        return tuple(self.summary["players"][player][column] for column in ("wins", "losses", "buncos", "minis"))

    def roll(self, outcomes, table=1):
        for outcome in outcomes.split():
            self.do("roll", table=table, seat=self.table(table)["next_seat"] or 1, outcome=outcome)

    def finish(self, choose=lambda seats: seats[::2]):
        """Ends the round, with team A winning unless told otherwise."""
        for table in self.summary["tables"]:
            if table["call"] != "done":
                self.do("result", table=table["table"], winners=choose(table["seats"]), **no_rolls(table))
        self.do("end_round")

    def next_round(self):
        self.do("seat", tables=proposals.propose(self.night))
        self.do("start_round")


def no_rolls(table):
    """For a table that has tapped nothing, so that it does not count as one on paper."""
    return {} if any(table["points"].values()) else {"buncos": [], "minis": [], "wipeouts": []}


def an_entry(game, chance):
    table = chance.choice(game.summary["tables"])
    place = {"table": table["table"]}
    dice = [chance.choice((game.night.target, chance.randint(1, 6), 1)) for _ in range(3)]
    return chance.choices(
        [
            {"do": "roll", **place, "seat": table["next_seat"] or chance.randint(1, 4), "dice": dice},
            {"do": "tally", **place, "team": chance.choice("AB"), "points": chance.randint(1, 9)},
            {"do": "tally", **place, "seat": chance.randint(1, 4), "outcome": chance.choice(("bunco", "mini"))},
            {"do": "result", **place, "winners": chance.sample(table["seats"], 2), "buncos": table["seats"][:1]},
        ],
        weights=(30, 1, 1, 1),
    )[0]


def random_rules(chance):
    return {
        "games": chance.randint(1, 2),
        "targets": chance.sample(range(1, 7), chance.randint(1, 3)),
        "movement": chance.choice(MOVEMENTS),
        "wipeout": chance.random() < 0.5,
        "mini_ends_turn": chance.random() < 0.5,
        "ghost_bunco": chance.choice(("partner", "nobody")),
    }


def random_night(chance, players):
    game = Game(players, **random_rules(chance))
    while True:
        for _ in range(chance.randint(0, 30)):
            with contextlib.suppress(bunco.Refused):
                slip = chance.choice(({"do": "undo", "table": 1}, {"do": "bell"}))
                game.do(**(slip if chance.random() < 0.1 else an_entry(game, chance)))
        game.finish(lambda seats: chance.sample(seats, 2))
        if game.night.played_out:
            break
        game.next_round()
    while contest := game.summary["next_prize"]:
        if contest["to_roll"]:
            game.do("roll_off", prize=contest["prize"], player=contest["to_roll"][0], total=chance.randint(9, 11))
        else:
            game.do("award", prize=contest["prize"], player=contest["winner"])
    return game
