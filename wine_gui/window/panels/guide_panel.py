"""The strip that takes a student through a guide, a page at a time."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QFrame, QMenu, QSizePolicy, QVBoxLayout

from wine_gui.files import lesson_file
from wine_gui.refusal import Refusal
from wine_gui.teaching.guides import read_guide, shipped_guides
from wine_gui.teaching.pages import Guide, Page, SetUp
from wine_gui.teaching.placeholders import fill
from wine_gui.teaching.working import Stage
from wine_gui.window.dialogs.lesson_files import LessonFiles
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import (
    announce,
    button,
    finish_typing,
    label,
    literal,
    row,
    tell,
)
from wine_gui.window.widgets.paragraph import Paragraph


def _read(path: Path) -> Guide:
    return read_guide(path, lambda beside: lesson_file.load(beside).lesson)


class GuidePanel(QFrame):
    def __init__(self, document: Document, files: LessonFiles) -> None:
        super().__init__()
        self._document, self._files = document, files
        self._guide: Guide | None = None
        self._number = 0
        self._own_view: SetUp | None = None  # how the user's own lesson was being shown
        self._told: tuple[Page, SetUp | None] | None = None
        self._turning = False
        self.setProperty("role", "card")
        self.setAccessibleName("Guide")
        self.title, self.count = Paragraph("heading"), label(role="quiet")
        self.text, self.ask = Paragraph(lines=2), Paragraph("heading")
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.previous = button("Previous", lambda: self._turn_to(self._number - 1), "Previous page")
        self.next = button("Next", self._go_on, "Next page")
        self.restore = button("Restore page", lambda: self._turn_to(self._number))
        close = button("Close", self.finish, "Close guide")
        for pressed in (self.restore, self.previous, self.next, close):
            pressed.setAutoDefault(True)  # so that Enter presses it
        layout = QVBoxLayout(self)
        layout.setContentsMargins(17, 7, 10, 7)
        layout.setSpacing(2)
        layout.addLayout(row(self.title, self.count, self.restore, self.previous, self.next, close))
        layout.addWidget(self.text)
        layout.addWidget(self.ask)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        document.scene_changed.connect(self._refresh)
        document.chart_changed.connect(self._refresh)
        document.brought_back.connect(self._ended)
        self.hide()

    @property
    def active(self) -> bool:
        return self._guide is not None

    @property
    def waiting(self) -> bool:
        return self._told is not None and self._told[0].wait is not None and not self._told[1]

    def fill_menu(self, menu: QMenu) -> None:
        # Filled anew each time it opens, and QMenu.clear leaves submenus behind.
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        alone = QMenu("&Set-up only", menu)
        for number, path in enumerate(shipped_guides(), 1):
            try:
                title = _read(path).title
            except Refusal:
                title = path.name  # choosing it says what is wrong
            text = f"&{number}  {literal(title)}"
            menu.addAction(text, partial(self.start, path))
            alone.addAction(text, partial(self.open_set_up, path))
        menu.addSeparator()
        menu.addMenu(alone)
        menu.addAction("&Open a guide file…", self._choose)
        menu.addAction("&Close the guide", self.finish).setEnabled(self.active)

    def _choose(self) -> None:
        dialog = QFileDialog(self.window(), "Open a guide file", filter="Guides (*.toml)")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: self.start(Path(name)))
        dialog.open()

    def _open(self, path: Path) -> Guide | None:
        finish_typing()
        try:
            return _read(path)
        except Refusal as refusal:
            tell(self.window(), str(refusal))
            return None

    def start(self, path: Path) -> None:
        """A file that cannot be used is reported, and changes nothing."""
        if (guide := self._open(path)) and self._files.may_leave_guide():
            self._document.bring_back()
            self._own_view = self._on_screen()
            self._document.set_aside()
            self._guide = guide
            self._turn_to(0)
            self.show()
            self.next.setFocus()

    def open_set_up(self, path: Path) -> None:
        """The guide's first set-up without its pages, in place of the user's own lesson."""
        if (guide := self._open(path)) and self._files.bring_in(guide.pages[0].set_up.lesson):
            self._look(guide.pages[0].set_up)

    def finish(self) -> None:
        if self.active and self._files.may_leave_guide():
            self._document.bring_back()

    def _ended(self) -> None:
        """Opening a file ends a guide too."""
        view, self._own_view, self._guide, self._told = self._own_view, None, None, None
        self.hide()
        if view:
            self._look(view)

    def _on_screen(self) -> SetUp:
        document, scene = self._document, self._document.scene
        return SetUp(
            scene.lesson,
            scene.position + (scene.stage is not Stage.NEW_WEIGHT),
            scene.stage,
            document.chart,
            scene.best_fit,
            scene.log_error,
            scene.pair,
        )

    def _look(self, set_up: SetUp) -> None:
        document = self._document
        document.stop()
        document.settle()
        document.reveal(set_up.position, set_up.stage)
        document.set_view(
            best_fit=set_up.best_fit, log_error=set_up.log_error, pair=set_up.pair, zoom=None
        )
        document.show_chart(set_up.chart)

    def _show(self, set_up: SetUp) -> None:
        finish_typing()
        self._turning = True  # so that no half-made set-up is taken for the student's doing
        try:
            self._document.turn_page(set_up.lesson, set_up.pins)
            self._look(set_up)
        finally:
            self._turning = False
        self._refresh()

    def _turn_to(self, number: int) -> None:
        if self._guide is None or number == len(self._guide.pages):
            self.finish()
            return
        self._number, self._told = number, None
        self._show(self._guide.pages[number].set_up)

    def _go_on(self) -> None:
        if self.waiting and self._told and (wait := self._told[0].wait):
            self._show(wait.goal)
        else:
            self._turn_to(self._number + 1)

    def _refresh(self) -> None:
        if self._guide is None or self._turning:
            return
        page, now = self._guide.pages[self._number], self._on_screen()
        scene = self._document.scene
        reached = page.wait and page.wait.reached(now, scene.verdict.outcome, scene.run.end)
        if (page, reached) != self._told:
            self._told = page, reached or None
            self._tell(self._guide, page, reached or None)
        if reached or page.expects(now.lesson):
            self._document.excuse_edits()
        there = min(page.set_up.position, scene.run.end) == now.position
        self.restore.setVisible(not (page.expects(now.lesson) and (there or page.wait)))

    def _tell(self, guide: Guide, page: Page, reached: SetUp | None) -> None:
        wait, last = page.wait, self._number == len(guide.pages) - 1
        self.title.setText(guide.title)
        self.count.setText(f"page {self._number + 1} of {len(guide.pages)}")
        self.text.setText(
            fill(wait.then, reached) if wait and reached else fill(page.text, page.set_up)
        )
        self.ask.setText(f"Your turn: {fill(wait.ask, wait.goal)}" if wait and not reached else "")
        onward = ("Finish", "Finish guide") if last else ("Next", "Next page")
        text, name = ("Show me", "Show me this task") if self.waiting else onward
        self.next.setText(text)
        self.next.setAccessibleName(name)
        if not self._number and (self.previous.hasFocus() or self.restore.hasFocus()):
            self.next.setFocus()
        self.previous.setEnabled(self._number > 0)
        parts = (f"{guide.title}, {self.count.text()}.", self.text.text(), self.ask.text())
        self.setAccessibleDescription(" ".join(filter(None, parts)))
        announce(self, self.accessibleDescription())
