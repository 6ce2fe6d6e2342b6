"""Nothing of Qt's is destroyed on a worker's thread."""

import gc
import threading
import weakref

from PySide6.QtWidgets import QMenu

from wine_gui.window.state.jobs import Worker


def test_widgets_among_the_garbage_wait_for_the_gui_thread(qtbot):
    freed_on, go, first, second = [], threading.Event(), Worker(), Worker()

    def allocate(_):
        go.wait()
        return len([[] for _ in range(20 * gc.get_threshold()[0])])

    gc.collect(0)
    menu = QMenu()
    menu.itself = menu
    weakref.finalize(menu, lambda: freed_on.append(threading.current_thread()))
    first.start(allocate, bool)
    second.start(bool, bool)
    second.wait()  # the end of one job must not expose another
    del menu
    go.set()
    first.close()
    assert gc.isenabled()
    gc.collect()
    assert freed_on == [threading.main_thread()]


def test_a_result_arrives_after_its_thread_has_ended(qtbot):
    worker, alive = Worker(), []
    for _ in range(50):
        worker.start(lambda _: threading.current_thread(), lambda one: alive.append(one.is_alive()))
        worker.wait()
    assert alive == [False] * 50
