import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone, chromium_path
from tests.browser.webkit import webkit
from tests.serving import serving


@pytest.fixture(scope="session")
def browser():
    path = chromium_path()
    # A home network is not a secure context, which localhost would hide.
    home_network = "--host-resolver-rules=MAP table.test 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[home_network])


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving("--data", tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def new_phone(**options):
        url = server.url.replace("127.0.0.1", "table.test")
        options = {"viewport": {"width": 360, "height": 660}, **options}
        phones.append(Phone(browser.new_context(base_url=url, **options).new_page()))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.page.context.close()
        assert phone.errors == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def iphone(tmp_path):
    with webkit(tmp_path) as phone:
        yield phone
        assert phone.errors == []
