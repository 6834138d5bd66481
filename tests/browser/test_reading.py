"""Previews, navigation, downloads and print, as a reader meets them."""

from playwright.sync_api import expect

ENTRY = "terms/logloss.html"
DEFINITION = "Classification is the task"


def test_hover_and_focus_show_the_definition(visit):
    page = visit(ENTRY)
    link, preview = (
        page.locator("a.term[href^=classification]").first,
        page.locator("#preview"),
    )
    link.hover()
    expect(preview).to_contain_text(DEFINITION)
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    link.focus()
    expect(preview).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("p.definition")).to_contain_text(DEFINITION)


def test_a_first_tap_previews_and_a_second_opens(visit, base):
    page = visit(ENTRY, phone=True)
    link, preview = (
        page.locator("a.term[href^=classification]").first,
        page.locator("#preview"),
    )
    link.tap()
    expect(preview).to_be_in_viewport(ratio=1)
    expect(preview).to_contain_text(DEFINITION)
    assert page.url == base + ENTRY
    link.tap()
    expect(page).to_have_url(f"{base}terms/classification.html")


def test_the_index_borrows_its_previews_from_search_even_on_disk(visit, site):
    page = visit("a-z.html", root=f"{site.as_uri()}/")
    link = page.locator("a.term[href='terms/classification.html']").first
    page.wait_for_function(
        "document.querySelector('script[src*=search-summaries]')?.content"
    )
    link.hover()
    expect(page.locator("#preview")).to_contain_text(DEFINITION)
    page.locator("#preview a").click()
    expect(page.locator("p.definition")).to_contain_text(DEFINITION)


def test_navigation_and_contents_open_on_a_phone(visit, base):
    page = visit(ENTRY, phone=True)
    page.get_by_role("button", name="On this page").tap()
    link = page.locator("dialog[open] a").last
    anchor = link.get_attribute("href")
    link.tap()
    expect(page.locator(f"{anchor} > :is(h2, h3)").first).to_be_in_viewport()
    page.get_by_role("button", name="Navigation").tap()
    page.locator("dialog").get_by_role("link", name="A–Z index").tap()
    expect(page).to_have_url(f"{base}a-z.html")


def test_the_chosen_mode_is_kept(visit):
    page = visit(ENTRY)
    page.get_by_role("button", name="Dark mode").click()
    page.reload()
    expect(page.locator(".plot .only-dark").first).to_be_visible()
    expect(page.locator(".plot .only-dark").first).to_have_css("padding", "0px")
    expect(page.locator(".plot .only-light").first).to_be_hidden()


def test_downloads(visit, site):
    page = visit(ENTRY)
    for text in "Notebook", "Script", "SVG", "pgfplots", "logloss_margin.csv":
        with page.expect_download() as started:
            page.get_by_role("link", name=text, exact=True).first.click()
        source = site / "downloads" / "logloss" / started.value.suggested_filename
        assert started.value.path().read_bytes() == source.read_bytes()


def test_an_entry_reads_in_full_without_javascript(visit):
    page = visit(ENTRY, phone=True, java_script_enabled=False)
    for part in ".formula math", ".plot .only-light", ".check", ".site-links a":
        expect(page.locator(part).first).to_be_visible()
    page.locator(".answer summary").first.click()
    expect(page.locator(".answer p").first).to_be_visible()


def test_print_shows_the_entry_alone(visit):
    page = visit(ENTRY, color_scheme="dark")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    for part in "h1", ".plot .only-light", ".answer p":
        expect(page.locator(part).first).to_be_visible()
    for part in ".bar", ".bd-sidebar-primary", ".bd-sidebar-secondary":
        expect(page.locator(part)).to_be_hidden()
    assert page.pdf().startswith(b"%PDF")


def test_a_large_bracket_with_an_exponent_is_level_with_its_partner(visit):
    page = visit("terms/newtons-method.html")
    page.evaluate("document.fonts.ready")
    brackets = page.locator(".formula").first.locator("mo[minsize]").all()
    left, right = (bracket.bounding_box()["y"] for bracket in brackets)
    assert abs(left - right) < 0.5


def test_a_handout_leaves_out_the_answer_and_its_check(visit):
    page = visit(ENTRY)
    page.evaluate("window.print = () => dispatchEvent(new Event('beforeprint'))")
    page.get_by_role("button", name="Print without answers").click()
    page.emulate_media(media="print")
    section = page.locator("#try-it")
    assert "An email gets the score" in section.inner_text()
    assert "differ by exactly" not in section.inner_text()
    assert "differ by 3" not in section.inner_text()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert "differ by exactly" in section.inner_text()
    assert "differ by 3" in section.inner_text()
