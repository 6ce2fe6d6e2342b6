"""Made-up tables to import, and things to type."""

NUMBERS = ["0", "1", "0.5", "0.25", "22", "18", "7,5", "$41", "-3", "1/3", "40", "2"]
NUMBERS += ["1e-9", "1e-40", "1e12", "1e99", "what"]
RATES = ["0", "0.01", "0.1", "0.1", "0.3", "0.764", "1", "1.5", "1e-9", "1e6", "-1"]
NAMES = ["", "R&D <b>x</b>", "=1+1", "long " * 16, "pizza", "kind: a", "cabernet", "7"]


def table(random, between=","):
    """Measurements, ticks and a category, in any mixture, under a price that follows them."""
    kinds = random.sample(["area", "age", "garden", "town", "year"], random.choice([1, 1, 2, 3, 5]))
    lines = [["name", *kinds, random.choice(["price", "sales"])]]
    for number in range(random.choice([2, 5, 9, 30, 70])):
        row = {
            "area": random.randrange(300, 3000) / 10,
            "age": random.randrange(-5, 80),
            "garden": random.randrange(2),
            "town": random.choice(["Ash", "Birch", "Cedar"]),
            "year": random.randrange(1990, 2025),
        }
        price = 40 + 1.3 * row["area"] - row["age"] + 25 * row["garden"] + random.gauss(0, 9)
        lines.append([f"House {number + 1}", *(row[kind] for kind in kinds), f"{price:.2f}"])
    return "".join(between.join(map(str, line)) + "\n" for line in lines)
