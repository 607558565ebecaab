"""What can be printed for this night, and how many pages it comes to."""

from collections.abc import Collection
from typing import NamedTuple

from bunco.printing.contents import USUAL_PARTS, Contents, Part, TallyOn, usual_tables
from bunco.running.situation import Situation
from bunco.words.counts import counted


class Printout(NamedTuple):
    value: Part
    label: str
    about: str
    pages: int  # a part with 0 pages is hidden, but stays in the form so that it keeps its check mark
    is_usual: bool


class Printouts(NamedTuple):
    parts: list[Printout]
    tally_on: TallyOn
    total: str
    labels: str | None  # how to print the name tags, if they are chosen
    offers_codes: bool
    tables: int


def printouts(
    now: Situation, chosen: Collection[Part] = USUAL_PARTS, tables: int | None = None, tally_on: TallyOn = "tables"
) -> Printouts:
    pages = Contents(now.night, tables, tally_on).pages()
    parts = [
        Printout(part, label=label, about=about, pages=pages[part], is_usual=part in USUAL_PARTS)
        for part, (label, about) in _offered(now, tally_on).items()
    ]
    total = sum(part.pages for part in parts if part.value in chosen)
    tags = "page is" if pages["tags"] == 1 else f"{pages['tags']:,} pages are"
    return Printouts(
        parts,
        tally_on=tally_on,
        total=f"{counted(total, 'page')} in all" if total else "Choose something to print",
        labels=f"The last {tags} name tags. Print those on labels at actual size (with A4 paper, use Avery L7165)."
        if "tags" in chosen
        else None,
        offers_codes=bool(now.allows.tables_with_codes(1)),
        tables=usual_tables(now),
    )


def _offered(now: Situation, tally_on: TallyOn) -> dict[Part, tuple[str, str]]:
    sheets = "Cut them apart, then fold." if tally_on == "sheets" else "Cut them apart."
    parts: dict[Part, tuple[str, str]] = {
        "signs": ("Table signs", "Fold each sign so it stands up."),
        "sheets": ("Score sheets", f"One for each guest's wins and losses. {sheets}"),
        "tallies": ("Table tally sheets", "One for each table, to count points during a round."),
    }
    if now.allows.has_a_door:
        parts["door"] = ("Door list", "For checking guests in.")
        parts["chart"] = ("Seating chart", "Shows everyone's first table. Post it by the door.")
    parts["rules"] = ("The rules on one page", "For guests, with pictures.")
    parts["fine-points"] = ("The fine points", "The full rules, for settling questions.")
    if not now.allows.players_run_it:
        parts["script"] = (f"The {now.terms.speaker}'s script", "What the emcee says, from start to finish.")
    parts["tags"] = ("Name tags", "Print these on Avery 5395 stick-on labels.")
    return parts
