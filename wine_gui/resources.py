"""Where the lessons, guides, fonts and icons are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = (
    _PACKAGE / "_resources" if (_PACKAGE / "_resources").is_dir() else _PACKAGE.parent / "resources"
)


def resource(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)
