from pathlib import Path

from click.testing import CliRunner

from recnav.cli import main


def test_the_options_reach_the_repair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("links.csv").write_text("item;first;second\na;b;x\nb;a;x\nc;a;b\nx;a;b\n")
    Path("gone.csv").write_text("id\nx\nunknown\n")
    line = "repair links.csv --out out --fewest-swaps --pin 1 --exclude-file gone.csv --floor 0.5"
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == 0
    assert result.stdout.startswith("75% of the items can all reach each other.")
    assert "'unknown'" in result.stderr
    links = "source,target,rank a,b,1 a,c,2 b,a,1 b,c,2 c,a,1 c,b,2 x,a,1 x,b,2"
    assert Path("out/links.csv").read_text().split() == links.split()
    assert Path("out/unreachable.csv").read_text().splitlines()[1].startswith("x,,excluded,")
