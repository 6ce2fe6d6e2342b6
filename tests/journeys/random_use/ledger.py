"""An account of the user's work, kept apart from the window's, to show that none is lost."""

from wine_gui.files import lesson_file


def _work(saved):
    return saved.lesson, saved.pins


class Ledger:
    def __init__(self, window):
        self.window, self.document = window, window.document
        self.can_be_had_again = False  # what the present action brings in, such as an example
        self._history, self._file = self.document.history, None
        self._own = self._safe = _work(self.document.saved)
        self._checked = self._history, self.document.lesson
        self._discarded = self._guide_edited = self._asked_of_guide = self._undone = False
        self._edited_in_guide = self._left_in_guide = None
        self.document.opened.connect(self._opened)
        self.document.file_changed.connect(self._follow)

    def answered(self, question, answer):
        if "in the guide" in question:
            self._asked_of_guide = answer != "Cancel"
        elif answer == "Discard":
            self._discarded = True

    def _opened(self):
        document = self.document
        self._left_in_guide = self._left_in_guide or self._edited_in_guide
        if not document.aside and document.history is not self._history:
            assert self._own == self._safe or self._discarded, "unsaved work was replaced"
            self._history, self._file = document.history, None
            self._safe = _work(document.saved) if self.can_be_had_again else None

    def _follow(self):
        document = self.document
        self._own = _work(document.saved)
        self._edited_in_guide = document.lesson if document.guide_edited else None
        self._undone |= any(entry.lesson is self._checked[1] for entry in document.history.future)
        if document.file != self._file:
            self._file = document.file
            self._safe = _work(lesson_file.load(document.path))
            assert self._safe == self._own, "the file is not what is on screen"

    def check(self):
        document, (history, lesson) = self.document, self._checked
        assert self.window.isWindowModified() == (self._own != self._safe)
        if history is document.history:
            # A gesture's edits are one entry, and a guide's own pages need none.
            kept = [entry.lesson for entry in history.past] + [document.lesson]
            merged = history.past and history.past[-1].gesture is not None
            if not (merged or self._undone or (document.aside and not self._guide_edited)):
                assert any(each == lesson for each in kept[::-1]), "an edit cannot be undone"
        if self._left_in_guide not in (None, document.lesson):
            assert self._asked_of_guide, "changes made in a guide vanished"
        self._checked = document.history, document.lesson
        self._guide_edited, self._left_in_guide = document.guide_edited, None
        self._discarded = self._asked_of_guide = self._undone = self.can_be_had_again = False
