"""Source text as classed pieces, and Markdown as HTML in which the author's own HTML stays text."""

import functools
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Literal, Name, Number, String, _TokenType

Piece = tuple[str, str]
"""A CSS class, which may be empty, and text."""

LANGUAGES = {
    ".nix": "nix",
    ".sh": "bash",
    ".py": "python",
    ".c": "c",
    ".h": "c",
    ".json": "json",
    ".lock": "json",
    ".toml": "toml",
    ".yaml": "yaml",
    ".yml": "yaml",
}
CLASSES = (
    *((Comment, "c"), (Keyword, "k"), (Name.Builtin, "k"), (String.Symbol, "a"), (Name.Tag, "a")),
    *((String, "s"), (Number, "n"), (Literal, "n")),
)
# Some lexers take quadratic time on one long line.
LONGEST_LEXED_LINE = 400


@functools.cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language)


@functools.cache
def _class(token: _TokenType) -> str:
    return next((name for kind, name in CLASSES if token[: len(kind)] == kind), "")


def highlight(file_name: str, lines: list[str]) -> list[list[Piece]]:
    """The pieces of each line."""
    plain = [[("", line)] for line in lines]
    language = LANGUAGES.get(PurePosixPath(file_name).suffix)
    if not language or max(map(len, lines), default=0) > LONGEST_LEXED_LINE:
        return plain
    found: list[list[Piece]] = [[]]
    for _, token, text in _lexer(language).get_tokens_unprocessed("\n".join(lines) + "\n"):
        name = _class(token)
        for index, part in enumerate(text.split("\n")):
            if index:
                found.append([])
            if found[-1] and found[-1][-1][0] == name:
                found[-1][-1] = (name, found[-1][-1][1] + part)
            elif part:
                found[-1].append((name, part))
    # A lexer that meets half a construct may drop text; colour is never worth that.
    return found[:-1] if ["".join(text for _, text in line) for line in found[:-1]] == lines else plain


@functools.cache
def _parser() -> MarkdownIt:
    # An image would be a request to wherever its author likes.
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")


def markdown(text: str) -> Markup:
    """Headings start at the third level, under the page's own."""
    parser = _parser()
    tokens = parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
    return Markup(parser.renderer.render(tokens, parser.options, {}))
