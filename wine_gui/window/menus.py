"""Every command, with its keys and its place in the menus."""

import sys
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu

from wine_gui.export import formats
from wine_gui.model import edits
from wine_gui.model.lesson import capital
from wine_gui.model.rule import Rule
from wine_gui.teaching.working import place
from wine_gui.view_table import CHARTS
from wine_gui.views.theme import THEMES
from wine_gui.views.view import chart_title
from wine_gui.window.dialogs.lesson_files import LessonFiles
from wine_gui.window.dialogs.unseen_dialog import UnseenDialog, toggle_unseen
from wine_gui.window.lessons_menu import fill_lessons_menu
from wine_gui.window.state.document import Document
from wine_gui.window.state.playback import SPEEDS, Playback
from wine_gui.window.widgets.clipboard_items import add_clipboard_items
from wine_gui.window.widgets.controls import finish_typing, literal
from wine_gui.window.workspace import Workspace

if TYPE_CHECKING:
    from wine_gui.window.dialogs.exports import Exports

Keys = str | QKeySequence.StandardKey


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        document: Document,
        playback: Playback,
        files: LessonFiles,
        panels: Workspace,
    ) -> None:
        self._window, self._document, self._playback = window, document, playback
        self._files, self._panels = files, panels
        self.actions: dict[str, QAction] = {}
        bar = window.menuBar()
        self.export_menu, self.speeds = QMenu("&Export", window), QMenu("S&peed", window)
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._run(bar.addMenu("&Run"))
        self._view(bar.addMenu("&View"))
        fill_lessons_menu(bar.addMenu("&Lessons"), document, files, lambda: panels.guide)
        self._help(bar.addMenu("&Help"))
        document.scene_changed.connect(self._enable)
        document.file_changed.connect(self._enable)
        self._enable()

    def _add(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[], object],
        *keys: Keys,
        ticked: Callable[[], bool] | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(finish_typing)
        action.triggered.connect(lambda: act())
        if ticked:
            action.setCheckable(True)
            menu.aboutToShow.connect(lambda: action.setChecked(ticked()))
        name = text.replace("&", "").rstrip("…")
        action.setObjectName(name)
        self.actions[name] = action
        self._window.addAction(action)  # so that its keys work while the menus are hidden
        return action

    @staticmethod
    def _filled(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
        def refill() -> None:
            menu.clear()
            fill(menu)

        menu.addAction("…")  # until it opens: macOS leaves an empty menu out
        menu.aboutToShow.connect(refill)

    def _file(self, menu: QMenu) -> None:
        window, files, key = self._window, self._files, QKeySequence.StandardKey
        self._add(menu, "&New", files.new, key.New)
        self._add(menu, "&Open a lesson or a table…", files.open, key.Open)
        self._filled(menu.addMenu("Open &recent"), files.fill_recent)
        self._add(menu, "&Save", files.save, key.Save)
        self._add(menu, "Save &as…", files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        menu.addMenu(self.export_menu)
        self._exports(self.export_menu)
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q")

    @cached_property
    def exports(self) -> "Exports":
        """Loaded when first wanted, like the dialogs, to keep start-up short."""
        from wine_gui.window.dialogs.exports import Exports

        return Exports(self._window, self._document)

    def _exports(self, menu: QMenu) -> None:
        def paused() -> "Exports":
            self._playback.pause()
            return self.exports

        def make(entry: str) -> None:
            paused().make(entry)

        self._add(menu, "&Slide as PNG…", lambda: paused().slide(), "Ctrl+Shift+E")
        self._add(menu, "&Copy slide", lambda: paused().copy_slide(), "Ctrl+Shift+C")
        self._add(menu, "&Repeat last export", lambda: paused().repeat(), "F9")
        menu.addSeparator()
        for entry in formats.MENU:
            keys = ["Ctrl+E"] if entry == formats.PICTURES else []
            self._add(menu, entry, partial(make, entry), *keys)

    def _edit(self, menu: QMenu) -> None:
        document = self._document
        self._add(menu, "&Undo", lambda: document.history.undo(), "Ctrl+Z")
        self._add(menu, "&Redo", lambda: document.history.redo(), "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "Copy as P&ython", self._panels.worked.copy_as_python)
        paste = self._add(menu, "&Paste a table…", self._files.paste_table)
        if sys.platform == "darwin":
            add_clipboard_items(menu, paste.trigger)
        else:
            paste.setShortcut(QKeySequence.StandardKey.Paste)
        self._add(menu, "&Edit the table…", self._files.edit_table, "Ctrl+Shift+T")
        self._add(menu, "&Starting weights, rounds and words…", self.show_setup, "Ctrl+L")
        menu.addSeparator()
        self._add(menu, "&Tune for me", self._tune)
        self._add(menu, "&Keep some unseen…", lambda: self._show_one(UnseenDialog))
        self._add(
            menu,
            "Keep this one u&nseen",
            lambda: toggle_unseen(document),
            "Ctrl+K",
            ticked=lambda: document.selected >= max(len(document.lesson.bottles), 1),
        )
        self._add(menu, "S&huffle", self._shuffle)
        self._add(menu, "&Continue from here", self._document.continue_from_here)

    def show_setup(self) -> None:
        from wine_gui.window.dialogs.setup_dialog import SetupDialog

        self._show_one(SetupDialog)

    def _show_one(self, kind: Callable[[QMainWindow, Document], QDialog]) -> None:
        """A dialog that stays beside the window, and of which there is only ever one."""
        shown = (each for each in self._window.findChildren(QDialog) if type(each) is kind)
        dialog = next(shown, None) or kind(self._window, self._document)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()
        dialog.activateWindow()

    def _tune(self) -> None:
        from wine_gui.window.dialogs.tuning import tune

        tune(self._window, self._document)

    def _shuffle(self) -> None:
        from numpy.random import default_rng

        self._document.edit(edits.shuffle(self._document.lesson, default_rng()), "Shuffle")

    def _run(self, menu: QMenu) -> None:
        document, playback = self._document, self._playback

        def by_hand(move: Callable[[], object]) -> Callable[[], object]:
            def act() -> None:
                playback.pause()
                move()

            return act

        self._add(menu, "&Step", by_hand(document.forward), "Right")
        self._add(menu, "&Back", by_hand(document.backward), "Left")
        for name, key in (("Clicker forward", "PgDown"), ("Clicker back", "PgUp")):
            act = partial(self._click_on, key == "PgDown")
            menu.removeAction(self._add(menu, name, act, key))
        self._add(menu, "R&ound", by_hand(document.finish_round), "Shift+Right")
        self._add(menu, "&Run", playback.toggle, "Ctrl+R", ticked=lambda: playback.running)
        self._add(
            menu, "Go to the e&nd", by_hand(lambda: document.seek(document.scene.run.end)), "End"
        )
        self._add(menu, "R&eset", by_hand(lambda: document.seek(0)), "Home")
        menu.addMenu(self.speeds)
        for speed, text in SPEEDS.items():
            chosen = partial(lambda speed: playback.speed == speed, speed)
            self._add(self.speeds, text, partial(playback.set_speed, speed), ticked=chosen)
        self._filled(menu.addMenu("&Moments"), self._moments)
        menu.addSeparator()
        rules = menu.addMenu("R&ule")
        for rule in Rule:
            chosen = partial(lambda rule: document.lesson.rule is rule, rule)
            self._add(rules, rule.label, partial(self._set_rule, rule), ticked=chosen)
        self._add(
            menu, "B&ase price", self._toggle_base_price, ticked=lambda: document.lesson.base_price
        )
        menu.addSeparator()
        self._add(
            menu,
            "Sta&ge by stage",
            lambda: document.set_staging(not document.staging),
            "Ctrl+G",
            ticked=lambda: document.staging,
        )
        self._add(
            menu,
            "Pre&dict, then reveal",
            lambda: document.set_predicting(not document.predicting),
            "Ctrl+D",
            ticked=lambda: document.predicting,
        )
        trial = self._add(menu, "&Try a bottle…", self._panels.worked.try_one, "Ctrl+T")
        menu.aboutToShow.connect(
            lambda: trial.setText(f"&Try a {literal(document.lesson.words.bottle)}…")
        )

    def _click_on(self, forward: bool) -> None:
        """A clicker's two buttons: the pages of a guide that is being presented, or else steps."""
        if self._document.presenting and self._document.aside:
            guide = self._panels.guide
            (guide.next if forward else guide.previous).click()
        else:
            self.actions["Step" if forward else "Back"].trigger()

    def _set_rule(self, rule: Rule) -> None:
        self._document.edit(self._document.lesson.but(rule=rule), "Rule")

    def _toggle_base_price(self) -> None:
        lesson = self._document.lesson
        self._document.edit(edits.with_base_price(lesson, not lesson.base_price), "Base price")

    def _moments(self, menu: QMenu) -> None:
        scene = self._document.scene
        for moment in scene.told_moments:
            action = menu.addAction(
                literal(f"{moment.title} ({place(scene.lesson, moment.position)})")
            )
            action.triggered.connect(lambda _=False, at=moment.position: self._document.seek(at))
        if not scene.told_moments:
            menu.addAction("None so far" if scene.moments else "None in this run").setEnabled(False)

    def _view(self, menu: QMenu) -> None:
        panels, document, appearance = self._panels, self._document, self._document.appearance
        self._add(
            menu,
            "&Present",
            lambda: document.set_presenting(not document.presenting),
            "F5",
            "Shift+F5",
        )
        card, side = panels.card_divider, panels.side_divider
        self._add(menu, "&Chart only", card.toggle, "Ctrl+F", ticked=lambda: card.shut)
        self._add(menu, "Si&de panel", side.toggle, ticked=lambda: not side.shut)
        menu.addSeparator()
        worked, hand = panels.worked, document.by_hand
        self._add(menu, "By &hand", hand.toggle, "Ctrl+J", ticked=lambda: bool(document.scene.hand))
        self._add(
            menu,
            "&What it learned",
            worked.toggle_learned,
            "Ctrl+I",
            ticked=lambda: worked.shows_learned,
        )
        self._add(
            menu,
            "The te&xtbook’s way",
            worked.toggle_textbook,
            "Ctrl+U",
            ticked=lambda: document.scene.textbook,
        )
        menu.addSeparator()
        for number, name in enumerate(CHARTS, 1):
            chosen = partial(lambda name: document.chart == name, name)
            title = chart_title(name, document.lesson)
            action = self._add(
                menu, title, partial(document.show_chart, name), f"Ctrl+{number}", ticked=chosen
            )
            menu.aboutToShow.connect(partial(self._retitle, action, name))
        menu.addSeparator()
        self._add(
            menu, "Zoom &in on the position", lambda: panels.charts.chart.zoom_by(0.4), "Ctrl+]"
        )
        self._add(menu, "Zoom &out", lambda: document.set_view(zoom=None), "Ctrl+[")
        self._add(menu, "Pin this &run", document.pin, "Ctrl+P")
        self._add(menu, "&Unpin", lambda: document.set_pins(()))
        self._add(
            menu,
            "&Best fit",
            lambda: document.set_view(best_fit=not document.scene.best_fit),
            "Ctrl+B",
            ticked=lambda: document.scene.best_fit,
        )
        menu.addSeparator()
        themes = menu.addMenu("&Theme")
        for theme in THEMES.values():
            chosen = partial(lambda theme: appearance.theme is theme, theme)
            self._add(themes, capital(theme.name), partial(appearance.choose, theme), ticked=chosen)
        self._add(menu, "&Larger text", lambda: appearance.resize_text(1), "Ctrl++", "Ctrl+=")
        self._add(menu, "&Smaller text", lambda: appearance.resize_text(-1), "Ctrl+-")

    def _retitle(self, action: QAction, name: str) -> None:
        action.setText(literal(chart_title(name, self._document.lesson)))

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Keys", self._show_keys, "F1")
        self._add(menu, "The &textbook’s words", self._show_glossary)
        self._add(menu, "Add to the system’s &menu and desktop", self._install)
        self._add(menu, "&About", self._show_about)

    def _show_keys(self) -> None:
        from wine_gui.window.dialogs.help_dialogs import show_keys

        show_keys(self._window, filter(QAction.isVisible, self._window.actions()))

    def _show_glossary(self) -> None:
        from wine_gui.window.dialogs.glossary_dialog import show_glossary

        show_glossary(self._window)

    def _show_about(self) -> None:
        from wine_gui.window.dialogs.help_dialogs import show_about

        show_about(self._window)

    def _install(self) -> None:
        from wine_gui.desktop import install

        self._document.say(" ".join(install(False)))

    def _enable(self) -> None:
        scene = self._document.scene
        for name in ("Step", "Round", "Run", "Go to the end"):
            self.actions[name].setEnabled(scene.position < scene.run.end)
        history = self._document.history
        for name, entries in (("Undo", history.past), ("Redo", history.future)):
            self.actions[name].setEnabled(bool(entries))
            self.actions[name].setText(f"&{name} {literal(entries[-1].label) if entries else ''}")
