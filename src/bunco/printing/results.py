"""A night's results, as spreadsheets and as a winners' page to post."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from bunco.game.rounds.known import Known
from bunco.game.state.credits import Credits
from bunco.game.state.night import Night
from bunco.game.state.sheets import Record
from bunco.printing.spreadsheet import Cell, csv_file, workbook
from bunco.printing.typeset import PageSize, Pdf, one_line, typeset
from bunco.running.money.drawing import raffle_lines
from bunco.running.money.statement import statement
from bunco.running.names.shown import Names
from bunco.running.prizes.awards import PrizeLine, prize_lines
from bunco.running.prizes.standings import standings
from bunco.running.setup.when import day_of
from bunco.words.counts import counted, listed, marks
from bunco.words.days import MONTHS
from bunco.words.money import dollars

_CARDS = 8
_LEADING_PLACES = 3
_NAMES_A_PLACE = 4


def results_xlsx(night: Night) -> bytes:
    names = Names(night.players)
    sheets = {"Standings": _standings, "Prizes": _prizes, "Round by round": _rounds}
    return workbook({title: list(rows(night, names)) for title, rows in sheets.items()})


def results_csv(night: Night) -> bytes:
    """The standings, with each player's prize. A total or a place that is not known is left blank."""
    return csv_file(list(_standings(night, Names(night.players))))


def winners_notice(night: Night, paper: PageSize = "letter") -> Pdf:
    """The winners' page, with thanks to donors. A prize still to be given has a line to write its winner on.

    Raises PrintError.
    """
    names = Names(night.players)
    lines, raffles = prize_lines(night), [won for line in raffle_lines(night, names) for won in line.winners]
    has_winners = any(line.winners for line in lines)
    leaders = [] if has_winners else list(_leaders(night, names))
    givers = (
        *(line.donor for line in lines),
        *(r.donor for r in night.raffles),
        *(s.name for s in night.details.sponsors.values()),
    )
    donors = [one_line(donor) for donor in dict.fromkeys(givers) if donor]
    raised = statement(night).raised if night.details.goal or donors else 0
    cards = [_card(line, names) for line in lines]
    more = [(card["prize"], card["winner"]) for card in cards[_CARDS:]]
    more += [(one_line(line.raffle.name), one_line(line.winner)) for line in raffles]
    data = {
        "date": date_line(night),
        "heading": "Our winners" if has_winners else "What a night!" if night.phase == "finished" else "Who will win?",
        "prizes": cards[:_CARDS],
        "more": more,
        "leaders": leaders,
        "leaders_heading": "Most wins" if night.played_out else "Most wins so far",
        "raised": f"Together we raised {dollars(raised)}" if raised > 0 else None,
        "donors": f"With thanks to {listed(donors)}" if donors else None,
        "footer": _farewell(night),
    }
    typed = [str(card[part]) for card in cards for part in ("prize", "winner", "note")]
    typed += [*donors, *(place["who"] for place in leaders), *(str(text) for pair in more for text in pair)]
    return typeset("notice", data, night.details, paper, typed)


def date_line(night: Night) -> str:
    """Blank if the record does not say."""
    day = day_of(night)
    return f"{MONTHS[day.month - 1]} {day.day}, {day.year}" if day else ""


def _card(line: PrizeLine, names: Names) -> dict[str, object]:
    notes = ("No winner" if line.given and not line.winners else line.won_with, line.in_full)
    return {
        "prize": one_line(line.prize.label),
        "open": not line.given,
        "winner": one_line(names.few(line.winners, 6)) if line.winners else "",
        "note": one_line(" · ".join(note for note in notes if note)),
    }


def _farewell(night: Night) -> str:
    played = counted(len(night.past.rounds), "round")
    if night.played_out:
        return f"{played} of Bunco. Thank you for playing!"
    return f"{played} played so far. Good luck!" if night.past.rounds else "Good luck, everyone!"


def _leaders(night: Night, names: Names) -> Iterator[dict[str, str]]:
    rows = standings(night) if Known(night).column("wins") else []
    top = [row for row in rows if row.place and row.place <= _LEADING_PLACES and row.sheet["wins"]]
    for wins, tied in groupby(top, key=lambda row: row.sheet["wins"] or 0):
        who = names.few([row.player for row in tied], _NAMES_A_PLACE)
        yield {"wins": marks(night.terms, wins, "wins"), "who": one_line(who)}


def _standings(night: Night, names: Names) -> Iterator[list[Cell]]:
    prizes: dict[str, list[str]] = {}
    for line in prize_lines(night):
        for winner in line.winners:
            prizes.setdefault(winner, []).append(line.prize.label)
    yield ["Place", "Name", *map(night.terms.heading, night.columns), "Prize"]
    for place, player, sheet in standings(night):
        yield [place, names[player], *sheet.values(), ", ".join(prizes.get(player, ())) or None]


def _prizes(night: Night, names: Names) -> Iterator[list[Cell]]:
    yield ["Prize", "Winner", "How", "Gift"]
    for line in prize_lines(night):
        how = line.won_with if line.winners else "No winner" if line.given else "Still to be won"
        yield [line.prize.label, names.listed(line.winners) if line.winners else None, how, line.in_full or None]
    for each in raffle_lines(night, names):
        for won in each.winners:
            yield [won.title, won.winner, "Raffle", won.about or None]
        if each.to_draw:
            yield [each.raffle.name, None, "Still to be drawn", each.about or None]


def _rounds(night: Night, names: Names) -> Iterator[list[Cell]]:
    t = night.terms
    yield [
        t.game.cap,
        "Round",
        "Number to roll",
        "Table",
        "Winners",
        "Losers",
        t.heading("buncos"),
        t.heading("minis"),
        "Note",
    ]
    for index, ended in enumerate(night.past.rounds):
        when = (*night.rules.game_and_round(index), night.rules.target(index))
        if not ended.tables:
            yield [*when, None, None, None, _rollers(ended.called, names) or None, None, "Played on paper"]
        for number, record in enumerate(ended.tables, 1):
            table = t.short(number) if number <= len(t.tables) else number
            yield [*when, table, *_table(record, names)]


def _table(record: Record, names: Names) -> list[Cell]:
    one, other = map(names.pair, record.pairs)
    rolled = _rollers(record.buncos, names), _rollers(record.minis, names)
    if record.winners is None:
        return [None, None, *rolled, f"No result was entered: {one} against {other}"]
    return [one, other, *rolled, None]


def _rollers(credits: Credits, names: Names) -> str:
    times = Counter(credit.player for credit in credits)
    return ", ".join(names[player] + (f" ×{count}" if count > 1 else "") for player, count in times.items())
