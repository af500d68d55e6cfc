import logging

from memos_mcp.server.http.logs import withhold_details


def test_a_librarys_exception_keeps_its_kind_and_place_alone(caplog):
    caplog.handler.addFilter(withhold_details)
    try:
        int("hush")
    except ValueError:
        logging.getLogger("library").exception("failed on %s", "hush")
    finally:
        caplog.handler.removeFilter(withhold_details)
    assert f"ValueError was reported by library at {__file__}:" in caplog.text
    assert "hush" not in caplog.text
