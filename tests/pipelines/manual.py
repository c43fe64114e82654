"""The manual's pages, taken apart."""

import re
import textwrap
from dataclasses import dataclass

from launch import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.M)


@dataclass
class Block:
    place: str
    language: str
    text: str

    def commands(self):
        """In a console block each starts with a dollar; other lines are what it prints."""
        return re.findall(r"^\$ ((?:.*\\\n)*.*)", self.text, re.M)

    def file_name(self):
        name = re.match(r"# ([\w-]+\.yaml)\b", self.text)
        return name and name[1]

    def yaml_kind(self):
        return "profile" if re.match(r"# (A|\S+, a) profile", self.text) else "design"


def blocks_of(page):
    text = page.read_text()
    return [Block(f"{page.name}:{len(text[:fence.end(1)].splitlines())}", fence[1],
                  textwrap.dedent(fence[2])) for fence in FENCE.finditer(text)]


def blocks_in(language):
    return [block for page in PAGES for block in blocks_of(page) if block.language == language]


def prose_of(page):
    return FENCE.sub("", page.read_text())


def links_of(page):
    """Those that stay inside the project."""
    targets = re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    return [target for target in targets if not re.match(r"\w+:", target)]


def anchors_of(page):
    """As GitHub names them."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose_of(page), re.M)}
