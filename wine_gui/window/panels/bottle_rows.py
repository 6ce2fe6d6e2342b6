"""The rows of the list of bottles: each one's traits, price and present error."""

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QRect,
    QRectF,
    Qt,
)
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from wine_gui.model.lesson import Lesson
from wine_gui.model.scaling import own_units
from wine_gui.teaching.numbers import amount, precise
from wine_gui.teaching.working import counted_as
from wine_gui.views.canvas import CENTRE, RIGHT, SMALL, Canvas, width
from wine_gui.views.theme import colour
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import Index, guarded, tip

_ROW, _DIVIDER = 50, 22
_MOST_TRAITS = 40  # in a row's description


class Rows(QAbstractTableModel):
    """What screen readers and tooltips get. The view draws for itself."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._count = len(document.lesson.all_bottles)

    def refresh(self) -> None:
        count, top = len(self._document.lesson.all_bottles), QModelIndex()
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
        if role not in wanted or not 0 <= bottle < len(lesson.all_bottles):
            return None
        parts = [lesson.name(bottle), amount(lesson.all_bottles.prices[bottle], lesson)]
        if lesson.is_unseen(bottle):
            parts.insert(1, "kept unseen")
        traits = _traits(lesson, bottle)[:_MOST_TRAITS]
        parts += [_trait_text(lesson, trait, own) for trait, own in traits] or ["no traits"]
        if error := _errors(self._document, range(bottle, bottle + 1))[0]:
            parts.append(f"error now {error}")
        if before := _error_before(self._document, bottle):
            parts.append(f"{before} before its step")
        if lesson.all_bottles.examples[bottle]:
            parts.append("example values")
        return tip(", ".join(parts)) if role == roles.ToolTipRole else ", ".join(parts)


def _traits(lesson: Lesson, bottle: int) -> list[tuple[int, float]]:
    """The traits that a bottle has, with the table's own numbers."""
    own = own_units(lesson, lesson.all_bottles.units[bottle]).tolist()
    traits = range(lesson.base_price, len(own))
    return [(trait, own[trait]) for trait in traits if own[trait] or lesson.scaled[trait]]


def _trait_text(lesson: Lesson, trait: int, own: float) -> str:
    if own == 1 and lesson.references[trait]:
        return lesson.traits[trait]
    return f"{lesson.traits[trait]} {precise(own, 5 if own % 1 else 15)}"


def _shows_errors(document: Document) -> bool:
    return not (document.behind or document.scene.withholds)


def _errors(document: Document, bottles: range) -> list[str]:
    if not _shows_errors(document):
        return [""] * len(bottles)
    lesson, rows = document.lesson, slice(bottles.start, bottles.stop)
    errors = document.scene.run.errors(document.scene.weights, rows)
    return [amount(error, lesson, sign=True) for error in errors.tolist()]


def _error_before(document: Document, bottle: int) -> str:
    """The error that the worked step shows, for the bottle whose correction has just moved it."""
    step, lesson = document.scene.last_step, document.lesson
    if step is None or step is not document.scene.step or not _shows_errors(document):
        return ""
    if step.bottle != bottle:
        return ""
    before = amount(step.error, lesson, sign=True)
    return (
        ""
        if before == amount(step.price - step.guess_after, lesson, sign=True)
        else f"was {before}"
    )


class RowsView(QTableView):
    """A table rather than a list, because it lays out 100,000 rows without visiting them."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._divided: int | None = None  # the row that has the divider above it
        self._in_play: tuple[int, str] | None = None  # the bottle, and its error before its step
        self.errors: dict[int, str] = {}  # as they are on show
        self._errors_width = 0.0
        self.setProperty("role", "bare")
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setShowGrid(False)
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
        self.scrollTo(self.currentIndex())

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.scrollTo(self.currentIndex())  # the run may have moved on while the list was hidden

    def fit_rows(self) -> None:
        """Rows give way a little, so that a short lesson needs no scrolling."""
        px, lesson = self._document.appearance.px, self._document.lesson
        room = self.height() - (px(_DIVIDER) if len(lesson.unseen) else 0)
        share = room // max(len(lesson.all_bottles), 1)
        high = min(share, px(_ROW + 4)) if share >= px(39) else px(44)
        self.verticalHeader().setDefaultSectionSize(high)
        if self._divided is not None:
            self.setRowHeight(self._divided, high)
        self._divided = len(lesson.bottles) if len(lesson.unseen) else None
        if self._divided is not None:
            self.setRowHeight(self._divided, high + px(_DIVIDER))
        # The column keeps its width through the run, so that a step need not redraw the names.
        top = float(abs(lesson.all_bottles.prices).max(initial=0))
        self._errors_width = max(48, width(amount(-top * 0.8888, lesson, sign=True), 13) + 2)
        self.errors, self._in_play = {}, None
        self.show_errors()
        self.viewport().update()

    def show_errors(self) -> None:
        """Repaint what a step changes: the errors, and the rows that come into play or leave it."""
        step, viewport, errors = self._document.scene.step, self.viewport(), self.errors
        self.errors = {}
        for bottle, error in self._errors_of(self._rows_in(viewport.rect())).items():
            if error != errors.get(bottle):
                viewport.update(self._error_box(bottle))
        was = self._in_play
        self._in_play = (step.bottle, _error_before(self._document, step.bottle)) if step else None
        for changed in (was, self._in_play) if was != self._in_play else ():
            if changed is not None:
                viewport.update(self.visualRect(self.model().index(changed[0], 0)))

    def _errors_of(self, bottles: range) -> dict[int, str]:
        """Those on show, and these too."""
        if any(bottle not in self.errors for bottle in bottles):
            errors = _errors(self._document, bottles)
            self.errors = dict(zip(bottles, errors, strict=True)) | self.errors
            if (widest := max(width(error, 13) for error in errors)) > self._errors_width:
                self._errors_width = widest + 8  # as when a run blows up
                self.viewport().update()
        return self.errors

    def _rows_in(self, rect: QRect) -> range:
        count, last = len(self._document.lesson.all_bottles), self.rowAt(rect.bottom())
        return range(max(self.rowAt(rect.top()), 0), count if last < 0 else min(last + 1, count))

    def _error_box(self, bottle: int) -> QRect:
        px = self._document.appearance.px
        end = self.rowViewportPosition(bottle) + self.rowHeight(bottle)
        middle = end - self.verticalHeader().defaultSectionSize() // 2
        wide = px(self._errors_width + 10)
        return QRect(self.viewport().width() - wide, middle - px(18), wide, px(19))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        document, bottles = self._document, self._rows_in(event.rect())
        errors, region, wide = self._errors_of(bottles), event.region(), self.viewport().width()
        theme, scale = document.appearance.theme, document.appearance.scale
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour(theme.card))
            painter.scale(scale, scale)
            canvas = Canvas(painter, theme)
            for bottle in bottles:
                top, high = self.rowViewportPosition(bottle), self.rowHeight(bottle)
                exposed = region.intersected(QRect(0, top, wide, high)).boundingRect()
                if exposed.isEmpty():
                    continue
                whole = not self._error_box(bottle).contains(exposed)
                box = QRectF(0, top / scale, wide / scale, high / scale)
                if bottle == self._divided:
                    self._draw_divider(canvas, box)
                    box.adjust(0, _DIVIDER, 0, 0)
                self._draw_row(canvas, box, bottle, errors[bottle], whole)

    def _draw_divider(self, canvas: Canvas, box: QRectF) -> None:
        theme, y = canvas.theme, box.top() + _DIVIDER / 2
        text = f"{len(self._document.lesson.unseen):,} kept unseen"
        half = canvas.text(box.center().x(), y, text, SMALL, theme.unseen, True, CENTRE) / 2 + 10
        canvas.line(8, y, box.center().x() - half, y, theme.edge)
        canvas.line(box.center().x() + half, y, box.right() - 8, y, theme.edge)

    def _draw_row(self, canvas: Canvas, box: QRectF, bottle: int, error: str, whole: bool) -> None:
        document, theme = self._document, canvas.theme
        lesson, (playing, before) = document.lesson, self._in_play or (None, "")
        in_play = bottle == playing
        if bottle == document.selected:
            edge = theme.accent if self.hasFocus() else ""
            canvas.box(box.adjusted(0.5, 1.5, -0.5, -0.5), theme.chosen, 6, edge)
        middle, right = box.center().y(), box.right() - 8
        upper, lower = middle - 8, middle + 11
        canvas.text(right, upper, error, 13, theme.quiet, align=RIGHT)
        if not whole:
            return
        taken = 0.0
        if in_play and before:
            taken = canvas.text(right, lower, before, SMALL, theme.quiet, align=RIGHT)
        name = lesson.name(bottle)
        # A name such as “Market 116” beside another number would only confuse.
        numbered = counted_as(lesson) == lesson.words.bottle
        left = 26 + 8 * len(str(len(lesson.all_bottles))) if numbered else 14
        if lesson.is_unseen(bottle):
            left = max(left, 26)
        self._draw_traits(canvas, bottle, left, right - taken - (8 if taken else 0), lower)
        if in_play:
            canvas.box(QRectF(0, box.top() + 1, 5, box.height() - 1), theme.accent, 2.5)
        if lesson.is_unseen(bottle):
            canvas.dot(left / 2 + 1, middle, 4, "", theme.unseen)
        elif numbered:
            ink = theme.accent if in_play else theme.quiet
            canvas.text(left / 2 + 1, middle, str(bottle + 1), 14, ink, True, CENTRE)
        right -= self._errors_width + 10
        price = amount(lesson.all_bottles.prices[bottle], lesson)
        right -= canvas.text(right, upper, price, 14, bold=True, align=RIGHT) + 8
        if lesson.all_bottles.examples[bottle]:
            name += " *"
        canvas.text(left, upper, name, 14, bold=in_play, room=right - left)

    def _draw_traits(self, canvas: Canvas, bottle: int, x: float, right: float, y: float) -> None:
        theme, lesson = canvas.theme, self._document.lesson
        traits = _traits(lesson, bottle)
        if not traits and not lesson.base_price:
            canvas.text(x, y, "no traits, so it teaches nothing", SMALL, theme.warn)
        for index, (trait, own) in enumerate(traits):
            text = _trait_text(lesson, trait, own)
            room = right - x - (0 if index == len(traits) - 1 else 56)
            if index and width(text, SMALL) > room:
                canvas.text(x, y, f"{len(traits) - index} more", SMALL, theme.quiet)
                break
            x += canvas.text(x, y, text, SMALL, theme.trait(lesson, trait), room=room) + 10
