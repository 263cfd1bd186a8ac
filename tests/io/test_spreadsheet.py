import csv

import numpy as np
import pandas as pd

from recnav.io import spreadsheet
from recnav.io.spreadsheet import write_csv
from recnav.io.tables.read import read_table

AWKWARD = [
    "=x",
    "-5",
    "+49 30",
    "@me",
    "'=x",
    "'tis",
    "#1",
    "007",
    "NA",
    'a "b", c',
    "a;=b",
    "é\n#f",
]


def test_formulas_are_guarded_and_numbers_are_not(tmp_path):
    frame = pd.DataFrame(
        {"=title": ["=1+1", "-5", "-2+3", None], "count": [-5, 0, 1, 2], "x": [-0.5, np.nan, 1, 2]}
    )
    write_csv(frame, tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text() == (
        "'=title,count,x\n'=1+1,-5,-0.5\n-5,0,\n'-2+3,1,1\n,2,2\n"
    )


def test_text_survives_a_round_trip(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheet, "_ROWS_AT_ONCE", 5)
    frame = pd.DataFrame({"item": AWKWARD, "title": pd.Categorical(AWKWARD[::-1])})
    write_csv(frame, tmp_path / "t.csv")
    table = read_table(tmp_path / "t.csv", ["item", "title"])
    assert table.text(0).to_pylist() == AWKWARD
    assert table.text(1).to_pylist() == AWKWARD[::-1]


def test_lists_flags_and_mixed_objects_read_back_with_the_csv_module(tmp_path):
    frame = pd.DataFrame({"genres": [["a", "b"], []], "flag": [True, False], "any": [1.5, "=x"]})
    write_csv(frame, tmp_path / "t.csv")
    with (tmp_path / "t.csv").open() as file:
        assert list(csv.reader(file))[1:] == [["a|b", "true", "1.5"], ["", "false", "'=x"]]


def test_a_frame_without_rows_keeps_its_header(tmp_path):
    write_csv(pd.DataFrame({"a": [], "b": []}), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text() == "a,b\n"
