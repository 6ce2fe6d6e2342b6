"""Wine Weights: weight change = error × unit × learning rate."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wine_gui.model.lesson import Lesson
    from wine_gui.model.run import Step
    from wine_gui.model.wine_model import WineModel
    from wine_gui.refusal import Refusal

__all__ = ["Lesson", "Refusal", "Step", "WineModel"]
_HOMES = {
    "Lesson": "model.lesson",
    "Refusal": "refusal",
    "Step": "model.run",
    "WineModel": "model.wine_model",
}


def __getattr__(name: str) -> object:
    """Loaded on first use, so that the command can set NumPy up before it is imported."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
