"""The card that takes a student through a guide, a page at a time."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFileDialog, QFrame, QLabel, QVBoxLayout, QWidget

from wine_gui.files import lesson_file
from wine_gui.model.record import built_in
from wine_gui.refusal import Refusal
from wine_gui.teaching import coaching
from wine_gui.teaching.guides import read_guide
from wine_gui.teaching.pages import Guide, Quiz, Wait
from wine_gui.teaching.placeholders import fill
from wine_gui.teaching.shelf import SUFFIX, title_of
from wine_gui.view_table import CHARTS
from wine_gui.views.view import chart_title
from wine_gui.window.dialogs.lesson_files import LessonFiles
from wine_gui.window.panels.answer_box import AnswerBox
from wine_gui.window.state.document import Document
from wine_gui.window.state.tour import Tour
from wine_gui.window.widgets.controls import (
    announce,
    button,
    finish_typing,
    guarded,
    label,
    restyle,
    row,
    show_text,
    tell,
)
from wine_gui.window.widgets.speech import make_readable

_STRIP = 460  # logical pixels
_TEMPORARY = "Changes made in a guide are temporary: they end with the page."


class GuidePanel(QFrame):
    def __init__(self, document: Document, files: LessonFiles) -> None:
        super().__init__()
        self._document, self._files = document, files
        self._tour = tour = Tour(document, self)
        self._told: tuple[object, ...] = ()
        self._praise = ""
        self.setProperty("role", "card")
        self.setAccessibleName("Guide")

        self.title, self.count = label(role="heading", wrap=True), label(role="small")
        self.text, self.ask = label(role="prose", wrap=True), label(role="task", wrap=True)
        make_readable(self.text, "Guide text")
        self.how, self.hint, self.remark = (
            label(role=role, wrap=True) for role in ("quiet", "problem", "remark")
        )
        self.answers = AnswerBox()
        self.answers.right.connect(self._answered)
        self.answers.wrong.connect(self._object)
        self.restore = button("Restore page", tour.restore, role="snug")
        self.keep = button("Keep my changes", files.keep_guide_lesson, role="snug")
        self.previous = button("Previous", self._go_back, "Previous page")
        # One shows at a time. Orca can lose the page's words if a focused button renames itself.
        self._ways_on = (
            button("Show me", self._go_on, "Show me this task"),
            button("Next", self._go_on, "Next page"),
            button("Finish", self._go_on, "Finish guide"),
        )
        self.next = self._ways_on[0]
        self.onward = button("Next guide", self._start_next)
        close = button("Close", self.finish, "Close guide", "flat")
        for pressed in (self.restore, self.keep, self.previous, *self._ways_on, self.onward, close):
            pressed.setAutoDefault(True)  # so that Enter presses it

        self._turners = QWidget()
        self._turners.setLayout(row(self.previous, None, *self._ways_on, self.onward))
        self._head = row(self.count, None, close, spacing=10)
        self._body = QVBoxLayout(self)
        self._body.setContentsMargins(16, 8, 14, 12)
        self._body.setSpacing(7)
        self._body.addLayout(self._head)
        parts = (self.title, self.text, self.ask, self.how, self.answers, self.hint, self.remark)
        for part in parts:
            part.setMinimumWidth(1)  # one very long word must not widen the column
            self._body.addWidget(part)
        self._body.addLayout(row(self.restore, self.keep, None))
        self._body.addStretch(1)
        self._body.addWidget(self._turners)
        self._wide = False
        tour.changed.connect(self._refresh)
        document.mode_changed.connect(self._refresh)
        document.file_changed.connect(self._refresh)
        self.hide()

    @property
    def active(self) -> bool:
        return self._tour.guide is not None

    @property
    def waiting(self) -> bool:
        return self._tour.open_task is not None

    @property
    def of_chart(self) -> bool:
        return self.active and self._tour.told.is_about_chart

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """A strip across the window has height to save: its buttons go in its top line."""
        wide = self.width() >= self._document.appearance.px(_STRIP)
        if wide != self._wide:
            self._wide = wide
            self.answers.set_wide(wide)
            if wide:
                self._head.insertWidget(2, self._turners)
            else:
                self._body.addWidget(self._turners)
            self._refresh()

    # Opening and closing

    def choose_file(self) -> None:
        dialog = QFileDialog(self.window(), "Open a guide file", filter=f"Guides (*{SUFFIX})")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: self.start(Path(name)))
        dialog.open()

    def _read(self, path: Path) -> Guide | None:
        finish_typing()
        try:
            return read_guide(path, lambda beside: lesson_file.load(beside).lesson)
        except Refusal as refusal:
            tell(self.window(), str(refusal))
            return None

    def start(self, path: Path) -> None:
        """A file that cannot be used is reported, and changes nothing."""
        if (guide := self._read(path)) and self._files.may_leave_guide():
            self._praise = ""
            self._tour.begin(guide, path)
            self._take_focus()

    def open_set_up(self, path: Path) -> None:
        """The guide's first set-up without its pages, as the user's own lesson."""
        if (guide := self._read(path)) and self._files.bring_in(guide.pages[0].set_up.lesson):
            self._tour.look(guide.pages[0].set_up)

    def finish(self) -> None:
        finish_typing()
        if self.active and self._files.may_leave_guide():
            self._document.bring_back()

    def _start_next(self) -> None:
        if self._tour.following:
            self.start(self._tour.following)

    # Turning pages

    def _turn_to(self, number: int) -> None:
        finish_typing()
        self._praise = ""
        self._tour.turn_to(number)
        self._take_focus()

    def _go_back(self) -> None:
        self._turn_to(self._tour.number - 1)

    def _go_on(self) -> None:
        if self.waiting:
            finish_typing()
            self._tour.complete()
            self._take_focus()
        elif self._tour.on_last_page:
            self.finish()
        else:
            self._turn_to(self._tour.number + 1)

    def _answered(self) -> None:
        self._praise = "Right. "
        self._go_on()

    def _object(self, objection: str) -> None:
        self._reply(self.hint, objection)

    def _reply(self, line: QLabel, text: str) -> None:
        """Show it, scroll to it and speak it. An empty text takes it back."""
        show_text(line, text)
        line.setAccessibleName(text)
        if not self._document.pace.playing_fast:  # or every step of a run would be read out
            announce(line, text)
        if text:
            self._document.bring_into_view(text)

    def _take_focus(self) -> None:
        if isinstance(self._tour.open_task, Quiz):
            self.answers.start.setFocus()
        else:
            (self.onward if self.onward.isVisible() else self.next).setFocus()

    # What it says

    def _refresh(self) -> None:
        tour, document = self._tour, self._document
        if tour.turning:
            return
        if tour.guide is None:
            self._told = ()
            self.hide()
            return
        if (told := (tour.guide, tour.number, tour.done, document.presenting)) != self._told:
            self._told = told
            self._reply(self.hint, "")
            self._tell(tour.guide)
        remark, restorable = tour.remark()
        if document.guide_edited:
            remark = f"{remark} {_TEMPORARY}".strip()
        if remark != self.remark.text():
            self._reply(self.remark, remark)
        self.title.setVisible(not (self._wide and tour.number))
        self.how.setVisible(bool(self.how.text()) and not (self._wide and remark))
        self.restore.setVisible(restorable)
        self.keep.setVisible(document.guide_edited)
        self.show()

    def _tell(self, guide: Guide) -> None:
        tour = self._tour
        page, task = tour.page, tour.open_task
        self.title.setText(guide.title)
        self.count.setText(f"Page {tour.number + 1} of {len(guide.pages)}")
        if page.task and tour.done:
            self.text.setText(self._praise + fill(page.task.then, tour.done))
        else:
            self.text.setText(fill(page.text, page.set_up))
        following = tour.following if tour.on_last_page and not task else None
        ask = how = ""
        if isinstance(task, Wait):
            ask = f"Your turn: {fill(task.ask, task.goal)}"
            how = coaching.how(task, page.set_up, self._key, self._document.presenting)
        elif task:
            ask = fill(task.ask, task.goal)
        elif following:
            how = f"Up next: {title_of(following)}."
        show_text(self.ask, ask)
        self.how.setText(how)
        words = " ".join(filter(None, (self.text.text(), ask, how)))
        self.text.setAccessibleDescription(words)
        self.setAccessibleDescription(f"{guide.title}. {self.count.text()}. {words}")
        if isinstance(task, Quiz):
            self.answers.ask(task, ask)
        self.answers.setVisible(isinstance(task, Quiz))

        show_me, turn, finish = self._ways_on
        had_focus = self.next.hasFocus()
        self.next = show_me if task else finish if tour.on_last_page else turn
        self.next.show()
        if had_focus:
            self.next.setFocus()
        for way in self._ways_on:
            way.setVisible(way is self.next)
        restyle(self.next, "role", "aside" if task or following else "onward")
        self.onward.setVisible(following is not None)
        restyle(self.onward, "role", "onward")
        self.previous.setEnabled(tour.number > 0)
        announce(self, words if tour.number else f"{guide.title}. {words}")

    def _key(self, command: str) -> str:
        """As this system writes it, with arrows for the arrow keys."""
        if command in CHARTS:
            command = chart_title(command, built_in())  # the menus were made with its words
        action = self.window().findChild(QAction, command)
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText) if action else ""
        return keys.replace("Right", "→")
