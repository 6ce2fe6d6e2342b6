"""Stock controls, made so that users' text stays text."""

import sys
from collections.abc import Callable
from functools import wraps
from html import escape
from textwrap import fill
from typing import ParamSpec, TypeVar, cast

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAccessible, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QWidget,
)

from wine_gui.teaching.direction import in_order, is_prose
from wine_gui.window.widgets.speech import speaker

P = ParamSpec("P")
_TIP_LETTERS = 70  # on a line; Qt wraps only HTML
Answer = TypeVar("Answer", bound=bool | None)

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()  # the parent of every cell in a table


def guarded(handler: Callable[P, Answer]) -> Callable[P, Answer]:
    """For every event handler: an exception that left one could crash PySide.

    It goes to the exception hook instead, and the event counts as not handled.
    """

    @wraps(handler)
    def run(*args: P.args, **kwargs: P.kwargs) -> Answer:
        try:
            return handler(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return cast(Answer, False)

    return run


class PlainLabel(QLabel):
    """Takes no text for HTML, and lets no name reorder the numbers beside it."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)

    def setText(self, text: str) -> None:
        super().setText(text if is_prose(text) else in_order(text))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A plain-text label. The theme knows the roles heading, quiet and problem."""
    made = PlainLabel()
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def literal(text: str) -> str:
    """Text for a button or a menu, where & would make a shortcut."""
    return in_order(text).replace("&", "&&")


def tip(text: str) -> str:
    """Text for a tooltip, which would otherwise guess at HTML.

    Screen readers read a tooltip as it is, tags and all, so it is plain wherever that is safe.
    """
    text = in_order(text)
    if "<" in text or "&lt;" in text:
        return "<qt>" + escape(text).replace("\n", "<br>") + "</qt>"
    return "\n".join(fill(line, _TIP_LETTERS) for line in text.splitlines())


def button(text: str, act: Callable[[], object], name: str = "", role: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setAccessibleName(name or text)
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: act())
    return made


def row(*items: QWidget | QBoxLayout | None, spacing: int = 6) -> QHBoxLayout:
    """Side by side; None takes up the slack."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def scrolling(page: QWidget) -> QScrollArea:
    """The page, scrolling where large text on a small screen would cut it off."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page)
    return area


def replace_page(area: QScrollArea, page: QWidget) -> None:
    """Qt would destroy the old page at once, perhaps under the very event that led here."""
    if old := area.widget():
        for control in old.findChildren(QWidget):
            control.blockSignals(True)  # losing the focus must not set off another edit
        area.takeWidget()
        old.setParent(area)
        old.hide()
        old.deleteLater()
    area.setWidget(page)
    page.show()


def tell(parent: QWidget | None, text: str, details: str = "") -> QMessageBox:
    """Say that something went wrong, without holding up the caller."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Wine Weights", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def ask(
    window: QWidget, question: str, choices: dict[QMessageBox.ButtonRole, str]
) -> QMessageBox.ButtonRole:
    """Enter gives the first choice, and Escape the one that rejects."""
    box = QMessageBox(QMessageBox.Icon.Question, "Wine Weights", "", parent=window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    buttons = [box.addButton(text, role) for role, text in choices.items()]
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return box.buttonRole(box.clickedButton())


def show_text(line: QLabel, text: str) -> None:
    """A label that takes no room while it has nothing to say."""
    line.setText(text)
    line.setVisible(bool(text))


def size_to_screen(window: QWidget, width: int, height: int) -> None:
    room = window.screen().availableSize() - QSize(0, 32)  # less a title bar
    window.resize(room.boundedTo(QSize(width, height)))


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the theme's style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this, joined to whatever else the same action has to say."""
    if QAccessible.isActive():
        speaker().say(widget, text)


def keeps_keys(event: QEvent) -> bool:
    """For a control's `event`: keep the plain moving keys from the window's shortcuts."""
    key = Qt.Key
    moving = (key.Key_Left, key.Key_Right, key.Key_Home, key.Key_End)
    if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
        event.setAccepted(event.key() in moving and not event.modifiers())
        return True
    return False


def finish_typing() -> None:
    """Take in a half-typed value, as leaving its field would."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit) and field.isModified():
        field.editingFinished.emit()
