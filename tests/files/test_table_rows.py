"""Which rows, numbers and words a table gives, where a quick look would get them wrong."""

import random
import statistics

import pytest

from wine_gui import Refusal
from wine_gui.files.tables import read_lesson
from wine_gui.files.tables.roles import Role, proposed_choices
from wine_gui.files.tables.source import open_source
from wine_gui.files.tables.table import read_table

FOUR = "A,1,22 / B,0,14 / C,1,18 / D,0,16"


def lines(text):
    return text.replace(" / ", "\n") + "\n"


@pytest.fixture
def read(tmp_path):
    def read(text, name="table.csv", saved_as="utf-8", **options):
        (tmp_path / name).write_bytes(lines(text).encode(saved_as))
        return read_lesson(tmp_path / name, rate=0.1, **options)

    return read


@pytest.mark.parametrize(
    "rows",
    [
        f"Average,0.5,17.5 / {FOUR}",
        f"{FOUR} / Average,0.5,17.5 / Std dev,0.58,3.42 / Count,4,4 / Min,0,14 / Max,1,22",
        f"{FOUR} / Total,0.5,70",
        "A,1,22 / B,0,14 / Red Total,1,36 / C,1,18 / D,0,16 / White Total,1,34 / Grand Total,2,70",
        "A,1,22 / Subtotal,1,22 / B,0,14 / C,1,18 / D,0,16 / Subtotal,1,48",
        "Red total,1,36 / A,1,22 / B,0,14 / White total,1,34 / C,1,18 / D,0,16",
        "Reds,, / A,1,22 / B,0,14 / Mean,0.5,18 / Whites,, / C,1,18 / D,0,16 / Mean,0.5,17",
    ],
)
def test_summaries_are_left_out_wherever_they_stand(read, rows):
    imported = read(f"name,oak,price / {rows}")
    assert imported.lesson.names == tuple("ABCD")
    assert any("a summary of other rows" in note for note in imported.notes)


def test_a_summary_may_speak_of_a_category(read):
    rows = "A,red,22 / B,white,14 / C,red,18 / D,white,16 / ,red average,20 / ,white average,15"
    lesson = read(f"name,colour,price / {rows}").lesson
    assert (lesson.names, lesson.traits) == (tuple("ABCD"), ("colour: red", "colour: white"))


def test_a_name_is_not_enough_to_make_a_summary(read):
    pupils = (
        "name,hours,slept,price / Ana,2,7,61 / Ben,5,8,80 / Eva,3,6,66 / Min,4,7,75 / Max,1,8,55"
    )
    assert len(read(pupils).lesson.bottles) == 5
    assert read(pupils + " / Average,3,7.2,67.4").lesson.names[-1] == "Max"
    stations = "North,8,1,1.79 / Total,6,1,1.82 / Harbour,4,0,1.75 / Ridge,6,0,1.77"
    assert len(read(f"station,pumps,shop,price / {stations}").lesson.bottles) == 4


def test_summaries_of_random_tables(read):
    chance = random.Random(1)
    known = {"Sum": sum, "Mean": statistics.fmean, "Median": statistics.median, "Max": max}
    for _ in range(40):
        table = [
            [chance.randrange(2, 900) / 4 for _ in "abc"] for _ in range(chance.randrange(3, 9))
        ]
        rows = [[f"Item {n}", *row] for n, row in enumerate(table)]
        for label in chance.sample(list(known), 2):
            numbers = (round(known[label](column), 2) for column in zip(*table, strict=True))
            rows.insert(chance.randrange(len(rows) + 1), [label, *numbers])
        text = " / ".join(["name,a,b,price", *(",".join(map(str, row)) for row in rows)])
        assert read(text).lesson.prices.tolist() == [row[2] for row in table]


@pytest.mark.parametrize(
    "cells", [("13.5%", "12%"), ("1", "0.97"), ("0.135", "0.12"), ("50%", "100%")]
)
def test_a_blank_measurement_is_missing_even_within_0_to_1(read, cells):
    imported = read("name,alcohol,price / A,{},22 / B,,14 / C,{},18".format(*cells))
    assert imported.lesson.names == ("A", "C")
    assert imported.notes[0] == "Left out row 3: “alcohol” is missing."


def test_a_tick_sheets_blanks_are_0_with_a_note(read):
    imported = read("oak,fruit,price / x,½,22 / ,1,14 / x,,18")
    assert imported.lesson.units.tolist() == [[1, 0.5], [0, 1], [1, 0]]
    assert imported.notes == ["Blanks among the ticks of “oak”, “fruit” count as 0."]


def test_a_column_that_is_mostly_missing_goes_and_the_rows_stay(read):
    imported = read("age,deck,price / 30,,22 / 41,7,14 / 25,,18 / 33,,16")
    assert (imported.lesson.traits, len(imported.lesson.bottles)) == (("age",), 4)


@pytest.mark.parametrize(
    "values",
    ["NA EU NA EU AS AS", "N S N N", "x y x y", "n e s w n e s w", "3A 3B 3A 3B", "no no some no"],
)
def test_every_value_of_a_category_counts(read, values):
    rows = (f"{value},{10 + row}" for row, value in enumerate(values.split()))
    lesson = read(" / ".join(["kind,price", *rows])).lesson
    assert lesson.traits == tuple(f"kind: {value}" for value in dict.fromkeys(values.split()))
    assert lesson.units.sum(axis=1).tolist() == [1] * len(values.split())


def test_a_blank_in_a_category_is_one_more_value(read):
    lesson = read("kind,price / a,1 / b,2 / ,3 / a,4 / b,5").lesson
    assert lesson.traits == ("kind: a", "kind: b", "kind: blank")


def test_a_value_takes_its_usual_spelling_and_day_numbers_are_dates(read):
    rows = "north.,45356,1 / North,45397,2 / South,45261,3 / North,45311,4 / South,45333,5"
    assert read(f"side,bought,price / {rows}").lesson.traits == ("side: North", "side: South")


def test_numbers_with_units(read):
    lesson = read(
        'motor,ridden,area,age,price / 250 W,"1,200 km",50 m2,1 year,910 / '
        "500W,800 km,61.5 m2,3 years,1190 / 250 W,0,7 m2,2 years,560"
    ).lesson
    assert lesson.traits == ("motor (W)", "ridden (km)", "area (m2)", "age (years)")
    assert lesson.units.tolist() == [[250, 1200, 50, 1], [500, 800, 61.5, 3], [250, 0, 7, 2]]


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        ("750 ml|375 ml|1.5 l|750 ml", "row 4: “size” mixes “ml” and “l” (cell A4 is “1.5 l”)"),
        ("750 ml|3 l|1.5 l|750 ml", "Left out “size”: it mixes “ml” and “l”"),
        ("5000|6000|7k|8000", "row 4: “size” mixes “k” and plain numbers"),
        ("$5|US$6|7 €|USD 8", "row 4: “size” mixes “$” and “US$” and “€”"),
        ("13%|12%|14|11%", "row 4: “size” mixes “%” and plain numbers"),
    ],
)
def test_mixed_units_are_named_and_never_compared(read, cells, note):
    rows = (f"{cell},{row % 2},{10 + row}" for row, cell in enumerate(cells.split("|")))
    assert note in read(" / ".join(["size,oak,price", *rows])).notes[0]


def test_names_that_begin_with_a_number_stay_names(read):
    streets = ("12 Elm", "7 Oak", "3 Ash", "9 Fir", "4 Yew")
    rows = (f"{street},{n % 2},{n}" for n, street in enumerate(streets))
    assert read(" / ".join(["address,garden,price", *rows])).lesson.names == streets


def test_a_header_may_be_years_or_in_single_quotes(read):
    rows = "Peru,2.4,2.3,2.2 / Chad,6.4,6.3,6.2"
    for header in ("country,2019,2020,2021", "'country','2019','2020','2021'"):
        lesson = read(f"{header} / {rows}", price="2021").lesson
        assert (lesson.traits, lesson.names) == (("2019", "2020"), ("Peru", "Chad"))


def test_spaces_and_tabs_together_with_quoted_names(read):
    text = 'mpg hp\tname / 18.0   130.\t"ford pinto" / 15.0   ?\t"amc x" / 24.0   95.\t"fiat 128"'
    lesson = read(text, price="mpg").lesson
    assert (lesson.names, lesson.units.tolist()) == (("ford pinto", "fiat 128"), [[130], [95]])


@pytest.mark.parametrize("title", ["", "Age: 16 years and over / "])
def test_spaces_in_names_and_titles_do_not_cut_a_csv(read, title):
    rows = "Lot 12 red,A1,Q01,3,5 / Lot 7 white,B2,Q02,4,8 / Lot 9 red,C3,Q03,6,9"
    imported = read(f"{title}the lot,bin code,due in,age now,paid / {rows}", price="paid")
    assert imported.lesson.prices.tolist() == [5, 8, 9]


def test_decimal_commas_between_spaces_with_no_header(read):
    lesson = read("2,5 7,1 / 4,0 10,2 / 5,5 12,8", price="column B").lesson
    assert lesson.prices.tolist() == [7.1, 10.2, 12.8]


def test_a_short_row_among_spaces_is_not_read_shifted(read):
    imported = read("a b price / 1 2 3 / 2 3 5 / 4 1 5 / 7 9 / 3 3 6")
    assert imported.lesson.prices.tolist() == [3, 5, 5, 6]
    assert "row 5: more or fewer cells" in imported.notes[0]


@pytest.mark.parametrize(
    ("header", "encoding"), [("重量", "gbk"), ("вес", "cp1251"), ("słodycz", "cp1250")]
)
def test_an_encoding_is_stated_and_can_be_named(read, header, encoding):
    text = f"{header};price / 1;2 / 3;4"
    assert "Windows-1252" in read(text, saved_as=encoding).notes[0]
    with pytest.raises(Refusal, match=r"no column.*--encoding"):
        read(text, saved_as=encoding, traits=[header])
    imported = read(text, saved_as=encoding, encoding=encoding)
    assert (imported.lesson.traits, imported.notes) == ((header,), [])
    for wrong, why in (("utf8", "not UTF-8"), ("klingon", "no encoding"), ("hex", "no encoding")):
        with pytest.raises(Refusal, match=why):
            read(text, saved_as=encoding, encoding=wrong)


@pytest.mark.parametrize("stray", [9999, -999])
def test_one_far_value_gets_a_note(read, stray):
    (note,) = read(f"age,price / 21,10 / 34,14 / {stray},15 / 45,17 / 52,19").notes
    assert f"cell A4 is “{stray}”, far outside" in note


def test_a_row_that_is_left_out_gets_one_note(read):
    imported = read("name,a,b,price / A,1,2,3 / B,lots,n/a,4 / C,3,4,6 / D,,,class")
    assert [note[:15] for note in imported.notes] == ["Left out row 5:", "Left out row 3:"]


@pytest.mark.parametrize(
    "last",
    ["year / 2021 / 2022 / 2020", "made / 1999 / 2004 / 2010", "id / 7 / 3 / 9", "k / 5 / 5 / 5"],
)
def test_a_year_an_id_or_a_constant_is_never_proposed(last):
    rows = zip(["wing,mass", "98,41", "102,44", "48,10"], last.split(" / "), strict=True)
    table = read_table(open_source("\n".join(map(",".join, rows))))
    assert [column.title for column in proposed_choices(table).having(Role.PRICE)] == ["mass"]


@pytest.mark.parametrize(
    ("file", "names", "counted"),
    [
        ("data.csv", "car_name", "2 cars"),
        ("data.csv", "Brewery name", "2 breweries"),
        ("Housing2024.csv", "name", "2 houses"),
        ("city-prices.csv", "name", "2 cities"),
        ("results.csv", "first name", "2 rows"),
    ],
)
def test_the_word_for_a_row(read, file, names, counted):
    assert read(f"{names},a,price / A,1,2 / B,2,3", file).lesson.words.count(2) == counted


@pytest.mark.parametrize(
    ("header", "word", "sign"),
    [
        ("SalePrice", "SalePrice", "$"),
        ("Rent (€)", "rent", "€"),
        ("Preis", "preis", ""),
        ("sales", "sales", ""),
        ("log price", "log price", ""),
        ("price index", "price index", ""),
        ("price ($1000s)", "price ($1000s)", ""),
        ("mass (g)", "mass (g)", ""),
    ],
)
def test_only_money_gets_a_sign(read, header, word, sign):
    words = read(f"a,{header} / 1,2 / 2,3", price=header).lesson.words
    assert (words.price, words.currency) == (word, sign)


def trait_of(read, *cells, header="t", **options):
    rows = (f"{cell};{10 + row * row}" for row, cell in enumerate(cells))
    lesson = read(" / ".join([f"{header};price", *rows]), **options).lesson
    return lesson.traits[0], lesson.units[:, 0].tolist()


@pytest.mark.parametrize(
    ("cells", "name", "numbers"),
    [
        ("$950K|$40.5M|$1.1k|$12", "t", [950_000, 40_500_000, 1100, 12]),
        ("21:30|58:15|1:02:45", "t", [21.5, 58.25, 62.75]),
        ("8/10|10/10|6.5/10", "t (out of 10)", [8, 10, 6.5]),
        ("5'6\"|6'0\"|5 ft 11", "t (in)", [66, 72, 71]),
        ("40[a]|52*|−3", "t", [40, 52, -3]),
        ("2026-03-01|2026-03-04|2026-02-27", "days since 2026-02-27", [2, 5, 0]),
        ("2/28/26|3/1/26|3/14/26", "days since 2026-02-28", [0, 1, 14]),
        ("28/02/2026|01/03/2026|14/03/2026", "days since 2026-02-28", [0, 1, 14]),
        ("01.02.2026|01.03.2026|01.05.2026", "months since 2026-02", [0, 1, 3]),
        ("Nov-25|Dec-25|Feb-26", "months since 2025-11", [0, 1, 3]),
        ("5 May 1999|5 May 2001|5 May 2004", "years since 1999", [0, 2, 5]),
        ("Mar 1, 2026 6:00 pm|Mar 2, 2026 12:00 am", "days since 2026-03-01", [0.75, 1]),
        ("November|December|February", "months since November", [0, 1, 3]),
    ],
)
def test_measures_and_dates_as_people_write_them(read, cells, name, numbers):
    assert trait_of(read, *cells.split("|")) == (name, numbers)


def test_dates_are_never_guessed(read):
    packed = trait_of(read, "20260228", "20260301", header="date")
    assert packed == ("days since 2026-02-28", [0, 1])
    assert trait_of(read, "46081", "46082", header="date") == packed
    with pytest.raises(Refusal, match="“1/2/2026” could have its day or month first"):
        trait_of(read, "1/1/2026", "1/2/2026", "1/3/2026")
    with pytest.raises(Refusal, match="“Jan 15” is not a whole date"):
        trait_of(read, "Jan 15", "Jan 22", "Jan 29")
    imported = read("when,price / 2026-01-30,1 / 2026-02-30,2 / 2026-02-02,3")
    assert imported.lesson.names == ("2026-01-30", "2026-02-02")
    assert imported.notes[0].startswith("Left out row 3: not a date in “when”")


def test_a_unit_in_the_header_may_be_repeated_in_a_cell(read):
    assert trait_of(read, "160", "175cm", "171", header="size (cm)")[1] == [160, 175, 171]


def test_codes_are_no_amounts(read):
    rows = [f"{10115 + 7 * (n % 2)},{n % 3 + 1},{n * 371},{n % 3 + 4},{n}" for n in range(6)]
    text = " / ".join(["zip,region,item code,cylinders,price", *rows])
    imported = read(text)
    regions = ("region: 1", "region: 2", "region: 3")
    assert imported.lesson.traits == ("zip: 10115", "zip: 10122", *regions, "cylinders")
    assert imported.notes[0] == "Left out “item code”: codes, which are no amounts."
    assert read(text, traits=["region"]).lesson.traits == regions
    named = read(text, traits=["region"], categories=["cylinders"]).lesson
    assert named.traits == ("region", "cylinders: 4", "cylinders: 5", "cylinders: 6")


def test_a_gradebooks_full_marks_are_no_pupil(read):
    pupils = "Amy,18,88 / Ben,14,70 / Cy,abs,84 / Dee,11,55"
    for label in ("Points Possible", "Out of", "Max. marks"):
        lesson = read(f"name,quiz,exam / {label},20,100 / {pupils}", price="exam").lesson
        assert lesson.names == ("Amy", "Ben", "Dee")


def test_merged_cells_are_filled_down_but_missing_names_are_not(read):
    rows = "Acme,1,5 / ,2,7 / ,3,9 / Bolt,1,4 / ,2,6"
    lesson = read(f"brand,size,price / {rows} / ,9,31").lesson
    assert lesson.traits == ("brand: Acme", "brand: Bolt", "size")
    assert lesson.units[:, 0].tolist() == [1, 1, 1, 0, 0]
    assert read(f"name,size,price / {rows}").lesson.names == ("Acme", "", "", "Bolt", "")


def test_many_words_among_numbers_cost_the_column_and_not_the_rows(read):
    imported = read("model,size,price / 13,1,5 / 14,2,7 / S22,3,9 / S23,1,4 / 7,2,6")
    assert (imported.lesson.traits, len(imported.lesson.bottles)) == (("size",), 5)
    assert imported.notes == ["Left out “model”: it mixes numbers and words."]


def test_a_textbooks_tables(read):
    sideways = read("hours,1,2,3,4 / score,52,58,66,71", price="score").lesson
    assert (sideways.traits, sideways.prices.tolist()) == (("hours",), [52, 58, 66, 71])
    bare = read("1,3 / 2,5 / 3,8", price="column B").lesson
    assert bare.units.tolist() == [[1], [2], [3]]


def test_a_colon_in_a_header_does_not_join_two_categories(read):
    rows = "a,b,1 / b,a,2 / a,a,4 / b,b,3"
    assert read(f"Trip: from,Trip: to,price / {rows}").lesson.traits[0] == "Trip – from: a"
