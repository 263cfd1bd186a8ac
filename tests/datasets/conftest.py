import zipfile

import pytest


@pytest.fixture
def archive(tmp_path):
    def write(files, encoding="latin-1"):
        path = tmp_path / "source.zip"
        with zipfile.ZipFile(path, "w") as zipped:
            for name, text in files.items():
                zipped.writestr(name, text.encode(encoding))
        return path

    return write
