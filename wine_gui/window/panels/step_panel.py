"""The card above the chart, with its buttons: the worked step, or what it learned."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QResizeEvent, QTransform
from PySide6.QtWidgets import QDialog, QFrame, QPushButton, QScrollArea, QVBoxLayout

from wine_gui import limits
from wine_gui.teaching.shelf import shipped_guides
from wine_gui.teaching.step_form import said
from wine_gui.teaching.working import Stage
from wine_gui.views.step import FOOT, TITLE, working_of
from wine_gui.views.textbook import HEIGHT as BAND
from wine_gui.window.panels.card_widget import CardWidget
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import announce, button, guarded, tip

if TYPE_CHECKING:
    from wine_gui.window.panels.try_form import TryForm

_ROWS = 6
_HEADING = 20  # the middle of the heading's line


class StepPanel(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setProperty("role", "card")
        self.step = CardWidget(document, _ROWS)
        self._first_guide = button("Start the first guide", self._start_guide)
        self._all = button("Show all", self._show_all, "Show every trait", "flat")
        self._textbook = button("Textbook", self.toggle_textbook, "The textbook’s way")
        self._textbook.setToolTip(tip("The same step in a textbook’s symbols"))
        self._r_squared = button("R²", self._toggle_r_squared, "R squared")
        self._r_squared.setToolTip(tip("The share of the variation that the guesses account for"))
        self._learned = button("What it learned", self.toggle_learned)
        self._python = button("Copy as Python", self.copy_as_python, role="flat")
        self._heading = (
            self._first_guide,
            self._all,
            self._textbook,
            self._r_squared,
            self._learned,
        )
        for each in (*self._heading, self._python):
            each.setParent(self.step)
            each.hide()
        for each in (self._textbook, self._r_squared):
            each.setCheckable(True)
        self._form: TryForm | None = None
        self._laid_out: tuple[object, ...] = ()
        self._announced = self._moment()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 3, 6, 4)
        layout.addWidget(self.step)
        document.scene_changed.connect(self._follow)
        document.mode_changed.connect(self._refresh)
        document.appearance.changed.connect(self._refresh)
        self._refresh()

    @cached_property
    def form(self) -> "TryForm":
        from wine_gui.window.panels.try_form import TryForm

        self._form = TryForm(self.step, self._document, after=self._learned)
        self._document.opened.connect(self._form.forget)
        self._form.toggled.connect(self._refresh)
        return self._form

    def set_zoom(self, zoom: float) -> None:
        sheet = (
            f"QWidget {{ font-size: {round(14 * zoom)}px; }}"
            f"QPushButton {{ font-size: {round(13 * zoom)}px;"
            f" padding: {round(4 * zoom)}px {round(9 * zoom)}px; }}"
            f'QLabel[role="heading"] {{ font-size: {round(17 * zoom)}px; }}'
        )
        if sheet != self.step.styleSheet():
            self.step.setStyleSheet(sheet)
        self.step.zoom = zoom
        self._refresh()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    # Commands

    def toggle_textbook(self) -> None:
        scene = self._document.scene
        self._document.set_view(textbook=not scene.textbook)
        if scene.shows_learned and not scene.textbook:
            self._document.set_view(learned=False)
        elif not scene.step and not scene.textbook:
            self._document.say("The textbook’s way will appear under the first step.")

    def toggle_learned(self) -> None:
        self._show_learned(not self.shows_learned)

    @property
    def shows_learned(self) -> bool:
        """At the end of a race, the race's own card still stands in its place."""
        scene = self._document.scene
        return scene.shows_learned and not (scene.hand and scene.hand.racing)

    def try_one(self) -> None:
        self._document.settle()
        self._show_learned(True)
        if self._document.scene.run.count:
            self.form.begin()

    def copy_as_python(self) -> None:
        from wine_gui.window.dialogs.copy_python import copy_as_python

        copy_as_python(self.window(), self._document)

    def _show_learned(self, shown: bool) -> None:
        document = self._document
        if document.scene.hand:
            document.by_hand.end()
        document.seek(document.scene.position)  # out of a half-revealed step
        document.set_view(learned=shown)
        document.bring_into_view(self.step.accessibleName())

    def _toggle_r_squared(self) -> None:
        self._document.set_view(r_squared=not self._document.scene.r_squared)

    def _start_guide(self) -> None:
        self._document.guide_wanted.emit(shipped_guides()[0])

    def _show_all(self) -> None:
        dialog, area = QDialog(self), QScrollArea(widgetResizable=True)
        dialog.setWindowTitle("Every trait")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        area.setAccessibleName("Every trait")
        card = CardWidget(self._document, limits.TRAITS, trying=False)
        for follow in (card.fit, card.refresh):
            self._document.scene_changed.connect(follow)
        card.fit()
        area.setWidget(card)
        QVBoxLayout(dialog).addWidget(area)
        dialog.resize(self.width() + 40, self.window().height() - 120)
        dialog.show()

    # Showing

    def _follow(self) -> None:
        self.step.fit()  # at once, since the chart gets the room that is left
        self._document.pace.in_turn(self._refresh)

    def _refresh(self) -> None:
        card, scene = self.step, self._document.scene
        card.fit()
        self._document.rows = card.rows
        if scene.shows_learned and scene.run.count:
            self._place_form()
        elif self._form and not self._form.isHidden():
            if self._form.holds_focus:
                card.setFocus()
            self._form.hide()
            card.sheet_open = False
        self._place_buttons()
        card.refresh()
        if self._place_buttons():  # only drawing tells whether "Show all" is needed
            card.refresh()
        self._announce()

    def _place_buttons(self) -> bool:
        """Says whether anything moved."""
        document, scene, card = self._document, self._document.scene, self.step
        learned = scene.shows_learned
        stepping = scene.step is not None and not learned
        opening = not (learned or stepping)
        shown = {
            self._first_guide: opening and not (document.aside or document.presenting),
            self._all: card.left_out and not card.sheet_open,
            self._textbook: stepping,
            self._r_squared: learned and bool(scene.run.count) and not card.sheet_open,
            self._learned: not opening and (learned or not scene.withholds),
            self._python: stepping and scene.textbook,
        }
        state = (*shown.values(), learned, scene.textbook, scene.r_squared, card.size(), card.zoom)
        if state == self._laid_out:
            return False
        self._laid_out = state
        self._learned.setText("Show the step" if learned else "What it learned")
        self._learned.setAccessibleName(self._learned.text())
        self._textbook.setChecked(scene.textbook)
        self._r_squared.setChecked(scene.r_squared)
        for each, visible in shown.items():
            if each.hasFocus() and not visible:
                card.setFocus()
            each.setVisible(visible)
        right = card.width() - round(6 * card.zoom)
        self._put(self._python, right - round(6 * card.zoom), card.box.bottom() - BAND + 13)
        for each in reversed(self._heading):
            if shown[each]:
                right = self._put(each, right, _HEADING) - 4
        card.spare = max(0.0, card.box.right() - right / card.zoom + 6)
        return True

    def _put(self, control: QPushButton, right: int, middle: float) -> int:
        """Gives its left edge."""
        control.adjustSize()
        control.move(right - control.width(), round(middle * self.step.zoom - control.height() / 2))
        return control.x()

    def _place_form(self) -> None:
        from wine_gui.views.learned import EQUATION

        box = self.step.box
        foot = QRectF(box.left(), box.bottom() - FOOT + 4, box.width(), FOOT - 4)
        sheet = box.adjusted(0, TITLE + EQUATION, 0, -FOOT)
        self.form.place(self._on_screen(foot), self._on_screen(sheet))
        self.step.sheet_open = self.form.sheet_open

    def _on_screen(self, box: QRectF) -> QRect:
        return QTransform.fromScale(self.step.zoom, self.step.zoom).mapRect(box).toAlignedRect()

    def _moment(self) -> tuple[object, ...]:
        scene = self._document.scene
        return id(scene.run), scene.position, scene.stage, scene.shows_learned, scene.r_squared

    def _announce(self) -> None:
        document, scene = self._document, self._document.scene
        before, self._announced = self._announced, self._moment()
        if before == self._announced or before[0] != id(scene.run):  # an edit has its verdict
            return
        # An answer speaks for itself, a focused card is read whole, and By hand covers it.
        answered = document.predicting and Stage.BOTTLE < scene.stage < Stage.NEW_WEIGHT
        if answered or self.step.hasFocus() or scene.hand:
            return
        if scene.shows_learned:
            from wine_gui.views.learned import learned_of

            message = learned_of(scene).said(scene.r_squared)
        elif working := working_of(scene, self.step.rows):
            message = said(
                scene.lesson, working, scene.stage, document.staging or document.predicting
            )
            message += f" {scene.moment.title}." if scene.moment else ""
        else:
            message = "At the start."
        announce(self.window(), message)  # also while the chart has the card's room
