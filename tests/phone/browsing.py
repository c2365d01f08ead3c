"""Chromium as the GM's phone. Everything is found as a screen reader would find it: by role and name."""

import re

from playwright.sync_api import expect

from tests.rig.wires import wait_for

FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--no-proxy-server",
]  # fmt: skip
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}


class Browsing:
    def __init__(self, browser, prop, device=PHONE):
        self.prop = prop
        self.context = browser.new_context(**device, reduced_motion="reduce", locale="en-GB")
        self.errors, self.requested = [], []
        self._watch(self.context.new_page())

    def _watch(self, page):
        self.page = page
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._heard)
        self.page.on("request", lambda request: self.requested.append(request.url))
        self.page.on("websocket", lambda socket: self.requested.append(socket.url))

    def _heard(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.errors.append(message.text)

    def close(self):
        self.context.close()
        assert not self.errors, self.errors

    def open(self, address):
        self.page.goto(address)
        self.link_is("live")

    def new_tab(self, address):
        self.page.close()
        self._watch(self.context.new_page())
        self.open(address)

    def link_is(self, link):
        expect(self.page.locator("body")).to_have_attribute("data-link", link)

    @property
    def front(self):
        """The sheet if one is open, or else the page. Decided afresh at each look."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open])) .page")

    def button(self, name, within=None):
        """By its whole name. A name that ends in … gives only the start."""
        scope = self.front.get_by_role("group", name=within, exact=True) if within else self.front
        named = {
            "name": re.compile(f"^{re.escape(name[:-1])}") if name.endswith("…") else name,
            "exact": True,
        }
        return scope.get_by_role("button", **named).or_(scope.get_by_role("switch", **named)).first

    def press(self, *names, within=None):
        for name in names:
            self.click(self.button(name, within))

    def submit(self):
        self.click(self.front.locator("[type=submit]"))

    def click(self, control):
        self.pause()
        control.click()
        self.settle()

    def pause(self):
        """By the page's clock, so that it takes the next tap for no half of a double tap."""
        self.catch_up()
        self.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 1000; }")

    def fill(self, label, value):
        self.box(label).fill(str(value))
        self.settle()

    def box(self, label):
        named = {"name": label, "exact": True}
        return self.front.get_by_role("textbox", **named).or_(self.front.get_by_role("searchbox", **named))

    def upload(self, label, name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.pause()
        self.front.get_by_label(label, exact=True).set_input_files(file)
        self.settle()

    def settle(self):
        expect(self.page.locator("body")).to_have_attribute("data-waiting", "false")

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def catch_up(self):
        """Waits until the page shows the game as it stands, with no dice tumbling."""

        def is_current():
            stamp = self.page.locator("body").get_attribute("data-stamp")
            return stamp.endswith(f".{self.prop.app.session.revision}")

        wait_for(is_current)
