"""Each service's /docs works with nothing but that service."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.clients


@pytest.mark.parametrize(
    ("service", "operation", "status", "field"),
    [("game_api", "createGame", "201", '"token"'), ("lexicon_api", "getWord", "200", '"playable"')],
)
def test_docs_render_and_send_their_example(visit, request, service, operation, status, field):
    url = request.getfixturevalue(service).url
    page = visit(f"{url}/docs").page
    block = page.locator(f".opblock[id$='-{operation}']")
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    block.get_by_role("button", name="Execute").click()

    answer = block.locator(".live-responses-table .response")
    expect(answer.locator(".response-col_status")).to_have_text(status)
    expect(answer).to_contain_text(field)
    loaded = page.evaluate(
        "performance.getEntriesByType('resource').map((each) => new URL(each.name).origin)"
    )
    assert set(loaded) == {url}
