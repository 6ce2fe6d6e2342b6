"""The window's theme and text size, remembered between launches."""

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget

from wine_gui.resources import resource
from wine_gui.views.theme import LIGHT, THEMES, Theme, colour, font

SCALES = (1.0, 1.25, 1.5, 1.75, 2.0)


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        settings = QSettings()
        self.theme = THEMES.get(str(settings.value("theme")), LIGHT)
        self._least = 1.0
        self._chosen = {str(scale): scale for scale in SCALES}.get(str(settings.value("text")), 1.0)
        self._apply()

    @property
    def scale(self) -> float:
        return max(self._chosen, self._least)

    def enlarge(self, least: float) -> None:
        """For a projector: text at least this large, which is not remembered."""
        before, self._least = self.scale, round(least, 2)
        if self.scale != before:
            self._apply()
            self.changed.emit()

    def choose(self, theme: Theme | None = None, scale: float | None = None) -> None:
        self.theme, self._chosen = theme or self.theme, scale or self._chosen
        settings = QSettings()
        settings.setValue("theme", self.theme.name)
        settings.setValue("text", str(self._chosen))
        self._apply()
        self.changed.emit()

    def resize_text(self, steps: int) -> None:
        index = min(max(SCALES.index(self._chosen) + steps, 0), len(SCALES) - 1)
        self.choose(scale=SCALES[index])

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def _apply(self) -> None:
        QApplication.setFont(font(self.px(14)))
        QApplication.setPalette(_palette(self.theme))
        self._window.setStyleSheet(self._sheet())

    def _sheet(self) -> str:
        t, px, arrow = self.theme, self.px, resource("icons", "down.png").as_posix()
        pills = "".join(
            f'QPushButton[role="{role}"] {{ color: {ink}; background: {t.tint(ink, 0.12)};'
            f" border-color: {t.tint(ink, 0.12)}; border-radius: {px(13)}px; font-weight: 600;"
            f" font-size: {px(13)}px; padding: {px(5)}px {px(14)}px; }}"
            for role, ink in {
                "settles": t.good,
                "close": t.good,
                "learning": t.accent,
                "swings": t.warn,
                "blows-up": t.bad,
                "unknown": t.quiet,
            }.items()
        )
        pills += f'QPushButton[tight="true"] {{ font-size: {px(12)}px; padding: 0 {px(14)}px; }}'
        dark = t.card < "#8"  # by its first hex digit
        tick = resource("icons", "tick-dark.png" if dark else "tick.png").as_posix()
        return f"""
        QWidget {{ font-size: {px(14)}px; }}
        QMenuBar, QFrame[role="bar"] {{ background: {t.card}; border-bottom: 1px solid {t.grid}; }}
        QMenuBar::item {{ padding: {px(3)}px {px(10)}px; background: transparent; }}
        QMenuBar::item:selected {{ background: {t.chosen}; color: {t.ink}; }}
        QFrame[role="card"] {{ background: {t.card}; border: 1px solid {t.tint(t.edge, 0.6)};
            border-radius: 8px; }}
        QScrollArea[role="bare"], QWidget[role="bare"] {{ background: {t.card}; border: none; }}
        QTableView[role="bare"] {{ border: none; }}
        QLabel[role="heading"] {{ font-size: {px(16)}px; font-weight: 600; }}
        QLabel[role="quiet"] {{ color: {t.quiet}; }}
        QLabel[role="small"] {{ color: {t.quiet}; font-size: {px(12)}px; }}
        QLabel[role="prose"] {{ font-size: {px(15)}px; }}
        QLabel[role="prose"]:focus {{ background: {t.chosen}; }}
        QLabel[role="task"] {{ font-size: {px(15)}px; font-weight: 600; color: {t.accent}; }}
        QLabel[role="remark"] {{ color: {t.warn}; }}
        QLabel[role="problem"] {{ color: {t.bad}; }}
        QLabel[role="notice"] {{ background: {t.ink}; color: {t.card}; border-radius: 8px;
            padding: {px(9)}px {px(16)}px; }}
        QPushButton {{ background: {t.card}; color: {t.ink}; border: 1px solid {t.edge};
            border-radius: 7px; padding: {px(6)}px {px(12)}px; outline: none; }}
        QFrame[role="bar"] > QWidget > QPushButton[role=""] {{ padding: {px(8)}px {px(14)}px; }}
        QFrame[role="bar"][tight="true"] > QWidget > QPushButton[role=""],
        QFrame[role="bar"][tight="true"] > QWidget > QPushButton[role="main"] {{
            padding: {px(4)}px {px(7)}px; }}
        QPushButton:hover, QPushButton:checked {{ background: {t.chosen}; }}
        QPushButton:pressed {{ background: {t.tint(t.accent, 0.22)}; }}
        QPushButton:checked {{ border-color: {t.accent}; font-weight: 600; }}
        QPushButton:disabled {{ color: {t.tint(t.quiet, 0.55)}; border-color: {t.grid}; }}
        QPushButton::menu-indicator {{ width: 0; image: none; }}
        QPushButton[role="main"]:enabled, QPushButton[role="onward"],
        QPushButton:default:enabled {{ background: {t.accent};
            color: {t.on_accent}; border-color: {t.accent}; font-weight: 600; }}
        QPushButton[role="main"] {{ padding: {px(8)}px {px(30)}px; }}
        QPushButton[role="main"]:hover {{ background: {t.tint(t.accent, 0.85)}; }}
        QPushButton[role="aside"]:default:enabled {{ background: {t.card}; color: {t.ink};
            font-weight: 400; }}
        QPushButton[role="aside"]:default:enabled:hover {{ background: {t.chosen}; }}
        QPushButton[role="snug"] {{ padding: {px(6)}px {px(7)}px; }}
        QPushButton[role="flat"] {{ border-color: transparent; background: transparent;
            color: {t.quiet}; font-size: {px(13)}px; padding: {px(3)}px {px(6)}px; }}
        {pills}
        QPushButton:focus {{ border-color: {t.accent}; text-decoration: underline; }}
        QLineEdit {{ background: {t.card}; color: {t.ink}; border: 1px solid {t.edge};
            border-radius: 6px; padding: {px(5)}px {px(7)}px; }}
        QLineEdit:unchecked, QLineEdit:disabled {{ background: {t.page}; color: {t.quiet}; }}
        QLineEdit:focus {{ border: 2px solid {t.accent}; padding: {px(5) - 1}px {px(7) - 1}px; }}
        QLineEdit[refused="true"] {{ border: 2px dashed {t.bad}; color: {t.bad};
            padding: {px(5) - 1}px {px(7) - 1}px; }}
        QComboBox, QTableWidget, QTreeView, QPlainTextEdit {{ border: 1px solid {t.edge}; }}
        QComboBox {{ background: {t.card}; border-radius: 6px; padding: {px(5)}px {px(7)}px; }}
        QComboBox:focus, QTableWidget:focus, QTreeView:focus, QPlainTextEdit:focus {{
            border-color: {t.accent}; }}
        QComboBox:focus {{ background: {t.chosen}; }}
        QComboBox::drop-down {{ border: none; width: {px(22)}px; }}
        QComboBox::down-arrow {{ image: url("{arrow}"); width: {px(12)}px; height: {px(12)}px; }}
        QCheckBox::indicator, QRadioButton::indicator, QTableView::indicator {{
            width: {px(10)}px; height: {px(10)}px;
            border: 2px solid {t.quiet}; border-radius: 3px; padding: 2px; }}
        QCheckBox::indicator:checked, QRadioButton::indicator:checked,
        QTableView::indicator:checked {{
            border-color: {t.accent}; background: {t.accent}; background-clip: content; }}
        QCheckBox::indicator, QTableView::indicator {{
            width: {px(10) + 4}px; height: {px(10) + 4}px; padding: 0; }}
        QCheckBox::indicator:checked, QTableView::indicator:checked {{
            background-clip: border; image: url("{tick}"); }}
        QTableView QLineEdit {{ border-radius: 0; }}
        QMenu {{ background: {t.card}; border: 1px solid {t.edge}; padding: 4px; }}
        QMenu::item:selected {{ background: {t.accent}; color: {t.on_accent}; }}
        QMenu::separator {{ height: 1px; background: {t.tint(t.edge, 0.6)}; margin: 4px 8px; }}
        QScrollBar {{ background: {t.page}; border: none; }}
        QScrollBar:vertical {{ width: 14px; }}
        QScrollBar:horizontal {{ height: 14px; }}
        QScrollBar::handle {{ background: {t.tint(t.quiet, 0.7)}; border-radius: 4px; margin: 3px;
            min-width: 8px; min-height: 8px; }}
        QScrollBar::handle:vertical {{ min-height: 28px; }}
        QScrollBar::handle:horizontal {{ min-width: 28px; }}
        QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; border: none; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
        QTabBar {{ outline: none; }}
        QTabBar::tab {{ background: transparent; color: {t.quiet}; font-weight: 600;
            padding: {px(6)}px 1px; margin-right: {px(16)}px;
            border-bottom: 3px solid transparent; }}
        QTabBar::tab:hover {{ color: {t.ink}; }}
        QTabBar::tab:selected {{ color: {t.accent}; border-bottom-color: {t.accent}; }}
        QTabBar::tab:selected:focus {{ background: {t.chosen}; }}
        QToolTip {{ background: {t.card}; color: {t.ink}; border: 1px solid {t.edge};
            padding: 5px; }}
        """


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colour(theme.card), colour(theme.page))
    for name, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.card, (role.Base, role.Button, role.ToolTipBase)),
        (theme.page, (role.Window, role.AlternateBase)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
        (theme.quiet, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, colour(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, colour(theme.tint(theme.quiet, 0.55)))
    return palette
