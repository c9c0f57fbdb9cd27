from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.tour import LONG, screens

FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8")
# Only the violations cross to Python: the whole report takes longer to send than to make.
VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap((v) => v.nodes.map((node) => `${v.id}: ${node.html.slice(0, 120)}`));
}"""


def faults_in_large_text(page):
    """At 200% on a phone of 360 px."""
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 660})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    faults = page.evaluate(FAULTS)
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(size)
    return [f"in large text, {fault}" for fault in faults]


def violations(page):
    return page.evaluate(VIOLATIONS)


@pytest.mark.parametrize(
    ("locale", "width", "scheme", "check"),
    [
        ("de", 320, "light", faults_in_large_text),
        ("fa", 360, "dark", violations),
        ("en", 1024, "light", violations),
    ],
)
def test_every_screen_fits_and_can_be_read(new_phone, server, locale, width, scheme, check):
    phone = new_phone(locale=locale, viewport={"width": width, "height": 660}, color_scheme=scheme)
    if check is violations:
        phone.page.add_init_script(AXE_SCRIPT)
    faults = []
    for name in screens(phone, server):
        phone.page.evaluate(
            "document.querySelectorAll('details').forEach((d) => (d.open = !d.closest('.brand')))"
        )
        found = phone.page.evaluate(FAULTS) + check(phone.page)
        faults += (f"{name}: {fault}" for fault in found)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(("width", "height"), [(768, 1024), (1024, 768)])
def test_a_watchers_totals_on_a_tablet_are_read_from_across_the_table(
    new_phone, server, width, height
):
    page = new_phone(viewport={"width": width, "height": height}).page
    table = {"game": "skat", "players": LONG[:5]}
    made = page.request.post(f"{server.url}/api/v1/tables", data=table).json()
    deal = {"deal": {"scores": {"Ben": -480}}}
    page.request.post(f"{server.url}/api/v1/tables/{made['key']}/deals", data=deal)
    page.goto(made["watch_url"])
    sizes = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(page.locator("#standings b").evaluate_all(sizes)) >= 56
    assert min(page.locator("#standings .who").evaluate_all(sizes)) >= 20
    assert page.evaluate(FAULTS) == []


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<p style='width: 3em'>−120\u202f833</p>", "breaks a figure"),
        ("<p style='width: 3em' class=clip>Alexandra</p>", "clipped"),
        ("<p>Pick up &lt;b>8&lt;/b></p>", "shows its source"),
        ("<p style='height: 0'>Undone</p><p>Redo</p>", 'overlaps "Undone"'),
    ],
)
def test_the_tour_notices_text_that_cannot_be_read(new_phone, html, fault):
    page = new_phone(bypass_csp=True).page
    page.goto("/")
    page.locator("main").evaluate("(main, html) => (main.innerHTML = html)", html)
    assert [found.partition(":")[0] for found in page.evaluate(FAULTS)] == [fault]


@pytest.mark.parametrize("count", [3, 4, 5])
def test_long_names_leave_the_usual_deal_on_the_first_screen(phone, count):
    phone.start_table(
        "Skat",
        *["Mamma", "Annegret-Wilhelmine", "Annegret-Walburga", "Alexander", "Alexandra"][:count],
    )
    phone.tap_in_view("Annegret-Wilhelmine", "Hearts", "with 2", "Save deal 1")
    phone.has_totals(*[0, 30, 0, 0, 0][:count])
    assert phone.page.evaluate(FAULTS) == []


def test_three_names_stay_whole_beside_the_key_for_passing(phone):
    phone.start_table("Skat", "Christopher", "Alexander", "Maximiliane Huber")
    assert phone.page.evaluate(FAULTS) == []


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
def test_millions_fit_a_qiuqiu_table(phone, count):
    names = ["Mamma", "Alexander", "Alexandra", "Hans an der Ecke", "Ben", "Maximilian"][:count]
    phone.start_table("QiuQiu", *names)
    phone.type("Each put in", 2_500_000)
    phone.tap("Mamma", "Save hand 1")
    phone.sees("−2\u202f500\u202f000", within=".seats")
    phone.tap("Mamma", "Alexander folded")
    assert phone.page.evaluate(FAULTS) == []
    phone.tap("Results and chart")
    phone.sees("Alexander pays Mamma 2\u202f500\u202f000.")
    assert phone.page.evaluate(FAULTS) == []


def test_every_card_on_a_skitgubbe_table_shows_its_whole_rank(new_phone):
    phone = new_phone(locale="sv", viewport={"width": 320, "height": 660})
    game = 'count=2&step=follow&start=H.0.26.26&moves=0pD7D8D9DTDJDQDKDA&rules={"preset":"mattis"}'
    phone.page.goto(f"/skitgubbe/check?v=2&{game}")
    cards = phone.page.locator(".lying .card")
    assert cards.all_inner_texts() == ["7", "8", "9", "10", "Kn", "D", "K", "E"]
    is_whole = """(card) => {
        const range = new Range();
        range.selectNode(card.querySelector("b").firstChild);
        const { left, right, top, height } = range.getBoundingClientRect();
        const at = (x) => document.elementFromPoint(x, top + height / 2).closest(".card");
        return at(left + 1) === card && at(right - 1) === card;
    }"""
    assert [card.evaluate(is_whole) for card in cards.all()] == [True] * 8


def test_five_names_stay_whole_offline_and_a_waiting_result_names_its_player(phone):
    phone.start_table("Skat", "Bernd", "Christopher", "Günter", "Annegret", "Doerte")
    phone.page.context.set_offline(True)
    phone.tap("Christopher", "Hearts", "with 2", "Save deal 1")
    expect(phone.page.locator("#outbox small")).to_have_text("Christopher · Hearts · with 2")
    assert not [fault for fault in phone.page.evaluate(FAULTS) if fault.startswith("breaks")]


def test_a_deal_is_entered_by_keyboard_alone(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    for control, keys in (
        ("Ana", ["ArrowRight"]),
        ("Diamonds", ["ArrowRight"]),
        ("with 1", ["ArrowRight"]),
        ("Save deal 1", ["Enter"]),
    ):
        for _ in range(12):
            if phone.control(control).evaluate("(e) => e === document.activeElement"):
                break
            phone.page.keyboard.press("Tab")
        for key in keys:
            phone.page.keyboard.press(key)
    phone.has_totals(0, 30, 0)
