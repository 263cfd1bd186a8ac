import pytest

from recnav.study.runner.logs import logger, logging_to


def test_a_log_holds_no_query_of_an_address(tmp_path):
    with pytest.raises(OSError), logging_to(tmp_path / "job.log"):
        logger.info('{"url": ["https://example.org/a.zip?token=%s", "Why?.zip"]}', "s3" + "cret")
        raise OSError("Max retries exceeded with url: /a.zip?token=s3" + "cret (refused)")
    log = (tmp_path / "job.log").read_text()
    assert "s3cret" not in log
    assert '["https://example.org/a.zip", "Why?.zip"]' in log
    assert "url: /a.zip (refused)" in log
