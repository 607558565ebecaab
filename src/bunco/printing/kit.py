"""The printed kit: what each of its pages says. How they look is in templates/."""

from collections.abc import Collection, Mapping

import segno

from bunco.game.limits import MAX_TABLES
from bunco.game.rules.house_rules import Movement
from bunco.game.rules.terms import Terms
from bunco.game.seating.signs import sign
from bunco.game.state.night import Night
from bunco.printing.contents import PARTS, USUAL_PARTS, Contents, Part, TallyOn
from bunco.printing.pictures import printable_pictures
from bunco.printing.typeset import PageSize, Pdf, PrintError, one_line, typeset
from bunco.running.money.prize_cash import share_of
from bunco.running.prizes.awards import PrizeLine, prize_lines
from bunco.running.prizes.sheets import sheet_columns
from bunco.words import rule_book
from bunco.words.counts import listed
from bunco.words.script import whole_script
from bunco.words.short_rules import short_rules

_FAR_END = MAX_TABLES + 1  # stands for the last table, whose number nobody knows until the night
_GRID_GAMES, _GRID_ROUNDS = 4, 8  # the most that a score sheet has room for in large print
_GIFTS_SHOWN = 12


def make_kit(
    night: Night,
    *,
    paper: PageSize = "letter",
    parts: Collection[Part] = USUAL_PARTS,
    tally_on: TallyOn = "tables",
    codes: Mapping[int, str] | None = None,
    table_links: Mapping[int, str] | None = None,
    join_link: str | None = None,
    tables: int | None = None,
    terms: Terms | None = None,
) -> Pdf:
    """One PDF, for printing on one side of the paper. Raises PrintError."""
    if not parts or not set(parts) <= set(PARTS):
        raise PrintError(f"Choose what to print from: {', '.join(PARTS)}.")
    if tables is not None and not 1 <= tables <= MAX_TABLES:
        raise PrintError(f"The number of tables must be from 1 to {MAX_TABLES:,}.")
    contents = Contents(night, tables, tally_on)
    pages = contents.pages()
    if not any(pages[part] for part in parts):
        raise PrintError(
            "There's no seating chart yet. Give the guests their seats for round 1 first."
            if "chart" in parts
            else "You chose to count points on the back of the score sheets, so print Score sheets instead."
        )
    parts = [part for part in PARTS if part in parts and pages[part]]
    rules, t, tables = night.rules, terms or night.terms, contents.tables
    gifts = [(line.prize.label, gift) for line in prize_lines(night) if (gift := _promised(night, line))]
    numbers = range(1, tables + 1) if "signs" in parts else ()
    theirs = [sponsor for sponsor in night.details.sponsors.values() if sponsor.table]
    sponsors = {n: listed((each.name or "" for each in theirs if each.table == n), none="") for n in numbers}
    pictures = printable_pictures({f"table{each.table}": each.picture for each in theirs if not each.slide and numbers})
    sections = rule_book.rule_book(rules, t)
    script = whole_script(night) if "script" in parts else []
    data = {
        "parts": parts,
        "games": rules.games,
        "targets": rules.targets,
        "join_qr": _qr(join_link),
        "signs": [
            _sign(rules.movement, t, n, tables)
            | {"code": (codes or {}).get(n), "qr": _qr((table_links or {}).get(n))}
            | {"sponsor": one_line(sponsors[n]), "picture": f"table{n}" if f"table{n}" in pictures else None}
            for n in numbers
        ],
        "change_partners": rule_book.change_partners(rules),
        "bell": rule_book.briefly(rules, "bell", rule_book.the_bell(rules, t)),
        "own_movement": rules.wording.get("movement"),
        "at_the_bell": rule_book.at_the_bell(rules),
        "sheets": contents.sheets(),
        "tally_on": tally_on,
        "round_by_round": rules.games <= _GRID_GAMES and len(rules.targets) <= _GRID_ROUNDS,
        "rolled": [t.heading(column) for column in sheet_columns(night) if column not in ("wins", "losses")],
        "game": t.game.cap,
        "bunco": t.bunco,
        "bell_word": t.bell,
        "speaker": t.speaker,
        "head_table": t.head_table.cap,
        "tally_rounds": contents.tally_rounds(),
        "tallies": contents.tallies(),
        "guests": len(contents.guests),
        "door": contents.door(),
        "chart": contents.chart(),
        "tags": contents.tags(),
        "example": rules.targets[-1],
        "scoring": [row._asdict() for row in rule_book.scoring(rules, t, rules.targets[-1])],
        "short_rules": [topic._asdict() for topic in short_rules(rules, t)],
        "rule_book": [(heading, [rule._asdict() for rule in found]) for heading, found in sections],
        "script": script,
        "gifts": [{"prize": prize, "gift": one_line(gift)} for prize, gift in gifts[:_GIFTS_SHOWN]],
    }
    typed = [
        *(guest["name"] for guest in contents.guests if {"sheets", "door", "chart", "tags"} & set(parts)),
        *(guest["note"] for guest in contents.guests if "door" in parts),
        *(gift for _, gift in gifts if "rules" in parts),
        *(sponsor.name or "" for sponsor in night.details.sponsors.values() if script),
        *rules.lines,
        *rules.wording.values(),
        t.bunco,
        t.bell,
        *rules.words.tables,
        *sponsors.values(),
        *(prize.label for prize in night.prizes),
    ]
    return typeset("kit", data, night.details, paper, typed, pictures)


def _promised(night: Night, line: PrizeLine) -> str:
    """A share is printed as one, since the pot is not full until the night."""
    if not line.prize.share:
        return line.in_full
    return " and ".join(filter(None, (share_of(night, line.prize), line._replace(cents=0).in_full)))


def _sign(movement: Movement, t: Terms, table: int, tables: int) -> dict[str, object]:
    """Stays correct if fewer tables are used. With named tables, the sign also says which table is last."""
    last = tables if t.tables and tables > 1 else _FAR_END
    moves = []
    usually, if_last = sign(movement, table, last), sign(movement, table, table)
    for who, to, from_the_end in zip(("Winners", "Losers"), usually, if_last, strict=True):
        if to in (from_the_end, _FAR_END):
            unless = None
        elif table == 1 and to == last:
            unless = "If that table is empty, go to the last one in use."
        else:
            unless = f"If this is the last table, {_going(t, table, from_the_end)}."
        direction = "stay" if to == table else "up" if to < table else "down"
        moves.append({"who": who, "where": _going(t, table, to), "direction": direction, "unless": unless})
    return {"table": table, "name": t.short(table), "is_last": table == last, "moves": moves}


def _going(t: Terms, table: int, to: int) -> str:
    return "stay here" if to == table else "go to the last table" if to == _FAR_END else f"go to {t.the_table(to)}"


def _qr(link: str | None) -> str | None:
    return segno.make_qr(link, error="m").svg_inline(border=0, omitsize=True, svgclass=None) if link else None
