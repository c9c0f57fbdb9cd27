"""Around the table: sharing a link, and reading in another language."""

import pytest
from playwright.sync_api import expect


def test_a_link_is_copied_on_plain_http_where_nothing_can_send_it(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.tap("Menu", "Share", "Copy")
    phone.sees("Copied")
    expect(phone.control("Send")).to_have_count(0)
    link = phone.page.get_by_role("textbox", name="Link to watch").input_value()
    phone.page.goto("/skat/new")
    phone.page.get_by_label("Title").press("ControlOrMeta+v")
    expect(phone.page.get_by_label("Title")).to_have_value(link)


def test_send_hands_the_watch_link_to_the_share_sheet(phone):
    phone.page.add_init_script("navigator.share = async (what) => (window.sent = what)")
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.tap("Menu", "Share", "Send")
    link = phone.page.get_by_role("textbox", name="Link to watch").input_value()
    assert phone.page.evaluate("sent") == {"text": link}


@pytest.mark.parametrize("scripts", [True, False])
def test_another_language_keeps_the_new_table(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts)
    phone.page.goto("/qiuqiu/new")
    phone.type("Player 1", "Budi")
    phone.type("Title", "Jumat")
    phone.page.get_by_role("button", name="Deutsch").click()
    expect(phone.page.get_by_label("Spieler 1")).to_have_value("Budi")
    expect(phone.page.get_by_label("Titel")).to_have_value("Jumat")


def test_persian_has_one_calendar_and_placeholders_on_the_right(new_phone):
    phone = new_phone(timezone_id="UTC")
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.page.goto("/?lang=fa")
    day = phone.page.locator("time")
    expect(day).to_contain_text(day.get_attribute("datetime")[:4])
    phone.page.goto("/skat/new")
    name = phone.page.locator("[name=names-0]")
    expect(name).to_have_css("direction", "rtl")
    name.fill("Ana")
    expect(name).to_have_css("direction", "ltr")


def test_a_keepers_page_that_is_printed_from_the_browsers_menu_holds_no_key(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.tap("Ben", "Hearts", "with 2", "Save deal 1")
    key = phone.page.url.rpartition("/")[2]
    margin = dict.fromkeys(("top", "bottom", "left", "right"), "1cm")
    plain, with_address = (
        phone.page.pdf(display_header_footer=shown, margin=margin) for shown in (False, True)
    )
    assert key.encode() not in plain
    assert len(with_address) == len(plain)
