from pathlib import Path

import pytest

from tests.servers import serve  # noqa: F401 (a fixture)
from tests.shops import shop, shop_items  # noqa: F401 (fixtures)

REAL_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def real_data():
    if not REAL_DATA.is_dir():
        pytest.skip("needs the real data in ../shared/data, which may not be redistributed")
    return REAL_DATA
