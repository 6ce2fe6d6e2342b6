"""HTML in which every plain string is escaped, so that users' text stays text."""

from html import escape

from wine_gui.teaching.direction import in_order


class Html(str):
    """Markup that is safe to put in a page as it is."""


def join(*parts: str) -> Html:
    return Html(
        "".join(part if isinstance(part, Html) else escape(in_order(part)) for part in parts)
    )


def tag(kind: str, *children: str, **attributes: str) -> Html:
    """`kind` is written as in CSS, such as "p.quiet"; data_hint stands for data-hint."""
    name, *classes = kind.split(".")
    if any(classes):
        attributes["class"] = " ".join(filter(None, classes))
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>{join(*children)}</{name}>")


def line(kind: str, text: str) -> Html:
    """Nothing at all for an empty text."""
    return tag(kind, text) if text else Html()
