"""The JSON files of a showcase folder. Reading, writing and `nixbench schema` all come from these records.

A field's description is shown in the schema, and after "use" when a value is refused.
docs/showcase.md adds the rules that span fields or files.
"""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

WORD = "[a-z0-9]+(-[a-z0-9]+)*"
# Not blank, not a lone dot, and with no slash, backslash, NUL or two dots anywhere.
PLAIN_NAME = r"^(?!\.(?![\s\S]))(?![\s\S]*([/\\\x00]|\.\.))\s*\S"
MAX_VARIANT_UNITS = 20

CaseKind = Literal["html", "svg", "react", "agent"]
AnyText = Annotated[str, Meta(description="text in quotes")]
FilledText = Annotated[str, Meta(pattern=r"\S", description="text that is not blank")]
FileName = Annotated[str, Meta(pattern=PLAIN_NAME, description="a plain name, with no /, backslash or ..")]
FolderName = Annotated[
    str,
    Meta(
        pattern=rf"^\s*({WORD}(/{WORD})?\s*)?$",
        description="one word of a-z, 0-9 and hyphens, or two joined by /",
    ),
]
VariantName = Annotated[
    str,
    Meta(
        pattern=r"\S",
        max_length=MAX_VARIANT_UNITS,
        description=f"a name of 1 to {MAX_VARIANT_UNITS} UTF-16 units",
    ),
]


class Bilingual(msgspec.Struct, frozen=True):
    zh: FilledText
    en: FilledText


class Tagline(msgspec.Struct, frozen=True):
    zh: AnyText
    en: AnyText


class CaseCredit(msgspec.Struct, frozen=True):
    text: FilledText
    url: AnyText
    """As the file has it: check its scheme before linking to it."""


class ShowcaseCase(msgspec.Struct, frozen=True, kw_only=True):
    """An item of a showcase's `cases.json`."""

    id: FileName
    index: FilledText
    kind: Annotated[CaseKind, Meta(description="html, svg, react or agent")]
    title: Bilingual
    tagline: Tagline
    prompt: Bilingual
    tags: Annotated[tuple[str, ...], Meta(description="an array of strings")]
    tags_zh: Annotated[dict[str, str], Meta(description="an object from a tag to its Chinese")] = (
        msgspec.field(default={}, name="tagsZh")
    )
    credit: CaseCredit | UnsetType = UNSET


class RunRecord(msgspec.Struct, frozen=True, kw_only=True):
    """One attempt at a case."""

    note: Bilingual
    file: FileName | UnsetType = UNSET
    contributor: FilledText | UnsetType = UNSET
    variant: VariantName | UnsetType = msgspec.field(default=UNSET, name="agentName")
    evaluation: Annotated[Literal["showcase"], Meta(description='"showcase"')] | UnsetType = UNSET
    provenance: Annotated[Any, Meta(description="what `showcase run` saw of the attempt")] = UNSET


class AgentFile(msgspec.Struct, frozen=True, kw_only=True):
    """A showcase's `models/<id>.json`."""

    label: FilledText
    vendor: FilledText
    harness: AnyText = ""
    effort: AnyText = ""
    order: Annotated[int | float, Meta(description="a number")] | UnsetType = UNSET
    folder: FolderName = msgspec.field(default="", name="artifactDir")
    sample: Annotated[Any, Meta(description="true, where no model made the artifacts")] = UNSET
    runs: dict[str, RunRecord | Annotated[list[RunRecord], Meta(min_length=1)]] = {}

    def __post_init__(self) -> None:
        for name in ("label", "vendor", "harness", "effort", "folder"):
            msgspec.structs.force_setattr(self, name, getattr(self, name).strip())
