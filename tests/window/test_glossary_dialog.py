import pytest

from wine_gui.teaching.glossary import look_up
from wine_gui.window.dialogs.glossary_dialog import show_glossary


@pytest.mark.parametrize(
    ("textbook", "word"),
    [
        ("feature", "trait"),
        ("Epoch", "round"),
        ("delta rule", "the rule"),
        ("LMS", "the rule"),
        ("stochastic gradient descent", "nudge"),
    ],
)
def test_a_textbook_word_leads_to_the_lessons(textbook, word):
    assert look_up(textbook)[0].word == word


def test_the_glossary_opens_once_and_can_be_searched(window, user):
    dialog = show_glossary(window)
    assert show_glossary(window) is dialog and "diverges" in dialog.entries.toPlainText()
    user.type("Find a word", "epoch")
    assert "round" in dialog.entries.toPlainText()
    assert "diverges" not in dialog.entries.toPlainText()
    user.type("Find a word", "<b>")
    assert dialog.entries.toPlainText() == "No entry has that word."
