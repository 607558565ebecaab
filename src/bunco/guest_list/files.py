"""Tell what kind of file some bytes are, and decode the ones that are text."""

import re

from bunco.guest_list.model import GuestListError

ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_PASTE = "Open it, copy the names and paste them in instead."
PDF = f"This is a PDF, which the app can't read. {_PASTE}"
PICTURE = "This is a picture, which the app can't read. Type or paste the names instead, one on each line."
DOCUMENT = f"This is a Word file or another kind of document, which the app can't read. {_PASTE}"
WEB_PAGE = f"This is a web page or an XML file, even if it is named like a spreadsheet. {_PASTE}"
APPLE = f"This is a Numbers or Pages file, which the app can't read. {_PASTE}"
SHORTCUT = f"This is only a link to a Google file, without the names in it. {_PASTE}"
CONTACTS = "This is a file of contact cards. Save the contacts as a spreadsheet (CSV), or paste the names in instead."
ARCHIVE = "This is a zip file. Unzip it, and choose the guest list inside."
LOCKED = "This file is protected by a password. Save a copy without one, or paste the names in instead."
DAMAGED = "This spreadsheet is damaged. Open it and save it again as .xlsx or .csv, or paste the names in."
UNKNOWN = "This file isn't text or a spreadsheet. Save the list as .xlsx or .csv, or paste the names in."

_SIGNATURES = (
    (rb"\s*%PDF-", PDF),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|....ftyp|BM....\x00{4}", PICTURE),
    (rb"\{\\rtf", DOCUMENT),
    (rb"\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a", ARCHIVE),
)
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
_SAMPLE = 4096


def refuse_other_kinds(data: bytes, filename: str) -> None:
    for signature, message in _SIGNATURES:
        if re.match(signature, data[:_SAMPLE], re.DOTALL):
            raise GuestListError(message)
    if filename.lower().endswith((".gsheet", ".gdoc")) and data.lstrip().startswith(b"{"):
        raise GuestListError(SHORTCUT)
    if data.startswith(OLE):
        # The streams of an old Office file are named in UTF-16.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise GuestListError(LOCKED)
        if "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
            raise GuestListError(DOCUMENT)


def decode(data: bytes) -> str:
    import chardet  # slow to load, and a pasted list does not need it

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    text = data.decode(encoding or "utf-8", "replace").rstrip("\0\x1a")
    start = text[:_SAMPLE]
    controls = len(re.findall(r"[\x00-\x08\x0e-\x1f]", start))
    if controls > max(3, len(start) // 20):
        raise GuestListError(UNKNOWN)
    if re.match(r"\s*<(!doctype|html|head|meta|table|\?xml|svg)\b", start, re.IGNORECASE):
        raise GuestListError(WEB_PAGE)
    if start.startswith("BEGIN:VCARD"):
        raise GuestListError(CONTACTS)
    return text
