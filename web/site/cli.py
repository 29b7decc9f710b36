"""The command line: `python build.py` in a checkout, and `scarsheet` when installed."""

import argparse
import sys
import tempfile
from pathlib import Path

from . import checks
from .builder import build
from .embedded_relay import EmbeddedRelay
from .server import Server
from .tools import ROOT, WEB, BuildError

_IN_CHECKOUT = ROOT != WEB
_CHECKS = {"test": checks.test, "bench": checks.bench, "engines": checks.engines} if _IN_CHECKOUT else {}


def main(argv: list[str] | None = None) -> int:
    """Run the command that `argv` names, and give its exit status."""
    arguments = sys.argv[1:] if argv is None else argv
    try:
        if arguments and arguments[0] in _CHECKS:
            return _CHECKS[arguments[0]](arguments[1:])
        options = _parser().parse_args(arguments)
        return _serve(options) if options.command == "serve" else _build(options)
    except (BuildError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    more = "".join(f"\n  {name:9}{check.__doc__}" for name, check in _CHECKS.items())
    parser = argparse.ArgumentParser(
        description="Build or serve Scarsheet.",
        epilog=more and f"other commands:{more}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", nargs="?", choices=["build", "serve"], default="build")
    parser.add_argument("--out", type=Path, metavar="DIR", help="where the site goes (default: dist)")
    parser.add_argument("--config", type=Path, metavar="FILE", help="a pyscript.toml with add-ons or relays")
    parser.add_argument("--public-relays", action="store_true", help="offer three public relays as well")
    parser.add_argument("--url", default="", help="the site's address, so that a shared link shows a picture")
    parser.add_argument("--quick", action="store_true", help="leave out the single file, scarsheet.html")
    parser.add_argument("--port", type=_port, default=8000, help="for serve (default: 8000; 0 picks one)")
    parser.add_argument("--lan", action="store_true", help="for serve: let phones on this network in")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 65535")
    return int(text)


def _build(options: argparse.Namespace) -> int:
    out = options.out or (ROOT if _IN_CHECKOUT else Path()) / "dist"
    _write(out, options)
    print(f"Built the site in {out}")
    return 0


def _serve(options: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        out = options.out or (ROOT / "dist" if _IN_CHECKOUT else Path(scratch))
        with _listen(out, options) as server:
            _write(out, options)
            server.relay = EmbeddedRelay().start()
            try:
                print(f"Scarsheet is at {server.url} (Ctrl+C stops it)", flush=True)
                for url in server.lan_urls():
                    print(f"On a phone, open {url}", flush=True)
                server.serve_forever()
            finally:
                server.relay.stop()
    return 0


def _write(out: Path, options: argparse.Namespace) -> None:
    build(
        out,
        config=options.config,
        single_file=not options.quick,
        public_relays=options.public_relays,
        url=options.url,
    )


def _listen(folder: Path, options: argparse.Namespace) -> Server:
    try:
        return Server(folder, host="0.0.0.0" if options.lan else "127.0.0.1", port=options.port)
    except OSError as error:
        raise BuildError(f"Cannot use port {options.port}: {error.strerror}. Try another --port.") from error
