import pytest

from nixbench.arena.frames.script_hosts import script_hosts
from tests.arena.making import make_data, page


@pytest.mark.parametrize(
    "source",
    [
        '<script defer SRC="https://cdn.example.org"></script>',
        "<script src=//CDN.example.org/three.js></script>",
        '<script type="importmap">{"imports": {"three/": "https://cdn.example.org/three/"}}</script>',
        "<script type=module>import * as THREE from 'https://cdn.example.org/three'</script>",
        "<script>await import(`https://cdn.example.org/three@${version}`)</script>",
        '<script>load(["https://cdn.example.org/three.js/r128/three.js"])</script>',
        '<svg><script xlink:href="https://cdn.example.org/x.js"/></svg>',
    ],
)
def test_a_host_is_found_however_the_script_is_loaded(source):
    others = """<a href="https://example.com/x">a link</a> <!-- <script src="https://example.com/old.js"> -->
    // import "https://example.com/old.js"
    <script>const about = "https://example.com/mrdoob/three.js"; // from https://example.com/</script>"""
    assert script_hosts(others + source) == {"https://cdn.example.org"}


def test_site_and_serve_say_how_many_artifacts_their_settings_break(maker):
    tag = '<script src="https://{}/three.js"></script>'
    make_data(maker.data, {"a": tag.format("unpkg.com"), "b": tag.format("example.org"), "c": page(0)})
    for build in (maker.site, maker.app):
        for hosts, number in (((), 1), (("none",), 2), (("unpkg.com", "example.org"), 0)):
            maker.said.clear()
            build(*(word for host in hosts for word in ("--script-host", host)))
            warnings = [line.partition(" would break")[0] for line in maker.said if "would break" in line]
            assert warnings == [f"{number} of 3 artifacts"] * bool(number)
