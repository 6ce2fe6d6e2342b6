"""Labels that would overlap, moved apart."""


def spread(wanted: list[float], gap: float, top: float, bottom: float) -> list[float]:
    """Places for labels, in their order, as near as can be to those wanted and `gap` apart."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    groups: list[tuple[float, int]] = []  # the first label's place, and how many follow on
    for index in order:
        place, count = wanted[index], 1
        while True:
            held = max(top, min(place, bottom - (count - 1) * gap))
            if not groups or groups[-1][0] + groups[-1][1] * gap <= held:
                break
            above, more = groups.pop()
            place = (above * more + (place - more * gap) * count) / (more + count)
            count += more
        groups.append((held, count))
    places = [first + index * gap for first, count in groups for index in range(count)]
    return [place for _, place in sorted(zip(order, places, strict=True))]
