"""The model-written cases in tests/cases, through the JSON routes."""

import pytest

from tests.helpers import cases

CASES = [case for game in ("skat", "qiuqiu", "skitgubbe") for case in cases(game)]


def part_of(answer, expected):
    """The answer, less the keys that the case says nothing about."""
    if isinstance(expected, dict) and isinstance(answer, dict):
        return {key: part_of(answer[key], expected[key]) for key in expected if key in answer}
    if isinstance(expected, list) and isinstance(answer, list) and len(answer) == len(expected):
        return [part_of(*pair) for pair in zip(answer, expected, strict=True)]
    return pytest.approx(answer, abs=1e-9) if isinstance(expected, float) else answer


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['route']}: {case['name']}")
def test_case(shared_api, case):
    response = shared_api.send("POST", case["route"], case["request"])
    if "expect" in case:
        assert response.status_code == 200, response.text
        assert part_of(response.json, case["expect"]) == case["expect"]
        assert response.json["explanation"]
    else:
        assert response.status_code == 422, response.text
        error = response.json["error"]
        assert f"{error['field']}.".startswith(case["refused"] and f"{case['refused']}.")
        assert error["message"].endswith((".", "?"))
