import json
import os

import pytest
from playwright.sync_api import expect

from nixbench.arena.frames.react import react_document
from nixbench.arena.pages.icons import BrandIcons
from nixbench.errors import InputError
from tests.arena.making import make_data
from tests.support.bench import write

MAIN = """
import { createRoot } from "react-dom/client";
import { Vector3 } from "three";
import word from "@/word.txt?raw";
import "./style.css";
const size: number = new Vector3(3, 4, 0).length();
createRoot(document.getElementById("app")!).render(<h1>{word} {size} {"<!--<script></script>"}</h1>);
"""
INDEX = (
    '<style>h1 { margin: 7px }</style><div id="app"></div><script type="module" src="/src/go.tsx"></script>'
)


def test_a_react_project_runs_with_its_styles_and_none_of_its_tooling(maker, modules, visit):
    mark = maker.bench.root / "ran"
    tooling = f"require('fs').writeFileSync({json.dumps(str(mark))}, '')"
    project = {
        "index.html": INDEX,
        "src/go.tsx": MAIN,
        "src/word.txt": "hello",
        "src/style.css": "h1 { color: rgb(1, 2, 3) }",
        "package.json": json.dumps({"scripts": dict.fromkeys(("build", "prepare"), "node vite.config.js")}),
        **dict.fromkeys(("vite.config.js", "postcss.config.js", "node_modules/esbuild/index.js"), tooling),
    }
    broken = {"src/main.tsx": 'import "left-pad";'}
    make_data(maker.data, {"quokka": project, "zebra": broken}, kind="react")
    folder = maker.site("--node-modules", modules)
    tab = visit(folder / "arena/show/game.html")
    heading = tab.frame_locator("iframe").locator("h1")
    expect(heading).to_have_text("hello 5 <!--<script></script>", timeout=20_000)
    expect(heading).to_have_css("color", "rgb(1, 2, 3)")
    expect(heading).to_have_css("margin-top", "7px")
    assert not mark.exists()
    assert not any("quokka" in path.read_text() for path in (folder / "arena/data/works").iterdir())
    tab.click("role=tab[name='Zebra']")
    expect(tab.get_by_text("could not be bundled")).to_be_visible()
    assert 'outputs/zebra/game: src/main.tsx:1: Could not resolve "left-pad"' in maker.said[0]


@pytest.mark.parametrize(
    "files",
    [
        {"src/main.js": 'import x from "UP/secret.json"; console.log(x)'},
        {"src/main.js": 'import x from "HOST/secret.json"; console.log(x)'},
        {"src/main.js": 'import x from "UP/secret.json?raw"; console.log(x)'},
        {"src/main.js": "import(`UP/${name}.json`)"},
        {"src/main.js": 'import "./a.css"', "src/a.css": "a { background: url(UP/secret.png) }"},
        {
            "src/main.js": 'import x from "alias"; console.log(x)',
            "tsconfig.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"alias": ["HOST/secret.json"]}}}',
        },
        {
            "src/main.js": 'import x from "alias"; console.log(x)',
            "package.json": '{"browser": {"alias": "UP/secret.json"}}',
        },
    ],
)
def test_a_project_cannot_bundle_a_file_of_the_host(tmp_path, modules, files):
    write(tmp_path / "host", {"secret.json": '"private"', "secret.png": "private"})
    place = str(tmp_path / "host")
    filled = {
        name: text.replace("UP", "../" * 20 + place[1:]).replace("HOST", place)
        for name, text in files.items()
    }
    write(tmp_path / "project", {"package.json": "{}", **filled})
    with pytest.raises(InputError, match=r"outside its project|Could not resolve"):
        react_document(tmp_path / "project", modules)


def test_without_npm_the_rest_of_the_site_is_built_from_the_usual_folder(bench):
    make_data(bench.root / "showcase", {"quokka": {"src/main.tsx": ""}}, kind="react")
    done = bench.cli("site", "out", PATH=os.devnull, NIXBENCH_CACHE=str(bench.tmp))
    assert done.code == 0 and "npm is not on PATH" in done.err and "--node-modules" in done.err
    assert "Note of quokka" in (bench.root / "out/arena/show/game.html").read_text()


def test_icons_are_matched_by_model_then_vendor(modules):
    icons = BrandIcons(modules)
    same = {
        ("Claude Opus 4.5", "Anthropic"): "claude",
        ("GPT-5.1 Codex", ""): "openai",
        ("o3", ""): "openai",
        ("Qwen3-Max", "Alibaba"): "qwen",
        ("openrouter/deepseek-v3", ""): "deepseek",
        ("Unheard Spark", "Moonshot AI"): "moonshot",
    }
    for names, icon in same.items():
        assert icons.find(*names) == icons.find(icon) is not None, names
    assert len({icons.find(icon) for icon in same.values()}) == 5
    assert icons.find("Quokka", "小作坊") is None
