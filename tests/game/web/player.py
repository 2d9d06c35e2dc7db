"""One person's browser, with the few gestures and places that the tests share."""

import re
import time

from playwright.sync_api import expect

from tests.support.playing import Match

_FEW_LETTERS = dict.fromkeys("абвгдежзийлмнпруфхцчшщъьэюя", 0) | {"к": 4, "о": 6, "с": 4, "т": 4, "ы": 3}


def cat_game(api, **fields):
    """Erudit in which both racks are known."""
    match = Match(api, seed=22, erudit={"tile_counts": _FEW_LETTERS}, **fields)
    assert [match.game(seat)["you"]["rack"] for seat in (0, 1)] == ["ккосты*", "оостты*"]
    return match


class Player:
    def __init__(self, page, has_touch):
        self.page = page
        self.errors = []
        self._has_touch = has_touch
        self._devtools = page.context.new_cdp_session(page)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))

        self.headline = page.locator(".status h1")
        self.verdict = page.locator(".verdict")
        self.send = page.locator(".desk").get_by_role("button", name=re.compile("^(Play|Ходить)"))
        self.rack = page.locator(".desk .rack .tile b")
        self.tiles = page.locator(".board .tile b")
        self.drafted = page.locator(".board .draft .tile b")
        self.scores = page.locator(".players .score")
        self.log = page.get_by_role("log").locator(".line")
        self.dialog = page.get_by_role("dialog")
        self.connection = page.locator("#connection")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def cell(self, row, col):
        return self.page.locator(f'[data-row="{row}"][data-col="{col}"]')

    def in_rack(self, letter):
        return self.rack.filter(has_text=letter).first

    def forgive(self, pattern):
        """Drop the console's errors that the test has caused on purpose."""
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]

    def type(self, letters):
        """On a Russian layout, which Playwright's own keyboard lacks."""
        for letter in letters:
            for phase in ("keyDown", "keyUp"):
                self._devtools.send("Input.dispatchKeyEvent", {"type": phase, "key": letter})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def drag(self, *stops):
        """Through the middle of each element, by finger on a phone and otherwise by mouse."""
        boxes = [stop.bounding_box() for stop in stops]
        first, *rest = [
            {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2} for box in boxes
        ]
        if self._has_touch:
            moves = [("touchMove", [point]) for point in rest]
            # Stamped a frame apart, so the finger is as quick on a busy machine as on an idle one.
            start = time.time()
            for frame, (phase, points) in enumerate([("touchStart", [first]), *moves, ("touchEnd", [])]):
                event = {"type": phase, "touchPoints": points, "timestamp": start + frame / 60}
                self._devtools.send("Input.dispatchTouchEvent", event)
        else:
            self.page.mouse.move(**first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(**point, steps=3)
            self.page.mouse.up()

    def lay_out_hint(self):
        expect(self.headline).to_have_text("Your turn")
        self.button("Hint").click()
        self.dialog.locator(".line").first.click()
        expect(self.send).to_contain_text("+")

    def play_hint(self):
        self.lay_out_hint()
        self.send.click()
        expect(self.drafted).to_have_count(0)
