"""The tests that Wine cannot run, each with the limit that stops it. under_wine.py loads this."""

import pytest

LIMITS = {}


def pytest_collection_modifyitems(items):
    for item in items:
        if limit := LIMITS.get(item.originalname):
            item.add_marker(pytest.mark.skip(reason=f"Wine: {limit}"))
