"""Every way of writing one small table gives the same lesson, or a refusal that says why."""

import random

import numpy as np
import pytest

from wine_gui import Refusal
from wine_gui.files.tables import read_lesson
from wine_gui.progress import Cancelled

CLEAN = "name,oak,acidity,price\nRosé,1,0.5,1250.5\nL'Été,0,0.25,18\nCôte,1,-2,9.75\n"
LINES = CLEAN.splitlines()
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        path = tmp_path / "cellar.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return read_lesson(path, **{"rate": 0.1} | options)

    return read


def assert_clean(lesson):
    assert [trait.lower() for trait in lesson.traits] == ["oak", "acidity"]
    assert lesson.names == ("Rosé", "L'Été", "Côte")
    assert lesson.units.tolist() == [[1, 0.5], [0, 0.25], [1, -2]]
    assert lesson.prices.tolist() == [1250.5, 18, 9.75]


def column(*cells, header="x", separator=";"):
    rows = [f"{cell}{separator}{10 + row}" for row, cell in enumerate(cells)]
    return "\n".join([f"{header}{separator}price", *rows])


FORMS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "lined up": "\n".join("{:10}{:>4}{:>9}{:>8}".format(*line.split(",")) for line in LINES),
    "lined up, with decimal commas": EUROPEAN.replace(";", "   "),
    "lined up under prose": "Cellar 3 of 4\nBought: 2 May\n\n# " + CLEAN.replace(",", "  "),
    "row names from R": CLEAN.removeprefix("name,"),
    "as R prints it": CLEAN.removeprefix("name").replace(",", " "),
    "bars": CLEAN.replace(",", "|"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "decimal commas": EUROPEAN,
    "commas in titles": "Reds, whites, rosés\nBought in May, June, July\n" + EUROPEAN,
    "a title cut like the numbers": "Reds, whites\nMay, June\n" + EUROPEAN.replace(";18", ";18,0"),
    "semicolons in a title": "Reds; whites; rosés\n" + CLEAN,
    "thousands": CLEAN.replace("1250.5", '"1,250.50"'),
    "thousands with points": EUROPEAN.replace("1250,5", "1.250,50 €"),
    "thousands with spaces": EUROPEAN.replace("1250,5", "1\u202f250,5"),
    "currency": CLEAN.replace(",18", ",$18.00").replace("9.75", "$ 9.75"),
    "true minus": CLEAN.replace("-2", "−2"),
    "accounting minus": CLEAN.replace("-2", "(2.00)"),
    "trailing minus": CLEAN.replace("-2", "2-"),
    "wide digits": CLEAN.replace("0.25", "０．２５"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "header case": CLEAN.replace(LINES[0], " NAME , Oak,ACIDITY ,  Price ($)"),
    "column order": "price,oak,name,acidity\n1250.5,1,Rosé,.5\n18,0,L'Été,.25\n9.75,1,Côte,-2",
    "sep line": "sep=;\n" + EUROPEAN,
    "titles": "My cellar, spring\nYear,2024\n\n" + CLEAN,
    "titles over semicolons": "Prices, in euros, as paid\n\n" + EUROPEAN,
    "units": CLEAN.replace("price\n", "price\n,0/1,g/l,$\n"),
    "totals": CLEAN + "Total,2,-1.25,1278.25\nAverage,0.67,-0.4,426\n",
    "class summaries": CLEAN + "Class total,2,-1.25,1278.25\nOverall mean,0.7,-0.4,426\n",
    "a summary of one column": CLEAN + "Average price:,,,426.08\nHighest,1,0.5,1250.5\n",
    "a summary under another": CLEAN + "Highest,1,0.5,1250.5\nClass average,0.7,-0.4,426\n",
    "a median": EUROPEAN + "Cellar median;1;0,25;18\n",
    "totals with no label": CLEAN + ",2,-1.25,1278.25\n",
    "footnote": CLEAN + "\nSource: the cellar book\n",
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators below the header": LINES[0] + "\n" + ",\n".join(LINES[1:]),
    "header twice": "\n".join([*LINES[:2], LINES[0], *LINES[2:]]),
    "yes and no": CLEAN.replace("é,1,", "é,Yes,").replace(",0,", ",no,").replace("e,1,", "e,TRUE,"),
    "ticks": CLEAN.replace(",1,", ",✓,").replace(",0,", ",,"),
    "blank for 0": CLEAN.replace(",0,", ",,"),
    "row numbers": "\n".join(f"{row or ''},{line}" for row, line in enumerate(LINES)),
    "row numbers from R": "\n".join(f"{row},{line}" for row, line in enumerate(LINES))[2:],
    "ids": "\n".join(f"{row * 7 or 'Wine ID'},{line}" for row, line in enumerate(LINES)),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_read_as_the_clean_file(read, form):
    assert_clean(read(FORMS[form]).lesson)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    imported = read(CLEAN, encoding)
    assert_clean(imported.lesson)
    assert ["Windows-1252" in note for note in imported.notes] == [True] * (encoding == "cp1252")
    lesson = imported.lesson
    assert (lesson.title, lesson.rate, lesson.rounds, lesson.start[0]) == ("cellar", 0.1, 200, 8)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,250", "3,5"], [1.25, 3.5]),
        (["1,250", "0,250"], [1.25, 0.25]),
        (["1,250", "3.5"], [1250, 3.5]),
        (["1,250", "1,000,000"], [1250, 1e6]),
        (["1.250", "3,5"], [1250, 3.5]),
        (["1.250", "0.075"], [1.25, 0.075]),
        (["1'250", "1,25,000"], [1250, 125000]),
        (["-$5", "$-6", "7,- $", "1e-3"], [-5, -6, 7, 0.001]),
        (["50%", "12.5 %"], [0.5, 0.125]),
    ],
)
def test_a_column_has_one_notation(read, cells, numbers):
    assert read(column(*cells)).lesson.units[:, 0].tolist() == numbers


def test_an_ambiguous_column_is_refused_by_name_or_settled_by_evidence(read):
    text = column("1,250", "2,500", header="volume")
    with pytest.raises(Refusal, match=r"“volume”, “1,250” could be 1250 or 1\.25"):
        read(text)
    assert read(text, decimal=",").lesson.units[0, 0] == 1.25
    assert read(text + ".5").lesson.units[0, 0] == 1250
    assert read(text + ",5").lesson.units[0, 0] == 1.25
    assert read(column("1.250", "2.500", separator=",")).lesson.units[0, 0] == 1.25


def test_the_price_is_named_or_asked_for(read):
    text = "Area,Rooms,Monthly Rent (€),quality\n50,2,700,5\n80,3,950,6\n"
    with pytest.raises(Refusal, match=r"--price: “Area”, “Rooms”, “Monthly Rent \(€\)”, “quality”"):
        read(text)
    lesson = read(text, price="monthly_rent", traits=["rooms", "AREA"]).lesson
    assert (lesson.words.price, lesson.words.currency) == ("monthly rent", "€")
    assert lesson.traits == ("Rooms", "Area")
    assert lesson.units.tolist() == [[2, 50], [3, 80]]
    assert read(text, price="quality").lesson.words.currency == ""


def test_a_table_with_no_header_keeps_its_first_row(read):
    lesson = read("A,x,0.5,10\nB,,1,12\nC,x,0,14\n", price="column D").lesson
    assert lesson.prices.tolist() == [10, 12, 14]
    assert read("x,y\n1,3\n2,5\n", price="y").lesson.traits == ("x",)


def test_values_become_traits_and_the_rest_is_left_out_visibly(read):
    imported = read(
        "No.,wine,grape,bought,comment,price\n1,A,Merlot,2024-01-05,nice,10\n"
        "2,B,Syrah,2024-02-05,too sweet,12\n3,C,merlot ,2024-03-05,,14\n4,D,Syrah,2024-03-06,ok,9"
    )
    assert imported.lesson.traits == ("grape: Merlot", "grape: Syrah")
    assert imported.lesson.units.tolist() == [[1, 0], [0, 1], [1, 0], [0, 1]]
    assert imported.lesson.names == tuple("ABCD")
    for note in ("“No.”: row numbers", "“bought”: dates", "“comment”: free text"):
        assert f"Left out {note}." in imported.notes


@pytest.mark.parametrize("gap", ["", "n/a", "#DIV/0!", "#N/A", "NaN"])
def test_missing_values_leave_their_row_out(read, gap):
    imported = read(column("0", gap, "1"))
    assert imported.lesson.prices.tolist() == [10, 12]
    assert imported.notes == ["Left out row 3: “x” is missing."]


def test_only_a_blank_trait_is_0_in_a_tick_sheet(read):
    lesson = read("oak,rare,price\nx,,0.5\n,,1\nn/a,,1\nx,,\n0.5,,1\n").lesson
    assert lesson.units.tolist() == [[1, 0], [0, 0], [0.5, 0]]


@pytest.mark.parametrize("cells", [("1", "1", "lots", "1", "0"), ("x", "", "lots"), (2, 2, "lots")])
def test_a_stray_word_is_reported_by_its_cell(read, cells):
    imported = read(column(*cells))
    assert imported.lesson.traits == ("x",)
    assert len(imported.lesson.bottles) == len(cells) - 1
    assert "cell A4 is “lots”" in imported.notes[0]


def test_a_row_with_too_many_cells_is_not_read_shifted(read):
    imported = read(CLEAN + "Pin, Le,1,0,30\n")
    assert_clean(imported.lesson)
    assert "row 5: more cells" in imported.notes[0]


def test_the_best_fit_of_an_imported_table_is_least_squares(read):
    table = np.random.default_rng(1).uniform(0, 1, (300, 4)) * [1, 1e3, 1e-3, 1e6]
    rows = (";".join(map(repr, row)).replace(".", ",") for row in table.tolist())
    lesson = read("\n".join(["a;b;c;price", *rows])).lesson
    expected = np.linalg.lstsq(table[:, :3], table[:, 3])[0]
    assert lesson.bottles.fit.best(lesson.start) == pytest.approx(expected)


REFUSED = {
    "is empty": "",
    "no rows below": LINES[0],
    "one column": "price\n1\n2\n",
    "No column is a trait": "name,price\nA,1\nB,2\n",
    "No row is complete": "oak,price\n1,\n0,n/a\n",
    "More than one column": "oak,price,Price\n1,2,3\n",
    "must be numbers.*cell B2": "oak,price\n1,low\n0,high\n",
    "Row 3 has a quotation mark": CLEAN.replace("L'", '"L'),
    "Row 2 has more cells": "oak,price\n1,22,5\n0,18,5\n",
    "cell B2 is “1e99”": "oak,price\n1,1e99\n",
    "not a table": b"\x89PNG\r\n\x1a\n" + b"\0\1\0\2" * 9,
    "has a password": b"\xd0\xcf\x11\xe0 and more",
    "damaged": b"PK\x03\x04 and more",
    "limit of 100,000 bottles": "a,price\n" + "1,2\n" * 200_000,
    "201 traits is past": ",".join(f"t{n}" for n in range(201)) + ",price\n" + "1," * 201 + "2",
    "columns is past": "1," * 2000,
    "1,000,000 characters": "1," * 600_000,
}


@pytest.mark.parametrize("why", REFUSED)
def test_refusals_name_the_file_and_the_cause(read, why):
    with pytest.raises(Refusal, match=rf"^cellar\.csv: .*{why}"):
        read(REFUSED[why])


def test_missing_and_oversized_files(tmp_path):
    path = tmp_path / "big.csv"
    with pytest.raises(Refusal, match="cannot be read"):
        read_lesson(path)
    with path.open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(Refusal, match="100 MB"):
        read_lesson(path)


def test_reading_reports_progress_and_can_be_cancelled(read):
    text, shares = "a,price\n" + "1,2\n" * 10_000, []
    read(text, progress=shares.append)
    assert len(shares) > 3
    assert shares == sorted(shares)

    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        read(text, progress=cancel)


def test_any_text_is_read_or_refused_in_one_line(read):
    chance = random.Random(4)
    pieces = [
        *",;\t\n\r\"'.-e%$()01x \0é\ufeff１",
        "price",
        "1,250",
        "1e999",
        "Total",
        "sep=",
        "n/a",
    ]
    lessons = 0
    for _ in range(500):
        text = chance.choice(list(FORMS.values()))
        for _ in range(chance.randrange(1, 8)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 0, 1, 9]) :]
        try:
            read(text, chance.choice(["utf-8", "utf-16"]))
            lessons += 1
        except Refusal as refusal:
            assert len(str(refusal).splitlines()) == 1
    assert lessons > 150


@pytest.mark.parametrize(("tick", "encoding"), [("✓", "utf-8"), ("×", "cp1252")])
def test_a_sheet_that_is_mostly_signs_is_not_garbled(read, tick, encoding):
    text = "é;è;price\n" + f"{tick};;5€\n{tick};{tick};9€\n" * 200
    lesson = read(text, encoding).lesson
    assert (lesson.traits, lesson.units.sum(), lesson.words.currency) == (("é", "è"), 600, "€")


def test_other_separators_inside_cells_do_not_cut_them(read):
    lesson = read("oak,price,notes\n1,22,1|2|3\n0,14,4|5|6\n").lesson
    assert lesson.prices.tolist() == [22, 14]


@pytest.mark.parametrize("count", [255, 256, 456, 457, 1000])
def test_a_long_table_keeps_its_rows_and_loses_its_footer(read, count):
    rows = [f"Wine {n},{'lots' if n == 7 else n % 5},{n}" for n in range(count)]
    imported = read("\n".join(["name,oak,price", *rows, f",,{sum(range(count))}", "From a shop"]))
    assert imported.lesson.prices.tolist() == [n for n in range(count) if n != 7]
    assert imported.lesson.names[-1] == f"Wine {count - 1}"
    assert f"Left out row {count + 2}: a summary of other rows." in imported.notes
    assert "cell B9 is “lots”" in imported.notes[-1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_encoding_of_a_long_table_is_found_from_late_accents(read, encoding):
    names = ["a" * 150] * 2_000 + ["é€" * 75] * 5_000
    text = "name,oak,price\n" + "".join(f"{name},1,2\n" for name in names)
    assert read(text, encoding).lesson.names == tuple(names)


def test_a_bottle_named_like_a_summary_is_kept_with_a_note(read):
    imported = read(CLEAN + "Mean Streak,1,0.5,30\n")
    assert imported.lesson.names[-1] == "Mean Streak"
    assert "Row 5: named like a summary" in imported.notes[0]


def test_a_header_with_a_year_and_names_that_start_with_numbers_are_cut_at_commas(read):
    text = "address,2019,sale value\n12 Elm St,3,250\n7 Oak Rd,4,310\n90 Ash Way,2,190\n"
    lesson = read(text, price="sale value").lesson
    assert (lesson.names[0], lesson.traits) == ("12 Elm St", ("2019",))
    assert lesson.prices.tolist() == [250, 310, 190]
