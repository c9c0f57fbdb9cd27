import json
import re
from dataclasses import fields

import pytest

from referee.cli import main
from referee.web.games import GAME_UIS
from referee.web.openapi import describe
from tests.helpers import ROOT


def doc(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


EXAMPLES = re.findall(r"(?s)```http\nPOST /api/v1/(\S+)\n(.*?)\n\n(.*?)```", doc("api"))


@pytest.mark.parametrize(("route", "body", "shown"), EXAMPLES, ids=[e[0] for e in EXAMPLES])
def test_an_example_answers_as_shown(shared_api, route, body, shown):
    assert json.loads(shown).items() <= shared_api.ok("POST", route, json.loads(body)).items()


def test_every_column_is_documented():
    columns = {column for game_ui in GAME_UIS.values() for column in game_ui.columns}
    assert columns <= set(re.findall(r"`(\w+)`", doc("csv")))


def test_every_command_and_option_is_documented():
    for name, command in main.commands.items():
        assert f"referee {name}" in doc("hosting")
        for option in command.params:
            assert option.opts[0].lower() in doc("hosting").lower()


def test_every_house_rule_is_documented_and_has_a_field():
    for game_ui in GAME_UIS.values():
        for rule in fields(game_ui.game.rules):
            assert f"`{rule.name}`" in doc("rules")
            assert hasattr(game_ui.rules_form, rule.name)


def test_the_openapi_file_is_as_the_code_makes_it(app):
    kept = json.loads((ROOT / "docs" / "openapi.json").read_text("utf-8"))
    assert kept == describe(app), "run `make openapi`"


def test_every_route_is_documented(app):
    for path, methods in describe(app)["paths"].items():
        for method in methods:
            route = path.replace("{key}", "KEY").replace("{number}", "N")
            assert re.search(f"{method.upper()} (/api/v1)?{route}", doc("api")), route


@pytest.mark.parametrize("sheet", re.findall(r"(?s)```csv\n(.*?)```", doc("csv")))
def test_the_example_sheets_import(api, sheet):
    totals = api.send_file(sheet.encode(), game="skat").json["totals"]
    assert totals == {"Ana": 54, "Ben": -48, "Cem": 0}


@pytest.mark.parametrize(("depth", "status"), [(200, 422), (210, 400)])
def test_json_nests_as_deep_as_the_manual_says(client, depth, status):
    assert client.post("/api/v1/skat/score", data="[" * depth + "]" * depth).status_code == status


def test_a_repeat_and_an_unchanged_table_are_described_as_answers(app):
    paths = describe(app)["paths"]
    added = paths["/tables/{key}/deals"]["post"]["responses"]
    assert added["200"]["content"] == added["201"]["content"]
    assert paths["/tables/{key}"]["get"]["responses"]["304"] == {"description": "Not Modified"}


def test_requests_are_described_as_closed_and_responses_as_open(app):
    schemas = describe(app)["components"]["schemas"]
    for name in ("NewTableRequest", "DealRequest", "NamedRamsch", "Incident", "NamedStart"):
        assert schemas[name]["additionalProperties"] is False
    for name in ("SkatTableResponse", "DealResponse", "LeagueResponse", "ErrorDetail"):
        assert "additionalProperties" not in schemas[name]
    for name in ("NewTableRequest", "NewLeagueRequest"):
        assert schemas[name]["properties"]["game"]["enum"] == ["skat", "qiuqiu", "skitgubbe"]
