"""Look inside a zipped workbook before calamine does.

Calamine lays out every cell between a sheet's corners, so a tiny file can ask for gigabytes.
"""

import io
import re
import zipfile
from collections.abc import Callable
from xml.parsers import expat

from bunco.game.limits import MB
from bunco.guest_list import files
from bunco.guest_list.model import MAX_CELLS, GuestListError, too_large

MAX_UNPACKED = 50 * MB
_MAX_TAGS = 3 * MAX_CELLS


def too_spread_out() -> GuestListError:
    return too_large(
        f"This spreadsheet has too many sheets, or more than {MAX_CELLS:,} cells. "
        "There may be something typed far below or beside the list."
    )


Marks = dict[tuple[str, int], set[int]]  # by sheet and row: the columns that are struck through, and HIDDEN
HIDDEN = -1


def check_archive(data: bytes) -> Marks:
    """Returns the hidden rows and struck-through cells, which calamine does not report."""
    marks: Marks = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_kind(archive)
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise too_large(f"This spreadsheet is too large to open (over {MAX_UNPACKED // MB} MB).")
            struck = _struck_styles(archive)
            for part in archive.infolist():
                # A part that is larger than it declares fails its checksum here.
                content = _unpack(archive, part.filename)
                if re.fullmatch(r"content\.xml|xl/worksheets/[^/]+\.xml", part.filename):
                    _parse(content, _Extent(part.filename.rpartition("/")[2], struck, marks).start)
            names = _sheet_names(archive)
            return {(names.get(sheet, sheet), row): marked for (sheet, row), marked in marks.items()}
    except GuestListError:
        raise
    except Exception as error:  # zipfile, zlib and expat raise a dozen kinds between them
        raise GuestListError(files.DAMAGED) from error


def _unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    # An unbounded read would inflate everything, whatever size the archive declares.
    with archive.open(name) as part:
        return part.read(MAX_UNPACKED)


def _check_kind(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    if any(part.flag_bits & 1 for part in archive.infolist()):
        raise GuestListError(files.LOCKED)
    if "mimetype" in names:
        if b"spreadsheet" not in _unpack(archive, "mimetype"):
            raise GuestListError(files.DOCUMENT)
        manifest = "META-INF/manifest.xml"
        if manifest in names and b"encryption-data" in _unpack(archive, manifest):
            raise GuestListError(files.LOCKED)
    elif any(name.startswith(("word/", "ppt/")) for name in names):
        raise GuestListError(files.DOCUMENT)
    elif any(name.endswith(".iwa") for name in names):
        raise GuestListError(files.APPLE)
    elif not any(name.startswith("xl/") for name in names):
        raise GuestListError(files.ARCHIVE)


def _parse(xml: bytes, start: Callable[[str, dict[str, str]], object]) -> None:
    if xml.count(b"<") > _MAX_TAGS:
        raise too_spread_out()
    if b"<!ENTITY" in xml:
        raise GuestListError(files.DAMAGED)
    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml, True)


def _tags(archive: zipfile.ZipFile, *parts: str) -> list[tuple[str, dict[str, str]]]:
    tags: list[tuple[str, dict[str, str]]] = []
    for part in set(parts) & set(archive.namelist()):
        _parse(_unpack(archive, part), lambda tag, attributes: tags.append((tag.rpartition(":")[2], attributes)))
    return tags


def _struck_styles(archive: zipfile.ZipFile) -> set[str]:
    """An .xlsx cell names its style by number, and a style names its font."""
    fonts, styles, section = list[bool](), list[bool](), ""
    for tag, attributes in _tags(archive, "xl/styles.xml"):
        section = tag if tag in ("fonts", "cellXfs", "cellStyleXfs", "dxfs") else section
        if section == "fonts" and tag == "font":
            fonts.append(False)
        elif section == "fonts" and tag == "strike":
            fonts[-1] = attributes.get("val") not in ("0", "false")
        elif section == "cellXfs" and tag == "xf":
            styles.append(any(fonts[int(attributes.get("fontId", 0)) :][:1]))
    return {str(number) for number, is_struck in enumerate(styles) if is_struck}


def _sheet_names(archive: zipfile.ZipFile) -> dict[str, str]:
    """An .xlsx file's, by the name of each sheet's part."""
    tags = [attributes for _, attributes in _tags(archive, "xl/workbook.xml", "xl/_rels/workbook.xml.rels")]
    parts = {tag.get("Id"): tag["Target"].rpartition("/")[2] for tag in tags if "Target" in tag}
    return {parts.get(tag["r:id"], ""): tag.get("name", "") for tag in tags if "r:id" in tag}


class _Extent:
    """Follows the far corner of the cells that hold something. Formatting alone may reach any distance."""

    def __init__(self, sheet: str, struck: set[str], marks: Marks) -> None:
        self._sheet, self._struck, self._marks = sheet, struck, marks
        self._row = self._column = self._bottom = self._right = self._earlier_sheets = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
                if attributes.get("hidden") in ("1", "true"):
                    self._marks[self._sheet, self._row] = {HIDDEN}
            case "c":
                self._column += 1
                if place := re.fullmatch(r"([A-Z]{1,7})(\d+)", attributes.get("r", "").upper()):
                    self._row, self._column = int(place[2]), 0
                    for letter in place[1]:
                        self._column = self._column * 26 + ord(letter) - ord("A") + 1
                if attributes.get("s", "0") in self._struck:
                    self._marks.setdefault((self._sheet, self._row), set()).add(self._column - 1)
            case "v" | "is":
                self._filled()
            case "table":
                self._earlier_sheets += self._bottom * self._right
                self._row = self._bottom = self._right = 0
                self._sheet = attributes.get("table:name", "")
            case "table-row":
                self._row += abs(int(attributes.get("table:number-rows-repeated", 1)))
                self._column = 0
                if attributes.get("table:visibility", "visible") != "visible":
                    self._marks[self._sheet, self._row] = {HIDDEN}
            case "table-cell" | "covered-table-cell":
                self._column += abs(int(attributes.get("table:number-columns-repeated", 1)))
                if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                    self._filled()
            case "s" if int(attributes.get("text:c", 1)) > MAX_CELLS:  # a run of spaces
                raise too_spread_out()

    def _filled(self) -> None:
        self._bottom, self._right = max(self._bottom, self._row), max(self._right, self._column)
        if self._earlier_sheets + self._bottom * self._right > MAX_CELLS:
            raise too_spread_out()
