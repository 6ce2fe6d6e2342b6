"""Seeded random use of the real window. WINE_ACTIONS=50000 makes a long run of it."""

import os
import random
from collections import deque

import pytest

from tests.journeys.random_use.acts import Monkey
from tests.journeys.random_use.checks import check, check_pixels
from tests.journeys.random_use.ledger import Ledger

ACTIONS = int(os.environ.get("WINE_ACTIONS", "100"))
SEEDS = [int(seed) for seed in os.environ.get("WINE_SEED", "1").split(",")]


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # older Qt has only this constructor
@pytest.mark.parametrize("seed", SEEDS)
def test_random_use(window, tmp_path, qtbot, capsys, seed):
    ledger, last = Ledger(window), deque(maxlen=8)
    monkey = Monkey(window, tmp_path, random.Random(seed), ledger)
    with monkey, qtbot.capture_exceptions() as raised:
        for number in range(1, ACTIONS + 1):
            last.append(monkey.did)
            try:
                monkey.act()
                for _, error, trace in raised:
                    raise error.with_traceback(trace)
                ledger.check()
                check(window)
                if number % 25 == 0:
                    check_pixels(window, tmp_path)
            except Exception as error:
                window.grab().save(str(tmp_path / "window.png"))
                error.add_note(f"Action {number}, pictured in {tmp_path}, after:")
                error.add_note("\n".join("; ".join(each) for each in (*last, monkey.did)))
                raise
            if number % 1000 == 0:
                with capsys.disabled():
                    print(f"{number:,} actions", flush=True)
