"""The list of bottles, with the buttons that add, remove and reorder them."""

from PySide6.QtCore import QModelIndex, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QVBoxLayout

from wine_gui.model import edits
from wine_gui.model.lesson import capital
from wine_gui.window.dialogs.unseen_dialog import toggle_unseen
from wine_gui.window.panels.bottle_rows import Rows, RowsView
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import button, label, row, tip

_REST_MS = 150


def _editing() -> bool:
    widget = QApplication.focusWidget()
    while widget is not None and not widget.property("edits"):
        widget = widget.parentWidget()
    return widget is not None


class BottleList(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setProperty("role", "card")
        self._heading, self._columns = label(role="heading"), label(role="small")
        self._heading.setMinimumWidth(1)
        self._columns.setMinimumWidth(1)
        self._rows = Rows(document)
        self.table = RowsView(document)
        self.table.setModel(self._rows)
        self._following = True
        self._position = self._followed = 0
        self._resting = QTimer(self, singleShot=True, interval=_REST_MS)
        self._listed: object = None
        self._resting.timeout.connect(self._rested)
        self.table.selectionModel().currentRowChanged.connect(self._chosen)
        self.table.setProperty("edits", True)  # the selection stays put while it has the focus
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._offer)
        self.buttons = {
            name: button(text, act, name, "snug")
            for text, name, act in (
                ("Add", "Add", self.add),
                ("Duplicate", "Duplicate", self.duplicate),
                ("Remove", "Remove", self.remove),
                ("↑", "Move up", lambda: self.shift(-1)),
                ("↓", "Move down", lambda: self.shift(1)),
            )
        }
        head = row(self._heading, None, self._columns)
        head.setContentsMargins(9, 2, 8, 0)
        foot = row(*self.buttons.values(), spacing=5)
        foot.setContentsMargins(5, 0, 5, 2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 8, 6, 7)
        layout.setSpacing(5)
        layout.addLayout(head)
        layout.addWidget(self.table, 1)
        layout.addLayout(foot)
        for signal in (document.lesson_changed, document.appearance.changed):
            signal.connect(self._refresh)
        document.selection_changed.connect(self._show_selection)
        document.position_changed.connect(self._moved)
        document.scene_changed.connect(lambda: document.pace.in_turn(self.table.show_errors))
        document.mode_changed.connect(self.table.show_errors)
        self._refresh()

    def _chosen(self, current: QModelIndex) -> None:
        if self._following and current.isValid():
            self._document.select(current.row())

    def _refresh(self) -> None:
        lesson, appearance = self._document.lesson, self._document.appearance
        words = lesson.words
        # A new rate or start changes only the errors, which repaint themselves.
        listed = (lesson.bottles, lesson.unseen, lesson.traits, lesson.scaled, lesson.references)
        wide = self._document.scene.run.unstable  # the errors' column grows in a blow-up
        looks = (words, lesson.base_price, wide, appearance.theme, appearance.scale)
        if (listed, looks) == self._listed:
            self._show_selection()
            return
        self._listed = (listed, looks)
        self._following = False
        self._rows.refresh()
        self._following = True
        self._heading.setText(capital(words.bottles))
        self._columns.setText(f"{words.price}   error now")
        self._columns.setToolTip(
            tip(
                f"Error now: the {words.price} minus what the present weights guess. The worked "
                "step shows the error as it was before the weights changed."
            )
        )
        self.table.setAccessibleName(capital(words.bottles))
        self.table.setMinimumHeight(self._document.appearance.px(130))
        self._document.pace.in_turn(self.table.fit_rows)
        self._show_selection()

    def _show_selection(self) -> None:
        selected, count = self._document.selected, len(self._document.lesson.all_bottles)
        if self.table.currentIndex().row() != selected:
            self.table.setCurrentIndex(self._rows.index(selected, 0))
        for name, enabled in (
            ("Duplicate", count > 0),
            ("Remove", count > 0),
            ("Move up", selected > 0),
            ("Move down", selected < count - 1),
        ):
            self.buttons[name].setEnabled(enabled)

    def _offer(self, point: QPoint) -> None:
        document = self._document
        if len(document.lesson.all_bottles):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            unseen = document.lesson.is_unseen(document.selected)
            action = menu.addAction("Learn from this one" if unseen else "Keep this one unseen")
            action.triggered.connect(lambda: toggle_unseen(document))
            menu.popup(self.table.viewport().mapToGlobal(point))

    def _moved(self) -> None:
        """Bottles that go by too fast to read are followed only once they come to rest."""
        document, before = self._document, self._position
        self._position = document.scene.position
        one_step = abs(self._position - before) <= 1 and not document.pace.playing_fast
        if one_step or not self._resting.isActive():
            self._follow_play()
        self._resting.start()

    def _follow_play(self) -> None:
        document = self._document
        step, self._followed = document.scene.step, self._position
        if step and not (document.behind or _editing()):
            document.select(step.bottle)
            if not self.table.underMouse():
                # The next one first, so that what is coming shows too, or the unseen ones do.
                for bottle in (step.bottle + 1, step.bottle):
                    self.table.scrollTo(self._rows.index(bottle, 0))

    def _rested(self) -> None:
        if self._followed != self._position:
            self._follow_play()

    def add(self) -> None:
        lesson = self._document.lesson
        self._document.edit(edits.add_bottle(lesson, len(lesson.bottles)), "Add")
        self._document.select(len(lesson.bottles))

    def duplicate(self) -> None:
        document = self._document
        document.edit(edits.duplicate_bottle(document.lesson, document.selected), "Duplicate")
        document.select(document.selected + 1)

    def remove(self) -> None:
        document = self._document
        document.edit(edits.remove_bottle(document.lesson, document.selected), "Remove")

    def shift(self, by: int) -> None:
        document, to = self._document, self._document.selected + by
        document.edit(edits.move_bottle(document.lesson, document.selected, to), "Move")
        document.select(to)
