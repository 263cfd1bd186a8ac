import random
import zipfile


def shuffled(source, target):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            lines = old.read(name).splitlines()
            headers = 1 if name.endswith(".csv") else 0
            rows = random.Random(0).sample(lines[headers:], len(lines) - headers)
            new.writestr(name, b"\n".join(lines[:headers] + rows) + b"\n")
    return target


def test_the_order_of_the_inputs_rows_changes_no_table(finished, empty, tmp_path):
    generated = finished.results / "generated"
    files = {"movielens": "sample-films.zip", "bookcrossing": "sample-books.zip"}

    def tables(study, path_of):
        sources = {name: {"url": str(path_of(file))} for name, file in files.items()}
        sources["wikipedia"] = {"url": str(generated / "enwiki")}
        study = empty.changed(study=study, datasets=list(files), sources=sources, n=[5])
        study.run()
        return study.tables()

    in_order = tables("ordered", lambda file: generated / file)
    assert tables("shuffled", lambda file: shuffled(generated / file, tmp_path / file)) == in_order
