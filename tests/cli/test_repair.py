from codecs import BOM_UTF8
from pathlib import Path

import pytest
from click.testing import CliRunner

from recnav.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text("source,target\na,b\nb,a\né,a\n", encoding="utf-8")
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def test_the_options_reach_the_repair(run):
    Path("links.csv").write_text("item;first;second\na;b;x\nb;a;x\nc;a;b\nx;a;b\n")
    Path("gone.csv").write_text("id\nx\nunknown\n")
    line = "repair links.csv --out out --fewest-swaps --pin 1 --exclude-file gone.csv --floor 0.5"
    result = run(line)
    assert result.exit_code == 0
    assert result.stdout.startswith("75% of the items can all reach each other.")
    assert "'unknown'" in result.stderr
    links = "source,target,rank a,b,1 a,c,2 b,a,1 b,c,2 c,a,1 c,b,2 x,a,1 x,b,2"
    assert Path("out/links.csv").read_text().split() == links.split()
    assert Path("out/unreachable.csv").read_text().splitlines()[1].startswith("x,,excluded,")


@pytest.mark.parametrize(
    ("first", "second", "own"), [("audit", "repair", "links.csv"), ("repair", "audit", "items.csv")]
)
def test_one_commands_page_lets_the_other_replace_no_file_of_the_user(run, first, second, own):
    Path(own).write_text("mine")
    assert run(f"{first} in.csv --out .").exit_code == 0
    assert run(f"{first} in.csv --out .").exit_code == 0
    assert "not from an earlier run" in run(f"{second} in.csv --out .").stderr
    assert Path(own).read_text() == "mine"


@pytest.mark.parametrize(
    ("command", "marked"), [("audit", {"items"}), ("repair", {"swaps", "unreachable"})]
)
def test_only_tables_with_titles_get_a_byte_order_mark_and_only_for_excel(run, command, marked):
    run(f"{command} in.csv --out plain")
    run(f"{command} in.csv --out excel --excel")
    for path in Path("plain").iterdir():
        assert not path.read_bytes().startswith(BOM_UTF8)
        expected = BOM_UTF8 * (path.stem in marked) + path.read_bytes()
        assert Path("excel", path.name).read_bytes() == expected
