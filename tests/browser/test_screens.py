import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.tour import screens

FAULTS = """() => {
    const faults = [], say = (what, e) => faults.push(`${what}: ${e.outerHTML.slice(0, 120)}`);
    const shown = (selector) => [...document.querySelectorAll(selector)].filter(
        (e) => e.checkVisibility() && !e.closest(".sr, .proof, .note, .prose p"));
    if (document.documentElement.scrollWidth > innerWidth) faults.push("wider than the screen");
    for (const control of shown("a[href], button, summary, input:not([type=hidden])")) {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        if (Math.min(width, height) < 43.5) say("small", control);
    }
    for (const part of shown(".key > span, .btn, .seats li, .bar h1, td, th")) {
        if (part.scrollWidth > part.clientWidth + 1) say("overflows", part);
    }
    for (const key of shown(".key > span, .btn")) {
        const texts = document.createTreeWalker(key, NodeFilter.SHOW_TEXT), range = new Range();
        while (texts.nextNode()) {
            for (const word of texts.currentNode.data.matchAll(/[^\\s-]+/g)) {
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                const lines = [...range.getClientRects()].map((box) => Math.round(box.bottom / 8));
                if (new Set(lines).size > 1) say("breaks a word", key);
            }
        }
    }
    return faults;
}"""


@pytest.mark.parametrize(
    ("locale", "width", "scheme"),
    [("de", 320, "light"), ("fa", 360, "dark"), ("en", 1024, "light")],
)
def test_every_screen_fits_has_large_targets_and_passes_axe(
    new_phone, server, locale, width, scheme
):
    phone = new_phone(locale=locale, viewport={"width": width, "height": 660}, color_scheme=scheme)
    faults, axe = [], Axe()
    for name in screens(phone, server):
        phone.page.evaluate(
            "document.querySelectorAll('details').forEach((d) => (d.open = !d.closest('.brand')))"
        )
        found = phone.page.evaluate(FAULTS)
        for violation in axe.run(phone.page).response["violations"]:
            found += (f"{violation['id']}: {node['html'][:120]}" for node in violation["nodes"])
        faults += (f"{name}: {fault}" for fault in found)
    assert not faults, "\n".join(faults)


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
