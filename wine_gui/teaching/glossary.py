"""The lesson's words beside the textbook's."""

from typing import NamedTuple


class Entry(NamedTuple):
    word: str
    textbook: str
    meaning: str


GLOSSARY = (
    Entry("bottle", "training example, sample", "One thing to learn from: units and a price."),
    Entry("trait", "feature, input", "Something a bottle can have more or less of."),
    Entry("unit", "feature value, input activation", "How much of a trait one bottle has."),
    Entry("silent trait", "zero input", "A trait with unit 0. This bottle cannot move its weight."),
    Entry("price", "target, label", "The right answer for a bottle."),
    Entry("weight", "weight, coefficient, parameter", "What one unit of a trait adds to a guess."),
    Entry("base price", "bias, intercept", "The weight of a trait with unit 1 on every bottle."),
    Entry("guess", "prediction, output of a linear model", "Unit × weight, added up."),
    Entry("error", "residual, delta", "Price − guess. It is negative when the guess is too high."),
    Entry("change", "weight update", "What one bottle asks to have added to one weight."),
    Entry("learning rate", "learning rate, step size", "The share of a full correction to take."),
    Entry("step", "iteration", "One bottle going through the rule."),
    Entry("round", "epoch", "Every bottle once, in order."),
    Entry(
        "the rule",
        "delta rule, least mean squares (LMS), Widrow–Hoff rule",
        "Weight change = error × unit × learning rate.",
    ),
    Entry(
        "nudge",
        "stochastic gradient descent (SGD), online learning",
        "Apply the rule after each bottle: a step downhill on half its squared error. "
        "Textbooks usually shuffle the bottles; here they keep their order.",
    ),
    Entry(
        "close the gap",
        "Kaczmarz method, normalised LMS with step size 1",
        "Change the weights just enough to make this bottle’s guess exact.",
    ),
    Entry(
        "once a round",
        "batch gradient descent",
        "Work out every bottle’s changes from the same weights, then apply their mean.",
    ),
    Entry(
        "typical miss",
        "root mean square error (RMSE)",
        "Square every bottle’s error, take the mean, then the square root.",
    ),
    Entry("best fit", "least-squares solution", "The weights with the smallest typical miss."),
    Entry("landscape", "loss surface, error surface", "The miss for every choice of two weights."),
    Entry("settles", "converges", "The weights stop moving."),
    Entry("still learning", "not yet converged", "More rounds would bring the weights closer."),
    Entry("swings, hovers", "limit cycle", "The weights go round the same loop every round."),
    Entry("blows up", "diverges", "The weights grow without bound."),
    Entry(
        "traits that come together",
        "collinear features",
        "No bottle tells them apart, so many sets of weights fit equally well.",
    ),
    Entry("scaling", "normalisation", "Bringing a trait’s own numbers within 0 to 1, as units."),
    Entry(
        "reference", "baseline category", "The value of a category that the rest are set against."
    ),
    Entry(
        "line of guesses",
        "regression line, linear regression",
        "With one trait, the base price is its intercept and the weight sets its slope.",
    ),
    Entry(
        "guessing the average",
        "baseline, null model",
        "The same guess for every bottle. R² is the share of its squared miss that a model saves.",
    ),
    Entry("bottles learned from", "training set", "The bottles that go through the rule."),
    Entry(
        "unseen bottles",
        "test set, hold-out set",
        "Bottles kept out of learning, to show how the weights do on new ones.",
    ),
    Entry(
        "fitting too well",
        "overfitting",
        "Meeting the prices learned from, luck and all, and so missing unseen ones.",
    ),
    Entry("squared error", "loss, cost, objective", "L = ½ error². The rule makes it smaller."),
    Entry(
        "slope",
        "gradient, partial derivative",
        "How fast L changes as one weight rises: −error × unit.",
    ),
    Entry(
        "a step downhill",
        "gradient descent",
        "Moving each weight against its slope: w ← w + η(y − ŷ)x, where η is the learning rate.",
    ),
    Entry("the model", "linear neuron, Adaline", "Units in, one weight each, and one guess out."),
    Entry(
        "layers of such models",
        "neural network",
        "Each one’s guess, bent by a fixed curve, is a unit for the next layer.",
    ),
    Entry(
        "passing the error back",
        "backpropagation",
        "Giving each neuron its share of the error, so that its weights can take the same step.",
    ),
)


def look_up(text: str) -> list[Entry]:
    """The entries that hold every word of the text."""
    words = text.casefold().split()
    return [each for each in GLOSSARY if all(word in " ".join(each).casefold() for word in words)]
