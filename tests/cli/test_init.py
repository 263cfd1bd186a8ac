from pathlib import Path

from click.testing import CliRunner

from recnav.cli import main

ROOT = Path(__file__).parents[2]


def init(folder):
    return CliRunner().invoke(main, ["init", str(folder)])


def files_in(folder, *patterns):
    paths = [path for pattern in patterns for path in folder.glob(pattern) if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def test_the_folder_gets_the_configs_and_profiles_but_no_rules(tmp_path):
    assert init(tmp_path / "new/study").exit_code == 0
    made = files_in(tmp_path / "new/study", "**/*")
    assert b"use rule * from study" in made.pop("Snakefile")
    assert made == files_in(ROOT, "config/**/*", "profiles/**/*")


def test_what_is_there_is_kept_and_the_rest_is_added(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text("study: mine")
    (tmp_path / "Snakefile").symlink_to("on-another-disk")
    assert init(tmp_path).output.count("kept    ") == 2
    assert (tmp_path / "config/config.yaml").read_text() == "study: mine"
    assert (tmp_path / "Snakefile").readlink() == Path("on-another-disk")
    assert (tmp_path / "config/paper.yaml").is_file()


def test_a_file_in_the_way_is_named(tmp_path):
    (tmp_path / "config").write_text("mine")
    result = init(tmp_path)
    assert result.exit_code == 2
    assert f"cannot write {tmp_path}/config/" in result.output
    assert (tmp_path / "config").read_text() == "mine"
