"""A text file's bytes as text."""

import codecs

from wine_gui.files.tables.grid import quoted
from wine_gui.refusal import Refusal

# What the preview offers, by Python's names. The command line takes any name that Python knows.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "mac-roman": "Mac Roman",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "cp950": "Big5 (traditional Chinese)",
    "cp949": "Windows-949 (Korean)",
    "utf-16-le": "UTF-16 with no byte order mark",
}
# A table has too few words to tell more apart: with others allowed, French is taken for Czech.
_DETECTED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]
_HOW = "choose its encoding in the preview, or name it with --encoding"


def detected(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_DETECTED, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise Refusal("This is not a table of text, nor an XLSX, XLS or ODS workbook.")
    name = codecs.lookup(found["encoding"]).name
    return name if name in ENCODINGS else "utf-8"


def decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        name = ENCODINGS.get(codecs.lookup(encoding).name, encoding)
        raise Refusal(f"The text is not {name}. Save it as UTF-8, {_HOW}.") from None
    except (LookupError, ValueError):
        raise Refusal(
            f"There is no encoding {quoted(encoding)}. Some are {', '.join(ENCODINGS)}."
        ) from None


def doubts(encoding: str) -> list[str]:
    """What to say of a detected encoding."""
    if encoding.startswith("utf"):
        return []
    return [
        f"The text is not Unicode, and was read as {ENCODINGS[encoding]}. If it is garbled, {_HOW}."
    ]
