"""Which columns have the players' names."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest

from bunco.guest_list.headings import BUYER, NAMING, Layout, heading_words, is_heading
from bunco.guest_list.model import Row
from bunco.guest_list.names import MAX_ENTRY, clean, could_be_name, has_words, shown, starts_with_given_name
from bunco.guest_list.questions import Asker, ListQuestion
from bunco.guest_list.words import SECTION, fold
from bunco.running.list_answers import digest

Source = tuple[int, ...]  # the columns that spell one name: (whole,) or (first, last)
_SAMPLE_ROWS = 60
_NOBODY = re.compile("n/a|info requested", re.IGNORECASE)


def sources(roles: Mapping[int, str]) -> list[Source]:
    wholes, firsts, lasts = ([index for index in sorted(roles) if roles[index] == role] for role in NAMING)
    pairs = (tuple(index for index in pair if index is not None) for pair in zip_longest(firsts, lasts))
    return sorted([*pairs, *((index,) for index in wholes)])


def spell(row: Row, source: Source) -> str:
    parts = [clean(row.cell(index)[: MAX_ENTRY + 1]) for index in source]
    parts = [part for part in parts if not _NOBODY.fullmatch(part) and (has_words(part) or len(source) == 1)]
    # People type their whole name into either box.
    if len(parts) == 2 and (parts[0].endswith(f" {parts[1]}") or parts[1].startswith(f"{parts[0]} ")):
        return max(parts, key=len)
    return " ".join(parts)


def on_most_rows(rows: Sequence[Row], among: Sequence[Source]) -> str:
    counts = Counter(name for row in rows for name in {spell(row, source) for source in among})
    usual = max(1 if among[1:] else 2, len(rows) / 2)
    return next((name for name, n in counts.most_common(3) if n > usual and could_be_name(name)), "")


def name_roles(layout: Layout, asker: Asker) -> dict[int, str]:
    """Asks, unless only one column, or one set such as "Player 1" and "Player 2", can be meant."""
    sample = layout._replace(body=layout.body[:_SAMPLE_ROWS])
    headed, unheaded = _by_heading(sample), _by_content(sample)
    groups = headed or unheaded or [[(index,)] for index in layout.keys]
    heading = layout.header.cell(groups[0][0][0])
    is_plain = is_heading(heading) or _standing(heading) != 2 or len(groups[0]) > 1
    repeats = len(groups[0]) == 1 and on_most_rows(layout.body, groups[0])
    rivals = [groups[0], *(g for g in groups[1:] if _standing(layout.header.cell(g[0][0])) or not _standing(heading))]
    others = (*groups, *unheaded) if repeats or not is_plain else (g for g in unheaded if _are_people(sample, g[0]))
    rivals += [group for group in others if group not in rivals]
    chosen = groups[0]
    if len(rivals) > 1 and not any(asker.answers.get(f"role {key}") in NAMING for key in layout.keys.values()):
        by_key = {digest(layout.keys[group[0][0]]): group for group in rivals[:12]}
        options = {key: _label(sample, group) for key, group in by_key.items()} | {"all": "All of these columns"}
        question = ListQuestion("Which column has the players' names?", key=f"column {digest(*sorted(by_key))}")
        answer = asker.ask(question._replace(options=options), guess=next(iter(by_key)))
        chosen = by_key.get(answer) or [source for group in by_key.values() for source in group]
    buyers = (g[0] for g in headed if g[0] not in chosen and not _standing(layout.header.cell(g[0][0])))
    roles = dict.fromkeys(next(buyers, ()), "buyer")
    for source in chosen:
        roles |= dict(zip(source, ("first", "last") if source[1:] else ("name",), strict=True))
    return roles


def _are_people(layout: Layout, source: Source) -> bool:
    """Whatever its heading: two words in every cell, and no two cells alike."""
    cells = layout.under(source[0])
    return len(set(cells)) == len(cells) and all(re.fullmatch(r"[^\d ]+ [^\d ]+", cell) for cell in cells)


def _label(layout: Layout, group: Sequence[Source]) -> str:
    names = dict.fromkeys(filter(None, (shown(spell(row, group[0]))[:40] for row in layout.body)))
    return f"{' and '.join(layout.heading(i) for source in group for i in source)}: {', '.join(list(names)[:3])}"


def _standing(heading: str) -> int:
    """How surely a name column holds those who will play: a buyer's is 0, and a buyer's guest's is 1."""
    words = heading_words(heading)
    if re.search(r"\b(?:attendee|player|participant|ticket ?holder|captain)", words):
        return 3
    return 0 if re.search(BUYER, words) else 1 if re.search(r"\b(?:guest|plus (?:one|1))", words) else 2


def _by_heading(layout: Layout) -> list[list[Source]]:
    """The likeliest first."""
    found: list[Source] = []
    for standing in (3, 2, 1, 0):
        roles = {i: layout.topics[i] for i in layout.having(*NAMING) if _standing(layout.header.cell(i)) == standing}
        if len(roles) == 2 and len(half := set(roles.values()) - {"name"}) == 1 == len(set(roles.values())) - 1:
            # "Name" beside "Surname" is the first name, and beside "Vorname" the last.
            roles |= {i: "last" if "first" in half else "first" for i in roles if roles[i] == "name"}
        found += sources(roles)
    groups: dict[str, list[Source]] = {}
    seen = {("",) * len(layout.body)}
    for source in found:
        names = tuple(fold(spell(row, source)) for row in layout.body)
        words = heading_words(layout.header.cell(source[0]))
        stem = re.sub(r" ?\d+| name$", "", {"captain": "player", "to": "from"}.get(words, words))
        best = next(iter(groups), "")
        # "Your guest's name" adds to "Your name", unless it sometimes says the same.
        is_a_companion = best and _standing(words) == 1 and _standing(best) == 2
        if is_a_companion and not any(a and a == b for each in seen for a, b in zip(names, each, strict=True)):
            stem = best
        if names not in seen:
            groups.setdefault(stem, []).append(source)
        seen.add(names)
    return sorted(groups.values(), key=lambda group: len(group) == 1 and bool(on_most_rows(layout.body, group)))


def _by_content(layout: Layout) -> list[list[Source]]:
    def share(index: int, test: Callable[[str], bool]) -> float:
        cells = [cell for cell in layout.under(index) if not (cell.endswith(":") or SECTION.fullmatch(fold(cell)))]
        return sum(map(test, cells)) / max(1, len(cells))

    texts = [index for index in layout.keys if index not in layout.topics and share(index, could_be_name) >= 0.5]
    single = [index for index in texts if share(index, lambda cell: " " in cell) <= 0.5]
    # Repeats count once, so that an event's title or a town in every row does not pass for names.
    varied = [index for index in texts if len(set(layout.under(index))) * 3 > len(layout.body)] or texts
    found: list[Source] = [(i,) for i in sorted(varied, key=lambda i: share(i, starts_with_given_name) < 0.4)]
    found.sort(key=lambda source: bool(on_most_rows(layout.body, [source])))
    if len(found) > 1 and all(share(i, starts_with_given_name) >= 0.4 for (i,) in found) and len(single) != 2:
        return [sorted(found)]
    for first in (index for (index,) in found[:1] if index in single):
        for last in [index for index in (first + 1, first - 1) if index in single][:1]:
            found = [(first, last), *(source for source in found[1:] if source != (last,))]
    return [[source] for source in found]
