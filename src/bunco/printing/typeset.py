"""Turns a template and its data into a PDF. Users' text is only ever data, so it cannot become markup."""

import json
import logging
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from bunco.edition import edition
from bunco.edition.interface import Failed, Job, Unavailable
from bunco.game.state.night import Details
from bunco.printing.pictures import printable_pictures
from bunco.themes import theme_named

PageSize = Literal["letter", "a4"]

SYSTEM_FONTS = True  # off, every computer prints alike, but only the scripts of typst's own fonts
PATIENCE = 300  # seconds; enough for the largest night on an old laptop
_OR_INSTALL = "" if edition.is_in_a_browser else ", or install a font for them"

_TEMPLATES = Path(__file__).parent / "templates"
_PAPERS: dict[PageSize, str] = {"letter": "us-letter", "a4": "a4"}
_BAD_LOGO = "The logo couldn't be opened, so it was left out. Save it as a JPEG or PNG, then choose it again."

log = logging.getLogger(__name__)


class Pdf(NamedTuple):
    data: bytes
    warnings: tuple[str, ...]


class PrintError(Exception):
    """Nothing could be printed. The message is for the host."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


def one_line(text: str) -> str:
    """Without line breaks and control characters, which have no place in a name and print as boxes."""
    letters = (" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    return unicodedata.normalize("NFC", " ".join("".join(letters).split()))


def typeset(
    template: str,
    data: Mapping[str, object],
    details: Details,
    paper: PageSize,
    typed: Iterable[str],
    pictures: Mapping[str, bytes] | None = None,
) -> Pdf:
    """`typed` is what people typed, the title aside, that the pages show: it is checked against the fonts."""
    title = one_line(details.title)
    logo = printable_pictures({"logo": details.logo}).get("logo")
    theme = theme_named(details.colour)
    job = {
        "template": template,
        "system_fonts": SYSTEM_FONTS,
        "doubtful": [text for text in dict.fromkeys(map(one_line, (title, *typed))) if not text.isascii()],
        "data": {**data, "title": title, "color": theme.accent, "trim": theme.trim, "paper": _PAPERS[paper]},
    }
    try:
        with TemporaryDirectory(prefix="bunco-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            # Typst reads nothing outside one folder, so the templates and fonts join the data there.
            for source in _TEMPLATES.iterdir():
                copyfile(source, folder / source.name)
            (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
            for file, picture in {**(pictures or {}), "logo": logo, "border.svg": theme.border}.items():
                if picture:
                    (folder / file).write_bytes(picture)
            _run_press(folder)
            pdf = (folder / f"{template}.pdf").read_bytes()
            report = json.loads((folder / "report.json").read_bytes())
    except OSError as error:
        raise PrintError(f"The PDF couldn't be made: {error.strerror or error}.") from error
    warnings = [_no_font_for(report["unprintable"])] if report["unprintable"] else []
    if details.logo and not report["logo"]:
        warnings.append(_BAD_LOGO)
    return Pdf(data=pdf, warnings=tuple(warnings))


def _run_press(folder: Path) -> None:
    try:
        edition.run_apart(Job(Path(__file__).with_name("press.py"), library="typst", seconds=PATIENCE, folder=folder))
    except Unavailable as error:
        # A browser can make PDFs once it has downloaded the typesetter, and its message says so.
        raise PrintError(str(error) if edition.is_in_a_browser else f"This device can't make PDFs. {error}") from None
    except TimeoutError:
        raise PrintError("Making the PDF took too long. Try again with one printout at a time.") from None
    except Failed as error:
        log.error("Typesetting failed: %s", error)
        raise PrintError(
            "The PDF couldn't be made. Try again without the logo, or make one printout at a time."
        ) from None


def _no_font_for(texts: list[str]) -> str:
    listed = ", ".join(f"“{text}”" for text in texts)
    return (
        f"This computer has no font for some letters in {listed}, so they print as boxes. "
        f"Write them in by hand, or spell them another way{_OR_INSTALL}."
    )
