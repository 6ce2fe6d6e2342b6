from collections import Counter

from PySide6.QtGui import QAction


def test_no_two_commands_share_a_key(window):
    actions = window.findChildren(QAction)
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert [key for key, uses in keys.items() if uses > 1] == []
