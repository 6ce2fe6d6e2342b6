"""What a blind student does in the first minutes, and what they must hear."""


def hears(said, *phrases, never=()):
    for phrase in phrases:
        assert phrase in said, f"Orca did not say “{phrase}”"
    for phrase in ("<qt>", *never):
        assert phrase not in said, f"Orca said “{phrase}”"


def journey(user):
    for part in (steps, edits, reading_again, predicting, the_end, a_guide):
        print(f"\n{part.__name__.replace('_', ' ')}")
        part(user)


def steps(user):
    said = user.press("Right")
    hears(said, "Plummy cabernet", "Guess $12, error 10", "cabernet 9, plummy 8.5")
    hears(said, never=["viognier", "apricotty", "×"])
    assert said.count("Guess") == 1
    hears(user.press("space"), "Orchard viognier", never=["cabernet"])
    hears(user.press("ctrl+r", patience=3), never=["Guess"])
    assert user.press("ctrl+r").count("Guess") == 1
    hears(user.press("Home"), "At the start")
    user.press("Right")


def edits(user):
    hears(user.tab_to("Learning rate slider"), "0.1")
    hears(user.press("Right"), "0.2", "Settles in 83 rounds")
    user.press("shift+Tab")
    user.type("1.2")
    hears(user.press("Return"), "Blows up")
    user.type("0.1")
    hears(user.press("Return"), "Settles in 179 rounds")
    hears(user.tab_to("Plummy cabernet, $22"), "error now +8.75")
    hears(user.press("ctrl+z"), "Blows up")
    hears(user.press("ctrl+y"), "Settles in 179 rounds")
    hears(user.tab_to("viognier check box"), "not checked")
    hears(user.press("space"), "checked", "best fit")
    hears(user.press("ctrl+z"), "Settles in 179 rounds")


def reading_again(user):
    hears(user.tab_to("Worked step"), "1 × 8 + 0.5 × 8 = $12", "new weight 8 → 9")
    hears(user.tab_to("Weights chart"), "cabernet 9")
    hears(user.tab_to("Timeline"), "slider 1", "round 1 of 200")


def predicting(user):
    hears(user.press("ctrl+d"), "What is the guess?", never=["20.25"])
    user.type("41")
    hears(user.press("Return"), "Not yet", never=["20.25"])
    user.type("20.25")
    hears(user.press("Return"), "Right", "What is the error?")
    user.press("ctrl+d", patience=2)


def the_end(user):
    user.press("ctrl+t")
    user.type("0")
    hears(user.press("Return"), "price $4.25")
    hears(user.press("shift+Tab"), "Show the step")
    hears(user.press("End"), "What it learned in 200 rounds", "17 × cabernet")


def a_guide(user):
    user.press("alt+l")
    hears(user.press("h"), "Can you price wine?", "Your turn")
    hears(user.tab_to("Guide text", "shift+Tab"), "Can you price wine?")
    user.tab_to("cabernet weight")
    user.type("17")
    hears(user.press("Return"), "With cabernet at 17")
    user.tab_to("Next page", "shift+Tab")
    for page in (
        "Now the other three weights",
        "Think how it was done",
        "A computer can do the same",
        "it never tires",
        "Nobody told it",
    ):
        hears(user.press("space"), page, never=["You changed"])
