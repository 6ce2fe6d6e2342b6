"""The list of bottles, with each one's traits, price and present error."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QVBoxLayout

from wine_gui.model import edits
from wine_gui.model.lesson import Lesson, capital
from wine_gui.teaching.numbers import money, precise, signed
from wine_gui.views.canvas import CENTRE, RIGHT, SMALL, Canvas, width
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import button, guarded, label, row, tip

Index = QModelIndex | QPersistentModelIndex
_ROW = 50


class _Rows(QAbstractTableModel):
    """What screen readers and tooltips get. The view draws for itself."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._count = len(document.lesson.bottles)

    def refresh(self) -> None:
        count, top = len(self._document.lesson.bottles), QModelIndex()
        if count > self._count:
            self.beginInsertRows(top, self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(top, count, self._count - 1)
            self._count = count
            self.endRemoveRows()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._count

    def columnCount(self, parent: Index | None = None) -> int:
        return 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        lesson, bottle, roles = self._document.lesson, index.row(), Qt.ItemDataRole
        wanted = (roles.DisplayRole, roles.AccessibleTextRole, roles.ToolTipRole)
        if role not in wanted or not 0 <= bottle < len(lesson.bottles):
            return None
        parts = [lesson.name(bottle), money(lesson.prices[bottle], lesson.words.currency)]
        traits = _traits(lesson, bottle)[:40]
        parts += [_trait_text(lesson, bottle, trait) for trait in traits] or ["no traits"]
        if error := _errors(self._document, range(bottle, bottle + 1))[0]:
            parts.append(f"error now {error}")
        if lesson.bottles.examples[bottle]:
            parts.append("example values")
        return tip(", ".join(parts)) if role == roles.ToolTipRole else ", ".join(parts)


def _traits(lesson: Lesson, bottle: int) -> list[int]:
    speaking: list[int] = lesson.units[bottle].nonzero()[0].tolist()
    return speaking[lesson.base_price :]


def _trait_text(lesson: Lesson, bottle: int, trait: int) -> str:
    return f"{lesson.traits[trait]} {precise(lesson.units[bottle, trait], 4)}"


def _errors(document: Document, bottles: range) -> list[str]:
    if document.behind or document.predicting:  # they would give the answer away
        return [""] * len(bottles)
    errors = document.scene.run.errors(document.scene.weights, slice(bottles.start, bottles.stop))
    return [signed(error) for error in errors.tolist()]


class _Table(QTableView):
    """A table rather than a list, because it lays out 100,000 rows without visiting them."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setProperty("role", "bare")
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()

    def fit_rows(self) -> None:
        """Rows give way a little, so that a short lesson needs no scrolling."""
        px = self._document.appearance.px
        share = self.height() // max(len(self._document.lesson.bottles), 1)
        self.verticalHeader().setDefaultSectionSize(
            min(share, px(_ROW + 4)) if share >= px(39) else px(44)
        )

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        document, count = self._document, len(self._document.lesson.bottles)
        last = self.rowAt(event.rect().bottom())
        bottles = range(
            max(self.rowAt(event.rect().top()), 0), count if last < 0 else min(last + 1, count)
        )
        with QPainter(self.viewport()) as painter:
            scale = document.appearance.scale
            painter.scale(scale, scale)
            canvas = Canvas(painter, document.appearance.theme)
            wide, high = self.viewport().width() / scale, self.rowHeight(0) / scale
            for bottle, error in zip(bottles, _errors(document, bottles), strict=True):
                box = QRectF(0, self.rowViewportPosition(bottle) / scale, wide, high)
                self._draw_row(canvas, box, bottle, error)

    def _draw_row(self, canvas: Canvas, box: QRectF, bottle: int, error: str) -> None:
        document, theme = self._document, canvas.theme
        lesson, step = document.lesson, document.scene.step
        in_play = step is not None and step.bottle == bottle
        if bottle == document.selected:
            edge = theme.accent if self.hasFocus() else ""
            canvas.box(box.adjusted(0.5, 1.5, -0.5, -0.5), theme.chosen, 6, edge)
        if in_play:
            canvas.box(QRectF(0, box.top() + 1, 5, box.height() - 1), theme.accent, 2.5)
        middle, left = box.center().y(), 26 + 8 * len(str(len(lesson.bottles)))
        upper, lower = middle - 8, middle + 11
        ink = theme.accent if in_play else theme.quiet
        canvas.text(left / 2 + 1, middle, str(bottle + 1), 14, ink, True, CENTRE)
        right = box.right() - 8
        right -= 10 + max(48, canvas.text(right, upper, error, 13, theme.quiet, align=RIGHT))
        price = money(lesson.prices[bottle], lesson.words.currency)
        right -= canvas.text(right, upper, price, 14, bold=True, align=RIGHT) + 8
        name = lesson.name(bottle) + " *" * bool(lesson.bottles.examples[bottle])
        canvas.text(left, upper, name, 14, bold=in_play, room=right - left)
        x, traits = float(left), _traits(lesson, bottle)
        if not traits and not lesson.base_price:
            canvas.text(x, lower, "no traits, so it teaches nothing", SMALL, theme.warn)
        for index, trait in enumerate(traits):
            text = _trait_text(lesson, bottle, trait)
            room = box.right() - x - (8 if index == len(traits) - 1 else 58)
            if index and width(text, SMALL) > room:
                canvas.text(x, lower, f"{len(traits) - index} more", SMALL, theme.quiet)
                break
            x += canvas.text(x, lower, text, SMALL, theme.trait(lesson, trait), room=room) + 10


class BottleList(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setProperty("role", "card")
        self._heading, self._columns = label(role="heading"), label(role="small")
        self._heading.setMinimumWidth(1)
        self._columns.setMinimumWidth(1)
        self._rows = _Rows(document)
        self.table = _Table(document)
        self.table.setModel(self._rows)
        self._following = True
        self.table.selectionModel().currentRowChanged.connect(self._chosen)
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
        document.position_changed.connect(self._follow_play)
        for signal in (document.scene_changed, document.mode_changed):
            signal.connect(self.table.viewport().update)
        self._refresh()

    def _chosen(self, current: QModelIndex) -> None:
        if self._following and current.isValid():
            self._document.select(current.row())

    def _refresh(self) -> None:
        words = self._document.lesson.words
        self._following = False
        self._rows.refresh()
        self._following = True
        self._heading.setText(capital(words.bottles))
        self._columns.setText(f"{words.price}   error now")
        self.table.setAccessibleName(capital(words.bottles))
        self.table.setMinimumHeight(self._document.appearance.px(130))
        self.table.fit_rows()
        self._show_selection()

    def _show_selection(self) -> None:
        selected, count = self._document.selected, len(self._document.lesson.bottles)
        if self.table.currentIndex().row() != selected:
            self.table.setCurrentIndex(self._rows.index(selected, 0))
        for name, enabled in (
            ("Duplicate", count > 0),
            ("Remove", count > 0),
            ("Move up", selected > 0),
            ("Move down", selected < count - 1),
        ):
            self.buttons[name].setEnabled(enabled)
        self.table.viewport().update()

    def _follow_play(self) -> None:
        step = self._document.scene.step
        if step and not (self.table.hasFocus() or self.table.underMouse()):
            self.table.scrollTo(self._rows.index(step.bottle, 0))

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
