"""Choosing the bottles that the rule never learns from."""

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QVBoxLayout, QWidget

from wine_gui.model.lesson import Lesson
from wine_gui.model.unseen import choose_unseen, count_of, mark_unseen
from wine_gui.refusal import Refusal
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import button, label, row
from wine_gui.window.widgets.number_field import NumberField


def toggle_unseen(document: Document) -> None:
    """Move the selected bottle to the other side of the line."""
    lesson, bottle = document.lesson, document.selected
    if not len(lesson.all_bottles):
        return
    unseen = not lesson.is_unseen(bottle)
    try:
        changed = mark_unseen(lesson, bottle, unseen)
    except Refusal as refusal:
        document.say(str(refusal))
        return
    document.edit(changed, "Keep unseen" if unseen else "Learn from it")
    document.select(len(changed.bottles) - (0 if unseen else 1))


class UnseenDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        lesson = document.lesson
        words = lesson.words
        self.setWindowTitle(f"Unseen {words.bottles}")
        self.setModal(True)
        self.count = QLineEdit(str(len(lesson.unseen) or "20%"))
        self.count.setAccessibleName("How many")
        self.count.selectAll()
        self.seed = NumberField("Seed", whole=True)
        self.seed.set_value(1)
        self.said = label(wrap=True)
        self.said.setAccessibleName("Result")
        self._keep = button("Keep them unseen", self._accept)
        self._keep.setDefault(True)
        form = QFormLayout()
        form.addRow("How many", row(self.count, label("such as 40, or 20%", "quiet")))
        form.addRow("Seed", row(self.seed, label("another seed picks others", "quiet"), None))
        about = (
            f"The rule never learns from unseen {words.bottles}, so they show how well its weights "
            "guess ones that it has not met."
        )
        learn_all = button("Learn from all", lambda: self._apply(choose_unseen(lesson, 0)))
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addWidget(label(about, wrap=True))
        layout.addLayout(form)
        layout.addWidget(self.said)
        layout.addLayout(row(learn_all, None, button("Cancel", self.reject), self._keep))
        learn_all.setVisible(len(lesson.unseen) > 0)
        self.setMinimumWidth(document.appearance.px(440))
        self.count.textChanged.connect(self._explain)
        self._explain()

    def _explain(self) -> None:
        lesson = self._document.lesson
        try:
            count = count_of(lesson, self.count.text())
            left = lesson.words.count(len(lesson.all_bottles) - count)
            text, valid = f"{count:,} kept unseen, and {left} to learn from.", True
        except Refusal as refusal:
            text, valid = str(refusal), False
        self.said.setText(text)
        self.said.setAccessibleDescription(text)
        self._keep.setEnabled(valid)

    def _accept(self) -> None:
        lesson = self._document.lesson
        count = count_of(lesson, self.count.text())
        self._apply(choose_unseen(lesson, count, int(self.seed.value)))

    def _apply(self, lesson: Lesson) -> None:
        self._document.edit(lesson, "Unseen")
        self._document.select(len(lesson.bottles) if len(lesson.unseen) else 0)
        self.accept()
