import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from recnav.study.config.reference import documents
from recnav.study.config.study import Settings

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "workflow/schemas/config.schema.json").read_text())


def test_the_schema_and_the_reference_are_current():
    for path, text in documents(ROOT).items():
        assert path.read_text("utf-8") == text, "run: python -m recnav.study.config.reference"


@pytest.mark.parametrize("path", sorted(ROOT.glob("config/*.yaml")), ids=lambda path: path.name)
def test_the_configs_meet_the_schema(path):
    jsonschema.validate(yaml.safe_load(path.read_text()), SCHEMA)


@pytest.mark.parametrize("config", [{"sead": 1}, {"missions": 0}, {"books": {"sample_size": "9"}}])
def test_the_schema_refuses_a_bad_config(config):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(config, SCHEMA)


def test_the_first_config_leaks_nothing_into_other_studies():
    assert Settings(**yaml.safe_load((ROOT / "config/config.yaml").read_text())) == Settings()
