import pytest
from pydantic import ValidationError

from recnav.settings.catalogs import DATASETS, CatalogSettings
from recnav.settings.sources import GENERATED_SOURCES, KNOWN_SOURCES


def test_every_source_has_a_dataset_and_every_movielens_a_twin_without_articles():
    settings = CatalogSettings()
    assert set(map(settings.source_of, DATASETS)) == {*KNOWN_SOURCES, *GENERATED_SOURCES}
    for source in filter(lambda name: name.startswith("movielens"), KNOWN_SOURCES):
        assert settings.has_articles(source)
        assert not settings.has_articles(f"{source}-all")
        assert settings.source_of(f"{source}-all") == source


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"datasets": ["movielense"]}, "datasets.*'movielense'.*bookcrossing"),
        ({"matching": {"overrides": {"movielens-all": "a.csv"}}}, "overrides.*'movielens-all'"),
        ({"books": {"edition_years": [2005, 1450]}}, "edition_years"),
    ],
)
def test_a_bad_value_names_its_key(config, message):
    with pytest.raises(ValidationError, match=f"(?s){message}"):
        CatalogSettings(**config)
