"""From Apply on one device to the paint on another, at a table of a GM and seven players."""

from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import quantiles

from pyrules.games.dungeon_world.sample import SAMPLE as PARTY
from tests.bench.measure import SAMPLE, ratio
from tests.bench.taps import CYCLE, table_of
from tests.e2e.evening import FOE, row
from tests.e2e.taps import control, tap
from web.site.embedded_relay import EmbeddedRelay
from web.site.server import Server

PLAYERS = [f"Ranger {number}" for number in range(1, 8)]
FOES, PLENTY = 5, {"max_hp": 900, "hp": 900}
CYCLES_A_ROUND = 3


def rows(bench):
    with ExitStack() as stack:
        server = Server(bench.folder / "scarsheet", prefix="/scarsheet/").start()
        server.relay = EmbeddedRelay().start()
        stack.callback(server.relay.stop)
        bench = bench._replace(url=server.url.removesuffix("scarsheet/"))

        def new_page():
            context = stack.enter_context(bench.phone())
            page = context.new_page()
            page.add_init_script(path=Path(__file__).with_name("together.js"))
            return page

        table, alone = _Table(bench, new_page), table_of(bench, new_page(), len(PLAYERS) + FOES)
        times = defaultdict(list)
        for at in range(-len(PLAYERS), CYCLES_A_ROUND * bench.rounds):
            into = times if at >= 0 else defaultdict(list)  # A screen's first use imports it.
            table.exchange(PLAYERS[at % len(PLAYERS)], into["local"], into["remote"], others_wait=True)
            if at % CYCLES_A_ROUND == 0 and at >= -CYCLES_A_ROUND:
                table.exchange(PLAYERS[at % len(PLAYERS)], [], into["crowded"], others_wait=False)
                into["alone"] += alone.evaluate("names => probe.time(names)", CYCLE)
    p95 = {name: quantiles(each, n=20, method="inclusive")[-1] for name, each in times.items()}
    yield ratio("Apply to another device's paint, p95, against a local tap", p95["remote"], p95["local"], 3)
    yield ratio("Against a tap at a table that is not live", p95["remote"], p95["alone"], None)
    yield ratio("With all eight devices sharing the cores", p95["crowded"], p95["local"], None)


class _Table:
    """Each player has a copy of the sample's ranger and is on its sheet. The GM is on the table's screen."""

    def __init__(self, bench, new_page):
        self.gm = gm = bench.load(new_page(), SAMPLE)
        tap(gm, "Table", "Select all party", "Delete", "Select all foes", "Delete")
        added = [(PARTY["Wren"], name) for name in PLAYERS]
        added += [(PARTY[FOE], FOE + f" {number}" * (number > 1)) for number in range(1, FOES + 1)]
        for sheet, name in added:
            add = {"do": "add", "set": {**sheet, **PLENTY, "name": name}}
            gm.evaluate("call => probe.handle(call)", ["state.drafting:perform", add])
        tap(gm, "Menu", "Play together…", "Start")
        fragment = control(gm, "Invitation link", "textbox").input_value().partition("#")[2]
        tap(gm, "Done")
        self.players = {name: bench.load(new_page(), f"scarsheet/#{fragment}") for name in PLAYERS}
        for name, page in self.players.items():
            tap(page, f"Play {name}…")
            page.get_by_role("meter", name="HP", exact=True).wait_for(state="attached")
        self.pages = [gm, *self.players.values()]
        self.hp = {name: f"#{row(gm, name).get_attribute('id')} .gauge-text" for name in (*PLAYERS, FOE)}

    def exchange(self, name, local, remote, *, others_wait):
        """The GM sends a hit, and its player applies it and strikes back. The times join the two lists."""
        gm, player = self.gm, self.players[name]
        waiting = [page for page in self.pages if others_wait and page not in (gm, player)]
        for sender, taps, receiver, changes in (
            (gm, [f"Select {name}", "Hit", "3", f"Send to {name}"], player, "#dialog"),
            (player, ["Apply"], gm, self.hp[name]),
            (player, ["Deal damage", FOE, "d8 shows 3", "Apply"], gm, self.hp[FOE]),
        ):
            for page in waiting:
                page.evaluate("probe.hold()")
            local += sender.evaluate("names => probe.time(names)", taps[:-1])
            receiver.evaluate("selector => probe.watch(selector)", changes)
            start, own_paint = sender.evaluate("name => probe.tapAt(name)", taps[-1])
            local.append(own_paint)
            remote.append(receiver.evaluate("probe.changed") - start)
            for page in self.pages:
                page.evaluate("void (probe.caughtUp = probe.catchUp())")
            for page in self.pages:
                page.evaluate("probe.caughtUp")
