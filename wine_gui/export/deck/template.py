"""The deck's master, layouts and theme, so that a slide added by hand matches the rest."""

import re
from typing import Any, NamedTuple

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import namespaces
from pptx.util import Length, Pt

from wine_gui.export.handout import TYPEFACE
from wine_gui.views.theme import LIGHT

COVER, FINDING = "Title Slide", "Finding"


class Box(NamedTuple):
    """In points, on a slide of 960 × 540."""

    left: float
    top: float
    wide: float
    high: float

    @property
    def lengths(self) -> tuple[Length, Length, Length, Length]:
        return Pt(self.left), Pt(self.top), Pt(self.wide), Pt(self.high)


class Place(NamedTuple):
    """A placeholder, and how its text looks."""

    box: Box
    size: int
    colour: str  # by its name in the theme
    bold: bool = False
    anchor: str = "t"


TOPIC = Place(Box(48, 20, 864, 20), 14, "accent1", True, "ctr")
TITLE = Place(Box(48, 42, 864, 58), 24, "tx2", True)
BODY = Box(48, 112, 864, 340)
TAKEAWAY = Place(Box(48, 460, 820, 60), 18, "tx1", anchor="ctr")
COVER_TITLE = Place(Box(80, 110, 800, 170), 48, "bg1", True, "b")
COVER_TEXT = Place(Box(80, 320, 800, 130), 24, "bg1")

_SCHEME = {
    "dk1": (LIGHT.ink, MSO_THEME_COLOR.TEXT_1),
    "dk2": (LIGHT.accent, MSO_THEME_COLOR.TEXT_2),
    "lt2": (LIGHT.page, MSO_THEME_COLOR.BACKGROUND_2),
} | {
    f"accent{n}": (LIGHT.traits[n - 1], getattr(MSO_THEME_COLOR, f"ACCENT_{n}"))
    for n in range(1, 7)
}
_THEMED = dict(_SCHEME.values())


def paint(target: Any, colour: str) -> None:
    """By the theme's name for the colour if it has one, so that a new theme recolours the deck."""
    if colour in _THEMED:
        target.theme_color = _THEMED[colour]
    else:
        target.rgb = RGBColor.from_string(colour[1:])  # type: ignore[no-untyped-call]


def element(xml: str) -> Any:
    """Markup of our own that python-pptx has no call for. It never holds a user's text."""
    known = namespaces("a", "c", "p", "r")
    declared = " ".join(f'xmlns:{key}="{url}"' for key, url in known.items())
    return parse_xml(f"<all {declared}>{xml}</all>")[0]


def new_presentation() -> Any:
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = Pt(960), Pt(540)
    del deck.element.sldSz.attrib["type"]  # it says 4:3
    # The stock template's thumbnail and printer are not this deck's.
    for owner, kind in (
        (deck.part.package, RELATIONSHIP_TYPE.THUMBNAIL),
        (deck.part, RELATIONSHIP_TYPE.PRINTER_SETTINGS),
    ):
        owner.drop_rel(owner.relate_to(owner.part_related_by(kind), kind))
    # python-pptx makes a master for the notes, but does not list it, as Keynote needs.
    notes = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listed = f'<p:notesMasterIdLst><p:notesMasterId r:id="{notes}"/></p:notesMasterIdLst>'
    deck.element.sldMasterIdLst.addnext(element(listed))
    _theme(deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    for layout in list(deck.slide_layouts):
        if layout.name not in (COVER, "Title and Content", "Two Content", "Title Only"):
            deck.slide_layouts.remove(layout)

    title, body, *footers = deck.slide_master.placeholders
    _place(title, TITLE)
    body.left, body.top, body.width, body.height = BODY.lengths
    for footer, (left, wide) in zip(footers, ((48, 200), (280, 400), (872, 48)), strict=True):
        footer.left, footer.top, footer.width, footer.height = Box(left, 508, wide, 22).lengths
    styles = deck.slide_master.element.xpath("p:txStyles/p:bodyStyle/*/a:defRPr")
    for level, style in enumerate(styles):
        style.set("sz", str(max(2200 - 200 * level, 1600)))

    cover, _, finding, _ = deck.slide_layouts
    cover.background.fill.solid()
    paint(cover.background.fill.fore_color, LIGHT.accent)
    _place(cover.placeholders[0], COVER_TITLE)
    _place(cover.placeholders[1], COVER_TEXT)
    finding.name = FINDING
    del finding.element.attrib["type"]
    for index, place in ((1, TOPIC), (2, TAKEAWAY)):
        finding.placeholders[index].element.ph.set("type", "body")
        _place(finding.placeholders[index], place)
    return deck


def _theme(part: Any) -> None:
    xml = part.blob.decode()
    for name, (colour, _) in _SCHEME.items():
        ours = f'<a:{name}><a:srgbClr val="{colour[1:].upper()}"/></a:{name}>'
        xml = re.sub(f"<a:{name}>.*?</a:{name}>", ours, xml, flags=re.DOTALL)
    xml = re.sub(r"<a:effectLst>.*?</a:effectLst>", "<a:effectLst/>", xml, flags=re.DOTALL)
    part.blob = xml.replace('"Calibri"', f'"{TYPEFACE}"').encode()


def _place(shape: Any, place: Place) -> None:
    shape.left, shape.top, shape.width, shape.height = place.box.lengths
    text = shape.element.txBody
    text.bodyPr.attrib.update(dict.fromkeys(("lIns", "tIns", "rIns", "bIns"), "0"))
    text.bodyPr.set("anchor", place.anchor)
    text.replace(
        text.xpath("a:lstStyle")[0],
        element(
            '<a:lstStyle><a:lvl1pPr marL="0" indent="0" algn="l">'
            '<a:spcBef><a:spcPts val="0"/></a:spcBef><a:buNone/>'
            f'<a:defRPr sz="{place.size}00" b="{place.bold:d}"><a:solidFill>'
            f'<a:schemeClr val="{place.colour}"/></a:solidFill></a:defRPr>'
            "</a:lvl1pPr></a:lstStyle>"
        ),
    )
    for deeper in text.p_lst[1:]:
        text.remove(deeper)
