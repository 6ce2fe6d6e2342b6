"""Every view and what it can do. The tabs, menus, guides and exports all read this table.

Free of Qt, so that the command line's help is quick.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class ViewKind:
    name: str  # for `--view`, guides and file names
    title: str  # on its tab; {bottle} stands for the lesson's own word
    module: str  # under wine_gui.views; its VIEW draws
    controls: tuple[str, ...] = ()  # beside the tabs; see window/panels/chart_controls.py
    is_chart: bool = True  # a card has no tab, and stands above the chart
    early: bool = False  # exported after one round unless a step is named, not at the end
    needs_rates: bool = False  # other rates must be tried before it can be drawn


_TIMED = ("unzoom", "unpin", "pin")
VIEW_KINDS = {
    kind.name: kind
    for kind in (
        ViewKind("step", "Worked step", "step", is_chart=False, early=True),
        ViewKind("learned", "What it learned", "learned", is_chart=False),
        ViewKind("by-hand", "By hand", "hand_card", is_chart=False),
        ViewKind("weights", "Weights", "plots.weights", (*_TIMED, "by_hand", "best_fit")),
        ViewKind("line", "Line", "plots.line", ("trait", "by_hand", "best_fit")),
        ViewKind("error", "Error", "plots.error", (*_TIMED, "by_hand", "log")),
        ViewKind("bottles", "Every {bottle}", "plots.bottles", ("by_hand",)),
        ViewKind("rate", "Learning rate", "plots.rate", needs_rates=True),
        ViewKind("landscape", "Landscape", "plots.landscape", ("pair", "pin", "by_hand")),
        ViewKind("network", "Network", "network", ("by_hand",), early=True),
    )
}
CHARTS = tuple(name for name, kind in VIEW_KINDS.items() if kind.is_chart)
