"""Wine Weights: weight change = error × unit × learning rate."""

from wine_gui.model.lesson import Lesson
from wine_gui.model.run import Step
from wine_gui.model.wine_model import WineModel
from wine_gui.refusal import Refusal

__all__ = ["Lesson", "Refusal", "Step", "WineModel"]
