"""A browser that notes whatever a visitor should never meet."""

import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 390, "height": 844}
OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")


class Visitor:
    def __init__(self, context):
        self.context, self.problems = context, []
        context.set_default_timeout(20_000)
        context.route(OUTSIDE, self._refuse)
        context.on("console", lambda said: said.type == "error" and self.problems.append(said.text))
        context.on("weberror", lambda raised: self.problems.append(str(raised.error)))

    def _refuse(self, route):
        self.problems.append(f"asked for {route.request.url}")
        route.abort()

    def open(self, target):
        page = self.context.new_page()
        page.goto(target.as_uri() if isinstance(target, Path) else target)
        return page


def serious_findings(page):
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [
        (page.url, finding["id"], finding["nodes"][0]["html"])
        for finding in found
        if finding["impact"] in ("serious", "critical")
    ]


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
