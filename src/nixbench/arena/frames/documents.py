"""An artifact as one HTML document that runs in a sandbox, and the policy that it runs under."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2
from bs4.dammit import EncodingDetector, UnicodeDammit

TEMPLATES = Path(__file__).with_name("templates")
SANDBOX = "allow-scripts allow-pointer-lock allow-forms"
# Anything put before the doctype would switch the page to quirks mode.
DOCTYPE = re.compile(r"(?>\s+|<!--.*?-->|<\?[^>]*>)*+<!doctype[^>]*>", re.IGNORECASE | re.DOTALL)


def policy(hosts: Sequence[str]) -> str:
    """It has no 'self': an artifact may not even ask the site for a file."""
    sources = " ".join(("data:", "blob:", *hosts))
    return (
        f"default-src {sources}; script-src 'unsafe-inline' 'unsafe-eval' {sources}; "
        f"style-src 'unsafe-inline' {sources}; frame-src data: blob:; form-action 'none'; base-uri 'none'"
    )


def artifact_text(file: Path) -> str:
    """By its BOM; else as UTF-8, if it is that; else in the charset that it declares, or Windows-1252."""
    data = file.read_bytes()
    declared = EncodingDetector.find_declared_encoding(data, is_html=True) or "windows-1252"
    return UnicodeDammit(data, user_encodings=["utf-8", declared], is_html=True).unicode_markup or ""


def render(template: str, /, **context: object) -> str:
    return _environment().get_template(template).render(context)


def html_document(source: str) -> str:
    start = found.end() if (found := DOCTYPE.match(source)) else 0
    return source[:start] + render("prelude.html") + source[start:]


def svg_document(source: str) -> str:
    return render("drawing.html", source=source, prelude=render("prelude.js"))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return environment
