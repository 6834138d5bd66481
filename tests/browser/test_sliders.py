"""Sliders, as a reader uses them."""

import io

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

DESCENT, TRAINING = "terms/gradient-descent.html", "terms/logloss.html"
RATE, UPDATES = "#figure-gradient-descent_rate", "#figure-logloss_training"
# Goes to each frame and lays it out. Gives the figure's height and the frames in it.
SWEEP = """(figure) => {
    const input = figure.querySelector("input");
    const stage = figure.querySelector(".slider-frames").shadowRoot;
    return Array.from({ length: +input.max + 1 }, (_, number) => {
        input.value = number;
        input.dispatchEvent(new Event("input"));
        stage.firstChild.getBBox();
        const groups = [...stage.querySelectorAll("[data-frame]:not(:empty)")];
        const drawn = [...new Set(groups.map((group) => +group.dataset.frame))];
        return { height: figure.offsetHeight, drawn };
    });
}"""


def live(page, selector):
    figure = page.locator(selector)
    figure.scroll_into_view_if_needed()
    figure.locator(".slider-live").wait_for()
    return figure


def pixels(png):
    return imread(io.BytesIO(png))[..., :3]


def share_unlike(one, other):
    return np.mean(np.abs(one - other).max(axis=-1) > 0.5)


def assert_sweeps(frames):
    assert any(frame["drawn"] for frame in frames)
    assert all(frame["drawn"] in ([], [n]) for n, frame in enumerate(frames))
    assert len({frame["height"] for frame in frames}) == 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_frames_match_the_still_figure_and_move_from_disk(visit, site, scheme):
    page = visit(DESCENT, root=f"{site.as_uri()}/", color_scheme=scheme)
    figure = live(page, RATE)
    picture = figure.locator(".slider-picture")
    first = pixels(picture.screenshot())
    figure.get_by_role("slider", name="learning rate η").press("Home")
    expect(figure.locator("dd")).to_have_text(["0.01", "4.51"])
    spoken = figure.get_by_role("slider").get_attribute("aria-valuetext")
    assert spoken == "0.01; f after 20 steps 4.51"
    assert share_unlike(first, pixels(picture.screenshot())) > 0.003
    page.add_style_tag(content=".slider-frames{display:none} img{opacity:1!important}")
    assert share_unlike(first, pixels(picture.screenshot())) < 0.001


def test_touch_and_mouse_move_it(visit):
    figure = live(visit(DESCENT, phone=True), RATE)
    track = figure.get_by_role("slider")
    box = track.bounding_box()
    assert box["height"] >= 44
    track.tap(position={"x": 4, "y": 22})
    expect(figure.locator("dd").first).to_have_text("0.01")
    end = {"x": box["width"] - 2, "y": 22}
    track.drag_to(track, source_position={"x": 8, "y": 22}, target_position=end)
    expect(figure.locator("dd").first).to_have_text("0.22")


def test_play_runs_to_the_end_and_can_be_paused(visit):
    page = visit(TRAINING)
    figure = live(page, UPDATES)
    value = figure.locator("dd").first
    page.clock.install()
    figure.get_by_role("button", name="Play").click()
    page.clock.run_for(7000)
    expect(value).to_have_text("300")
    figure.get_by_role("button", name="Play").click()
    figure.get_by_role("button", name="Pause").click()
    paused = value.inner_text()
    page.clock.run_for(7000)
    assert value.inner_text() == paused != "300"


def test_a_change_of_theme_keeps_the_frame(visit):
    page = visit(DESCENT)
    figure = live(page, RATE)
    figure.get_by_role("slider").press("Home")
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    expect(figure.locator(".slider-frames svg[fill]")).to_be_visible()
    expect(figure.locator("dd").first).to_have_text("0.01")


def test_print_and_no_script_show_the_chosen_frame_with_its_numbers(visit):
    page = visit(DESCENT)
    live(page, RATE).get_by_role("slider").press("Home")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    for shown in page, visit(DESCENT, java_script_enabled=False):
        figure = shown.locator(RATE)
        assert figure.locator("dd").first.inner_text() == "0.17"
        assert figure.locator("img").first.is_visible()
        assert not figure.locator("input").is_visible()
        assert not figure.locator(".slider-frames svg").is_visible()


def test_frames_that_fail_to_load_leave_true_numbers_and_are_tried_again(browser, base):
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/*.frames.js*", lambda route: route.abort())
        page.goto(base + DESCENT)
        figure = page.locator(RATE)
        figure.get_by_role("slider").press("Home")
        expect(figure.get_by_role("status")).to_contain_text("did not load")
        expect(figure.locator("dd").first).to_have_text("0.17")
        page.unroute("**/*.frames.js*")
        figure.get_by_role("slider").press("End")
        expect(figure.locator("dd").first).to_have_text("0.22")


PAINTED = """const [picture, done] = arguments;
    picture.scrollIntoView({ behavior: "instant", block: "center" });
    const measure = () => done(picture.getBoundingClientRect());
    requestAnimationFrame(() => setTimeout(measure, 300));"""


def test_webkit(webkit):
    driver = webkit(DESCENT)
    figure = driver.find_element("css selector", RATE)
    driver.execute_script("arguments[0].scrollIntoView({behavior: 'instant'})", figure)
    wait = WebDriverWait(driver, 20)
    wait.until(lambda _: figure.find_elements("css selector", ".slider-live"))
    picture = figure.find_element("css selector", ".slider-picture")

    def screenshot():  # WebKit's own, of an element, is blank once the page scrolls
        box = driver.execute_async_script(PAINTED, picture)
        top, left, height, width = (int(box[k]) for k in ("y", "x", "height", "width"))
        whole = pixels(driver.get_screenshot_as_png())
        return whole[top : top + height, left : left + width]

    def settled(_):
        shots.append(screenshot())
        return share_unlike(*shots[-2:]) == 0 and shots[-1].std() > 0

    shots = [screenshot()]
    wait.until(settled)
    first = shots[-1]
    driver.execute_script("arguments[0].querySelector('input').focus()", figure)
    ActionChains(driver).send_keys(Keys.HOME).perform()
    assert figure.find_element("css selector", "dd").text == "0.01"
    wait.until(lambda _: share_unlike(first, screenshot()) > 0.003)
    assert_sweeps(driver.execute_script(f"return ({SWEEP})(arguments[0])", figure))
    driver.execute_script(
        """arguments[0].querySelector(".slider-frames").remove();
        arguments[0].querySelector(".slider").classList.remove("slider-live")""",
        figure,
    )
    wait.until(lambda _: share_unlike(first, screenshot()) < 0.001)
