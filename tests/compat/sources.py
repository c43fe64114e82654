"""Finds the designs, profiles, scripts and URIs in a release's source tree."""

import ast
import re
import shlex
import textwrap

C_STRING = r'"(?:[^"\\\n]|\\.)*"'


def files(tree, *globs):
    return sorted(path for glob in globs for path in tree.glob(glob) if path.is_file())


def matches(tree, paths, pattern):
    """Each with its place."""
    for path in paths:
        text = path.read_text()
        for match in re.finditer(pattern, text, re.M):
            yield f"{path.relative_to(tree)}:{len(text[:match.start() + 1].splitlines())}", match


def manual(tree, pattern):
    return matches(tree, files(tree, "README.md", "docs/*.md"), pattern)


def strings_in_code(tree):
    for place, match in matches(tree, files(tree, "tests/**/*.[ch]", "examples/**/*.c"),
                                rf"(?<!['\\]){C_STRING}(?:[\s\\]*{C_STRING})*"):
        yield place, "".join(ast.literal_eval(part) for part in re.findall(C_STRING, match[0]))
    for path in files(tree, "tests/**/*.py", "examples/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield f"{path.relative_to(tree)}:{node.lineno}", node.value


def yaml_texts(tree):
    """By place, whatever may be a design or a profile. The release's plugin says which are."""
    paths = files(tree, "**/*.yaml", "tests/fuzz/corpus/design/*", "tests/fuzz/corpus/profile/*")
    found = [(str(path.relative_to(tree)), path.read_text()) for path in paths]
    found += [(place, textwrap.dedent(match[1]))
              for place, match in manual(tree, r"^ *```yaml\n((?:.*\n)*?) *```$")]
    found += [(place, text) for place, text in strings_in_code(tree)
              if re.search(r'\b(cues|music|partials|bursts)"?:', text) and "\0" not in text]
    places = {text: place for place, text in reversed(found)}
    return dict(sorted((place, text) for text, place in places.items()))


def corpus(tree, target):
    return [(str(path.relative_to(tree)), path.read_text())
            for path in files(tree, f"tests/fuzz/corpus/{target}/*")]


def uris(tree):
    return corpus(tree, "uri") + [
        (place, match[0]) for place, match in manual(tree, r"""\b(woprhum|gamecue)://[^\s`"']*""")]


def launched(tree):
    """The place, name and properties of each element in the manual's commands."""
    pattern = r"""gst-launch-1.0[^`!]*? (woprhumsrc|gamecuesrc)((?:"[^"]*"|'[^']*'|[^!`"'])*)!"""
    for place, match in manual(tree, pattern):
        words = shlex.split(match[2].replace("\\\n", " "))
        yield place, match[1], dict(word.split("=", 1) for word in words if "=" in word)
