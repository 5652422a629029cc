"""report.html, in real Chromium."""

from playwright.sync_api import expect


def test_the_report_is_searchable_offline(tab, english, tmp_path):
    english.write(tmp_path)
    page = tab((tmp_path / "report.html").as_uri())
    page.get_by_role("searchbox", name="predictions").fill("splʌ")
    expect(page.locator(".word")).to_have_count(1)
    page.locator(".word summary").click()
    expect(page.locator(".tableau")).to_contain_text("☞ˈsplʌŋ")
    page.get_by_role("searchbox", name="predictions").fill("zzz")
    expect(page.get_by_text("No word matches.")).to_be_visible()
