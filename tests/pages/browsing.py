"""Looking at a page in a browser as its reader would: at pixels, labels and the clipboard."""

import io
from urllib.request import urlopen

from PIL import Image

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)>\"'&amp;{{ 7*7 }}<!--"


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def saved(page, link):
    """The content of the file that a link downloads."""
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.path().read_text()


def picture(canvas):
    """The canvas's own pixels, without what the page lays over it."""
    address = canvas.evaluate("canvas => canvas.toDataURL()")
    with urlopen(address) as file:  # the address holds the picture itself
        return Image.open(io.BytesIO(file.read())).convert("RGB")


def squares(canvas, rows, columns):
    """The picture of each square of a bounded board that is wholly in view, and its middle."""
    image = picture(canvas)
    # The board is all that is lighter than what lies outside it, but for a white outline.
    left, top, right, bottom = image.convert("L").point(lambda light: 12 < light < 255).getbbox()
    width, height = (right - left) / columns, (bottom - top) / rows
    found = {}
    for row in range(rows):
        for column in range(columns):
            x, y = left + column * width, top + row * height
            middle = {"x": x + width / 2, "y": y + height / 2}
            found[row, column] = image.crop((x, y, x + width, y + height)), middle
    return found


def main_color(image):
    return max(image.getcolors(10**6))[1]


def is_outlined(image, color):
    """With more of the color than a neighbor's line could add."""
    return sum(count for count, each in image.getcolors(10**6) if each == color) > 3 * image.width


def is_usable(page):
    """It needs no scrolling sideways, and each control has a name and shows that it has focus."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    page.keyboard.press("Tab")
    controls = page.locator("button:enabled, input, select, a, summary, [tabindex]")
    for control in controls.filter(visible=True).all():
        control.focus()
        assert control.evaluate("e => getComputedStyle(e).outlineStyle") == "solid"
        assert control.evaluate("e => e.ariaLabel || (e.labels?.[0] ?? e).textContent.trim()")
    return True


def lightness(page):
    """Of the paper and of the text, from 0 to 255."""
    colors = page.locator("body").evaluate(
        "e => [getComputedStyle(e).backgroundColor, getComputedStyle(e).color]"
    )
    return [int(color[4:].split(",")[0]) for color in colors]
