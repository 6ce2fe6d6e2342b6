"""What macOS needs of the menus, as far as it can be seen on any system."""

from types import SimpleNamespace

import pytest
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from wine_gui.window import menus


@pytest.fixture
def as_on_macos(monkeypatch):
    monkeypatch.setattr(menus, "sys", SimpleNamespace(platform="darwin"))


@pytest.fixture
def edit(as_on_macos, window):
    (menu,) = (each for each in window.findChildren(QMenu) if each.title() == "&Edit")
    return {action.text(): action for action in menu.actions()}


def test_no_menu_is_empty_before_it_is_opened(window):
    assert all(each.actions() for each in window.menuBar().findChildren(QMenu))


def test_the_clipboards_keys_belong_to_items_that_native_dialogs_know(edit):
    paste = QKeySequence(QKeySequence.StandardKey.Paste)
    assert [name for name, action in edit.items() if paste in action.shortcuts()] == ["Paste"]
    assert all(edit[name].shortcut() for name in ("Cut", "Copy", "Select All"))


def test_the_items_work_on_the_field_that_has_the_focus(edit, user):
    field = user.type("Learning rate", "0.25", enter=False)
    for name in ("Select All", "Cut"):
        edit[name].trigger()
    assert (field.text(), QGuiApplication.clipboard().text()) == ("", "0.25")
    edit["Paste"].trigger()
    assert field.text() == "0.25"


def test_a_paste_outside_a_field_brings_in_a_table(edit, user, window, answer):
    QGuiApplication.clipboard().setText("oak\tprice\n1\t10\n0.5\t5\n")
    user.find("Step").setFocus()
    answer("Import")
    edit["Paste"].trigger()
    assert window.document.lesson.traits == ("oak",)
