"""A sheet's preview, in the hands of a hurried organiser."""

from playwright.sync_api import expect


def test_results_are_pasted_mended_added_once_and_taken_out(phone, server):
    page = phone.page
    league = page.request.post(f"{server.url}/api/v1/leagues", data={"game": "skat"}).json()
    page.goto(league["url"])
    phone.tap("Results from paper or a spreadsheet")
    phone.type("Type or paste", "Anke 1210 980\nBernd 760 1105\nGuest 5 5")
    phone.tap("Read the sheet")
    pages = page.evaluate("history.length")
    page.get_by_role("button", name="Guest").dblclick()
    expect(page.locator(".understood")).not_to_contain_text("Guest")
    assert page.evaluate("history.length") == pages
    phone.tap("Back")
    assert "Guest 5 5" in page.get_by_label("Type or paste").input_value()

    phone.type("Type or paste", "Anke 1210 980\nBernd 760 1105")
    phone.tap("Read the sheet", "Add to the season")
    phone.sees("2190")
    page.go_back()
    phone.tap("Anke, Bernd", "Take these results out", "Back")
    phone.sees("It fills as")
