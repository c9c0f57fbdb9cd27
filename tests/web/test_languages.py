import re
from functools import cache

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from referee.web.support.i18n import FOLDER, LANGUAGES
from tests.evenings import EVENINGS
from tests.helpers import HEARTS, ROOT, Page, cases

OTHERS = [code for code in LANGUAGES if code != "en"]
KEYWORDS = {**DEFAULT_KEYWORDS, "lazy_gettext": None, "lazy_pgettext": ((1, "c"), 2)}
PLACEHOLDER = re.compile(r"%\((\w+)\)s")


@cache
def texts():
    with (ROOT / "babel.cfg").open() as file:
        methods, options = parse_mapping_cfg(file)
    return {(found[2], found[4]) for found in extract_from_dir(ROOT, methods, options, KEYWORDS)}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("language", OTHERS)
def test_every_text_is_translated_with_its_placeholders(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    messages = [message for message in catalogue if message.id]
    assert {(message.id, message.context) for message in messages} == texts(), "run `make texts`"
    for message in messages:
        assert not message.fuzzy, message.id
        assert len(forms(message.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        wanted = set(PLACEHOLDER.findall(forms(message.id)[-1]))
        for index, string in enumerate(reversed(forms(message.string))):
            # A singular may spell its number out.
            assert (
                wanted - ({"num"} if index else set())
                <= set(PLACEHOLDER.findall(string))
                <= wanted | ({"num"} if message.pluralizable else set())
            ), message.id
            assert string, message.id
            assert not re.search("[%<>]", PLACEHOLDER.sub("", string)), message.id


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-CH,en;q=0.5", "de"),
        ("fr,sv;q=0.4,en;q=0.3", "sv"),
        ("en;q=0.2,FA-ir", "fa"),
        ("id;q=0", "en"),
        ("*", "en"),
    ],
)
def test_the_browser_chooses(client, header, language):
    assert f'<html lang="{language}"' in client.get("/", headers={"Accept-Language": header}).text


def test_the_switch_keeps_the_page_and_is_remembered(client):
    page = client.get("/skat/check?game=hearts&matadors=2&lang=de", follow_redirects=True)
    assert "Herz mit 2, Spiel 3, mal 10" in page.text
    assert '<html lang="de" dir="ltr">' in client.get("/", headers={"Accept-Language": "fa"}).text


def test_persian_keeps_signs_and_hands_in_order_and_takes_its_own_digits(api, client):
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "fa"
    table = api.deal(api.table(), HEARTS | {"outcome": "lost"})
    assert "\u2066−60\u2069" in table["deals"][0]["explanation"]
    hand = api.ok("POST", "qiuqiu/hand", {"tiles": ["6-6", "6-2", "5-2", "3-3"]})
    assert hand["explanation"].startswith("\u20669-4\u2069")
    page = Page.open(client, f"{table['url']}/write")
    assert 'dir="rtl"' in page.html
    page.submit({"scores-0": "۱۲٬۵۰۰"})
    assert api.get(table)["totals"]["Ana"] == 12_500


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("game", EVENINGS)
def test_every_ruling_and_refusal_is_worded_in_each_language(shared_api, language, game):
    for case in cases(game):
        english, other = (
            shared_api.send(
                "POST", case["route"], case["request"], headers={"Accept-Language": code}
            ).json
            for code in ("en", language)
        )
        if "error" in english:
            assert other["error"]["message"] != english["error"]["message"]
        elif len(english["explanation"].split()) > 4:
            assert other["explanation"] != english["explanation"]


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("game", EVENINGS)
def test_an_export_has_the_same_records_in_each_language_and_imports(api, client, language, game):
    table = EVENINGS[game](api)
    english = api.export(table)
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
    again = api.send_file(api.export(table)).json
    del client.environ_base["HTTP_ACCEPT_LANGUAGE"]
    assert api.export(again) == english


def test_no_text_hides_from_extraction_in_an_f_string():
    for path in (ROOT / "referee").rglob("*.py"):
        assert not re.search(r"\{(_|\w*gettext)\(", path.read_text("utf-8")), path


def test_words_that_players_did_not_understand_stay_out():
    unclear = "rule sheet|the table saw|own pairs|players in when|needs its amount|tisch dazu"
    assert re.findall(unclear, (FOLDER / "de.po").read_text("utf-8").lower()) == []
