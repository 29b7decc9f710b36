"""Small wheels, written without a build tool."""

from web.site.tools import zipped

GAME = """
from pyrules.engine import Character, Game
GAME = Game({id!r}, "Tiny Duel", "Made for a test.", Character, ())
"""


def make_wheel(folder, name, code="", *, requires=(), game=None, tag="py3-none-any"):
    info = f"{name}-1.0.dist-info"
    needs = "".join(f"Requires-Dist: {requirement}\n" for requirement in requires)
    files = {
        f"{name}/__init__.py": code,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{needs}",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{info}/RECORD": "",
    }
    if game:
        files[f"{info}/entry_points.txt"] = f"[scarsheet.games]\n{game} = {name}:GAME\n"
    path = folder / f"{name}-1.0-{tag}.whl"
    path.write_bytes(zipped({file: text.encode() for file, text in files.items()}))
    return path
