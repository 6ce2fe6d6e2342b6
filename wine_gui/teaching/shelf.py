"""The guides and example lessons that come with the app, in the order in which to take them."""

import json
import re
from pathlib import Path

from wine_gui.refusal import Refusal
from wine_gui.resources import resource

SUFFIX = ".toml"
FIRST_EXAMPLE = "six-bottles"


def is_guide_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def shipped_guides() -> list[Path]:
    """A file's name begins with its number."""
    return sorted(resource("guides").glob(f"[0-9]*{SUFFIX}"), key=number_of)


def number_of(path: Path) -> int:
    return int(re.split(r"\D", path.name)[0])


def short_name(path: Path) -> str:
    return path.stem.partition("-")[2]


def title_of(path: Path) -> str:
    """For a menu, without building the guide's lessons."""
    found = re.search(r'^title = "(.+)"$', path.read_text("utf-8", "replace"), re.MULTILINE)
    return found[1] if found else path.name


def guide_after(path: Path) -> Path | None:
    """None for the last one, and for a teacher's own."""
    guides = shipped_guides()
    return guides[guides.index(path) + 1] if path in guides[:-1] else None


def find_guide(name: str) -> Path:
    """A shipped guide by its name, number or title, or else a file."""
    guides = shipped_guides()
    for path in guides:
        names = (path.stem, short_name(path), str(number_of(path)), title_of(path).casefold())
        if name.strip().casefold() in names:
            return path
    if is_guide_file(Path(name)) or Path(name).is_file():
        return Path(name)
    raise Refusal(
        f"There is no guide “{name}”. Give a {SUFFIX} file, "
        f"or one of {', '.join(map(short_name, guides))}."
    )


def examples() -> dict[str, str]:
    """Each example lesson's name, for `built_in`, with its title."""
    paths = sorted(resource("lessons").glob("*.winelesson"))
    titles = {path.stem: json.loads(path.read_bytes())["lesson"]["title"] for path in paths}
    return {FIRST_EXAMPLE: titles[FIRST_EXAMPLE]} | titles
