"""Every link in the manual leads to a file, and every anchor to a heading."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    for target in re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in target:
            name, _, anchor = target.partition("#")
            yield (page.parent / name if name else page).resolve(), anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), f"{file.name}#{anchor}"


def test_every_page_and_picture_can_be_reached_from_the_readme():
    reached, waiting = set(), [(ROOT / "README.md").resolve()]
    while waiting:
        reached.add(file := waiting.pop())
        if file.suffix == ".md":
            waiting += {linked for linked, _ in links(file)} - reached
    assert {file.resolve() for file in ROOT.glob("docs/[!.]*")} <= reached
