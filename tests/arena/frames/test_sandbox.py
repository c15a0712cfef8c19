import json

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from nixbench.arena.frames.documents import artifact_text, html_document
from nixbench.site.server import create_app
from tests.arena.making import make_data
from tests.site.browsing import Visitor

PROBE = """
const saved = localStorage.getItem("secret");
localStorage.score = 7;
const reach = (read) => { try { return read(); } catch (error) { return error.name; } };
globalThis.found = {
  saved, origin, score: localStorage.getItem("score"), keys: Object.keys(localStorage), cookie: document.cookie,
  parent: top === window ? "SecurityError" : reach(() => top.document.title),
};
"""
ISOLATED = {
    "saved": None,
    "origin": "null",
    "score": "7",
    "keys": ["score"],
    "cookie": "",
    "parent": "SecurityError",
}
GAME = """<!-- A game -->
<!DOCTYPE html><html lang="en"><head><script>PROBE</script>
<script type="importmap">{"imports": {"engine": "CDNengine.js"}}</script></head>
<body onload="document.body.dataset.loaded = 1"><canvas onclick="this.requestPointerLock()"></canvas>
<script type="module">
import { name } from "engine";
const gl = document.querySelector("canvas").getContext("webgl");
document.body.dataset.ran = [name, Boolean(gl), document.compatMode];
</script></body></html>"""
DRAWING = f'<svg xmlns="http://www.w3.org/2000/svg" width="80" height="60"><script><![CDATA[{PROBE}]]></script></svg>'


def library(host, asked=None):
    def engine(request):
        (asked if asked is not None else []).append(request.url.path)
        headers = {"Access-Control-Allow-Origin": "*"}
        return Response('export const name = "engine";', headers=headers, media_type="text/javascript")

    return host(Starlette(routes=[Route("/{rest:path}", engine)]))


def two(work):
    return {"quokka": work, "narwhal": f"{work}\n"}


def findings(frame):
    return frame.locator(":root").evaluate("() => found")


@pytest.mark.parametrize("where", ["file", "sub-path", "serve"])
def test_a_game_has_webgl_storage_pointer_lock_and_full_screen_but_not_the_origin(maker, host, visit, where):
    cdn = library(host)
    make_data(maker.data, two(GAME.replace("PROBE", PROBE).replace("CDN", cdn)))
    if where == "serve":
        home = host(maker.app("--script-host", cdn))
    else:
        folder = maker.site("--script-host", cdn, name="www/deep er")
        home = f"{folder.as_uri()}/" if where == "file" else f"{host(create_app(folder.parent))}deep%20er/"
    tab = visit(f"{home}arena/index.html")
    tab.evaluate("localStorage.secret = 'of the site'; document.cookie = 'secret=1'")
    tab.click("text=Start voting")
    frame = tab.frame_locator("iframe >> nth=0")
    expect(frame.locator("body[data-loaded]")).to_have_attribute(
        "data-ran", "engine,true,CSS1Compat", timeout=20_000
    )
    assert findings(frame) == ISOLATED
    assert tab.evaluate("localStorage.score") is None

    tab.wait_for_selector("[data-state=open]")
    frame.locator("canvas").click()
    game = tab.locator("iframe").first.element_handle().content_frame()
    game.wait_for_function("document.pointerLockElement")
    tab.keyboard.press("a")
    assert tab.get_attribute(".battle", "data-state") == "open"
    game.evaluate("document.exitPointerLock()")
    game.wait_for_function("!document.pointerLockElement")
    tab.keyboard.press("Escape")
    expect(tab.locator(".ballot")).to_be_focused()

    game.evaluate("delete document.body.dataset.ran")
    if where == "file":
        tab.click("[data-tool=restart]")
    else:
        game.evaluate("setTimeout(() => location.reload())")
    frame.locator("body[data-ran]").wait_for()
    tab.click("[data-tool=full-screen]")
    tab.wait_for_selector(".screen:fullscreen")


def test_a_scripted_svg_opened_by_its_own_url_has_no_access_to_the_site(maker, host, visit, client):
    make_data(maker.data, two(DRAWING), kind="svg")
    url = host(maker.app())
    tab = visit(f"{url}arena/index.html")
    tab.evaluate("localStorage.secret = 'of the site'; document.cookie = 'secret=1'")
    tab.goto(url + client(url).get("/api/battle").json()["a"].lstrip("/"))
    drawing = tab.frame_locator("iframe")
    drawing.locator("svg[viewBox='0 0 80 60']").wait_for()
    assert tab.evaluate("origin") == "null"
    assert findings(drawing) == ISOLATED


def test_a_static_site_holds_artifacts_only_as_inert_text(maker, host, visit):
    make_data(maker.data, two(DRAWING), kind="svg")
    folder = maker.site()
    holders = [path for path in folder.rglob("*.*") if b"localStorage.score" in path.read_bytes()]
    assert len(holders) == 2
    assert all(path.suffix == ".js" and b"<" not in path.read_bytes() for path in holders)

    url = host(create_app(folder))
    tab = visit(f"{url}arena/index.html")
    written = tab.evaluate(
        """async () => {
          const frame = Object.assign(document.createElement("iframe"), { src: "runner.html" });
          await new Promise((loaded) => { frame.onload = loaded; document.body.append(frame); });
          const heard = new Promise((done) => frame.contentWindow.addEventListener("message", done));
          frame.contentWindow.postMessage("<title>Written</title>", "*");
          await Promise.race([heard, new Promise((done) => setTimeout(done, 2000))]);
          return frame.contentDocument.title;
        }"""
    )
    assert written == "Artifact"


@pytest.mark.parametrize("where", ["file", "serve"])
def test_an_artifact_reaches_no_host_but_those_allowed(maker, host, browser, where):
    asked = []
    allowed, other = library(host), library(host, asked)
    script = f"""
    const tries = [import("{allowed}a.js"), import("{other}b.js"), fetch("{other}c"), fetch("/api/voter")];
    document.title = JSON.stringify((await Promise.allSettled(tries)).map((each) => each.status));
    document.body.id = "done";
    """
    make_data(maker.data, two(f'<img src="{other}d.png">Work<script type="module">{script}</script>'))
    flags = ("--script-host", allowed)
    home = host(maker.app(*flags)) if where == "serve" else f"{maker.site(*flags).as_uri()}/"
    with browser.new_context() as context:
        frame = Visitor(context).open(f"{home}arena/cases/game.html").frame_locator("iframe >> nth=0")
        outcomes = json.loads(frame.locator("#done").evaluate("() => document.title"))
    assert (outcomes, asked) == (["fulfilled", "rejected", "rejected", "rejected"], [])


@pytest.mark.parametrize(
    ("head", "words", "encoding"),
    [
        *((f'<meta charset="{name}">', "方块", name) for name in ("utf-8", "utf-8-sig", "utf-16", "gbk")),
        ('<?xml version="1.0" encoding="Shift_JIS"?>', "方塊", "shift_jis"),
        ('<meta charset="iso-8859-1">', "方块", "utf-8"),
        ("", "Café €", "windows-1252"),
    ],
)
def test_an_artifact_is_read_as_its_editor_saved_it(tmp_path, head, words, encoding):
    (path := tmp_path / "work").write_bytes(f"{head}<!doctype html>{words}".encode(encoding))
    assert artifact_text(path) == f"{head}<!doctype html>{words}"


def test_the_stand_ins_come_after_the_doctype():
    document = html_document("<!doctype html><p>work")
    assert document.startswith("<!doctype html><script>") and document.endswith("<p>work")
