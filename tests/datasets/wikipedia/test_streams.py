"""Reading a multistream dump from a server that has faults and limits."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from recnav.datasets.wikipedia import indexed
from recnav.datasets.wikipedia.pages import Name, Page
from recnav.errors import InputError
from tests.datasets.wikipedia.wikis import PAGES, opened, write_multistream
from tests.servers import cut_after, status, web_page

FILLERS = {title: page for title, page in PAGES.items() if title.startswith("Filler")}


@pytest.fixture
def server(serve, tmp_path):
    return serve(write_multistream(tmp_path / "site").parent)


def dump_file(server, pattern="*.xml.bz2"):
    return next(server.folder.rglob(pattern))


def test_only_the_needed_streams_are_fetched_and_only_once(server):
    for expected in 3, 0:  # the redirects' stream, the target's, and the namesakes'
        with opened(server.url) as wikipedia:
            server.requests.clear()
            wikipedia.articles(["Old Moth"])
            for title in wikipedia.namesakes([Name("Moth")])[Name("Moth")]:
                assert wikipedia.articles([title]) == {title: PAGES[title]}
        assert len(server.requests) == expected
        assert all(request.headers["Range"] for request in server.requests)


@pytest.mark.parametrize(("kept_bytes", "reads"), [(10**6, 1), (0, 3)])
def test_namesakes_are_kept_from_an_unpacked_stream_while_there_is_room(
    server, monkeypatch, kept_bytes, reads
):
    monkeypatch.setattr(indexed, "_KEPT_BYTES", kept_bytes)
    with opened(server.url) as wikipedia:
        server.requests.clear()
        for title in wikipedia.namesakes([Name("Moth")])[Name("Moth")]:
            shutil.rmtree("resources/streams", ignore_errors=True)
            assert wikipedia.articles([title]) == {title: PAGES[title]}
    assert len(server.requests) == reads


@pytest.mark.parametrize("connections", [1, 3])
def test_jobs_together_keep_to_the_connection_limit(server, connections):
    def job(number):
        with opened(server.url, f"study{number}", connections=connections) as wikipedia:
            return wikipedia.articles(FILLERS)

    server.delay = 0.02 * connections
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(job, [0, 1])) == [FILLERS, FILLERS]
    assert server.most_active == connections


def test_passing_faults_and_a_damaged_cache_change_nothing(server):
    with opened(server.url) as wikipedia:
        server.faults = [status(429), cut_after(20), status(503)]
        assert wikipedia.articles(FILLERS) == FILLERS
    for path in Path("resources/streams").rglob("*.bz2"):
        path.write_bytes(path.read_bytes()[:-20])
    with opened(server.url) as wikipedia:
        assert wikipedia.articles(FILLERS) == FILLERS


@pytest.mark.parametrize("fault", [web_page("Sorry"), status(404), status(503)])
def test_a_mirror_takes_over_in_the_middle(server, serve, fault):
    mirror = serve(server.folder)
    with opened([server.url, mirror.url]) as wikipedia:
        server.answer = fault
        assert wikipedia.articles(FILLERS) == FILLERS
    assert len(mirror.requests) == 31


def test_a_server_that_ignores_range_is_noticed_before_any_download(server, serve):
    server.honours_range = False
    with pytest.raises(InputError, match="ignores Range"):
        opened(server.url)
    assert not any("index" in request.path for request in server.requests)
    with opened([server.url, serve(server.folder).url]) as wikipedia:
        assert wikipedia.articles(FILLERS) == FILLERS


def test_a_damaged_stream_is_an_error_and_is_not_kept(server):
    data = bytearray(dump_file(server).read_bytes())
    data[len(data) // 2] ^= 1
    dump_file(server).write_bytes(data)
    with opened(server.url) as wikipedia, pytest.raises(InputError, match="damaged"):
        wikipedia.articles(FILLERS)
    write_multistream(server.folder)
    with opened(server.url) as wikipedia:
        assert wikipedia.articles(FILLERS) == FILLERS


@pytest.mark.parametrize("title", ["Lamp", "Filler 50"])
def test_the_index_of_another_dump_is_an_error(server, tmp_path, title):
    other = write_multistream(tmp_path / "other", pages=[Page("Lamp", 1, "A"), *FILLERS.values()])
    index = str(next(other.glob("*index*")))
    with (
        opened(dump_file(server), index=index) as wikipedia,
        pytest.raises(InputError, match="another dump"),
    ):
        wikipedia.articles([title])


def test_a_damaged_index_or_an_unfinished_local_file_is_refused(server):
    dump_file(server, "*index*").write_bytes(b"BZh9")
    with pytest.raises(InputError, match="sha1 checksum"):
        opened(server.url)
    dump_file(server).write_bytes(dump_file(server).read_bytes()[:999])
    for url in server.url, server.folder:
        with pytest.raises(InputError, match="it has 999 bytes"):
            opened(url, "new study")


def test_a_title_in_no_normal_form_is_still_reached(serve, tmp_path):
    page = Page("salt  &  Ash", 1, "A book.")
    pages = [page, Page("Ash", 2, "#REDIRECT [[salt  &  Ash]]", page.title)]
    with opened(write_multistream(tmp_path, pages=pages)) as wikipedia:
        (titles,) = wikipedia.namesakes([Name("Salt and Ash")]).values()
        assert wikipedia.articles([*titles, "Ash"]) == {page.title: page, "Ash": page}


def test_a_dump_written_by_wikimedias_own_tool(real_data, serve):
    stem = f"{serve(real_data / 'wikipedia').url}/pages-articles-p2566p2583.multistream"
    with opened(f"{stem}.xml.bz2", index=f"{stem}-index.xml.bz2") as wikipedia:
        name = Name("ζηλανδια")
        assert wikipedia.namesakes([name]) == {name: ["Ζηλανδία (επαρχία)"]}
        assert "Ολλανδία" in wikipedia.articles(["Νότια Ολλανδία"])["Νότια Ολλανδία"].wikitext
