"""Help's glossary: the lesson's words beside the textbook's."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QVBoxLayout, QWidget

from wine_gui.teaching.glossary import look_up
from wine_gui.window.widgets.controls import button, row


class GlossaryDialog(QDialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Glossary")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = QLineEdit(placeholderText="Find a word, such as epoch")
        self.search.setAccessibleName("Find a word")
        self.search.textChanged.connect(self._list)
        self.entries = QTextBrowser()
        self.entries.setAccessibleName("Glossary")
        self.entries.setTabChangesFocus(True)
        # With a text cursor, a screen reader can go through it line by line.
        self.entries.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        layout = QVBoxLayout(self)
        layout.addWidget(self.search)
        layout.addWidget(self.entries)
        layout.addLayout(row(None, button("Close", self.close)))
        self._list("")
        self.ensurePolished()
        line, room = self.fontMetrics().height(), self.screen().availableSize() * 0.9
        self.resize(min(line * 50, room.width()), min(line * 34, room.height()))

    def _list(self, text: str) -> None:
        rows = "".join(
            f"<tr><td><b>{escape(entry.word)}</b></td><td><i>{escape(entry.textbook)}</i></td>"
            f"<td>{escape(entry.meaning)}</td></tr>"
            for entry in look_up(text)
        )
        heads = "".join(
            f'<th align="left" width="{share}%">{head}</th>'
            for head, share in (("Here", 18), ("In a textbook", 32), ("Meaning", 50))
        )
        table = f'<table width="100%" cellpadding="5"><tr>{heads}</tr>{rows}</table>'
        self.entries.setHtml(table if rows else "No entry has that word.")


def show_glossary(parent: QWidget | None) -> GlossaryDialog:
    """Beside the window, which stays usable. Asking again brings the same one forward."""
    found = parent.findChildren(GlossaryDialog) if parent else []
    dialog = next((each for each in found if each.isVisible()), None) or GlossaryDialog(parent)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    return dialog
