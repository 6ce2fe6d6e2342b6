"""Writing a user's text into a workbook."""

from typing import Any


def write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    """As text, even if it looks like a formula, a link or markup."""
    if text.startswith("<r>"):  # XlsxWriter would take it for its own markup, and not escape it
        sheet.write_rich_string(row, column, *text[:2], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)
