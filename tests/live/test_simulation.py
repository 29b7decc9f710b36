"""Seeded play by many devices, with delay, loss, duplication, replays, sleep, reloads and restarts.

SCARSHEET_LIVE_SEEDS sets how many seeds each game gets.
"""

import re

import pytest

from pyrules.formats.save import verify
from tests.live.storm import GAMES, SEEDS, Storm
from tests.page.player import handler_of, random_call
from web.app.live import ownership, requests
from web.app.screens.live import banners, forms, together
from web.app.state import drafting
from web.app.state.navigation import redo, undo

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("seed", SEEDS),
    pytest.mark.parametrize("game", GAMES),
]

FULL = 90_000
# For each game: a pool, and a hit that takes exactly its amount off it.
HITS = {
    "dungeon-world": ("hp", lambda n: {"do": "take_damage", "damage": str(n), "ignores_armor": True}),
    "kleptonomicon": ("health", lambda n: {"do": "take_damage", "amount": "1", "major": "solid", "final": n}),
    "go-action-fun-time": ("plot_points", lambda n: {"do": "edit", "set": {"plot_points": f"-{n}"}}),
    "maso": ("hp", lambda n: {"do": "take_hit", "damage": "1", "final": n}),
    "roll-1": ("hp", lambda n: {"do": "harm", "damage": n}),
    "own-game": ("hp", lambda n: {"do": "take_damage", "damage": "1", "final": n}),
    "lantern-watch": ("nerve", lambda n: {"do": "fright", "dread": "1", "final": n}),
}


class Fight:
    """Hits of known amounts, so that each pool's final value says whether one was lost or applied twice."""

    def __init__(self, game, seed, monkeypatch):
        self.pool, self.hit = HITS[game]
        self.storm = Storm(game, seed, monkeypatch, self._fill_pools, more_players=2)
        self.chance, self.gm = self.storm.chance, self.storm.gm
        self.hits, self.undone = {}, set()

    def _fill_pools(self, gm):
        fields = gm.app.table.game.character.fields
        full = {key: FULL for key in (self.pool, f"max_{self.pool}", "max_vitality") if key in fields}
        gm.do(
            "edit",
            who=list(gm.app.table.characters),
            set=full | {"shield": 0} if "shield" in fields else full,
        )

    def strike(self, phone, victims):
        amount = self.chance.randint(1, 500)
        phone.do(**self.hit(amount), who=victims)
        self.hits[
            next(one.id for one in reversed(phone.app.store.history.done) if not self._answers(phone, one))
        ] = victims, amount

    @staticmethod
    def _answers(phone, entry):
        held = phone.live.peer.ledger.holdings.values()
        return any(
            entry.id in (one.entry, one.reversal) for holding in held for one in holding.answers.values()
        )

    def answer(self, phone):
        """Apply a waiting request, or agree to undo one. Tells whether there was any."""
        todo = [one for one in requests.incoming(phone.live.peer) if one.is_open or one.is_recalled]
        if not todo:
            return False
        one = self.chance.choice(todo)
        if one.is_recalled:
            assert phone.call(banners._answer_recall, one.request.id, True) is None
        else:
            assert phone.call(forms.open_request, one.request.id) is None
            assert phone.call(drafting.apply) is None
        return True

    def step_back(self, phone, *, again):
        stack = phone.app.store.history.undone if again else phone.app.store.history.done
        if stack and (stack[-1].id in self.hits or (stack[-1].action and self._answers(phone, stack[-1]))):
            (self.undone.discard if again else self.undone.add)(stack[-1].id)
            assert phone.call(redo if again else undo) is None

    def finish(self):
        self.storm.calm()
        while any([self.answer(phone) for phone in self.storm.group.phones]):  # noqa: C419
            self.storm.relay.settle()
        self.storm.calm()
        self.storm.check_copies()
        standing = [hit for entry, hit in self.hits.items() if entry not in self.undone]
        assert len(standing) > 15
        for id_, character in self.gm.app.table.characters.items():
            assert FULL - character.get(self.pool) == sum(amount for who, amount in standing if id_ in who)


def test_no_hit_is_lost_or_applied_twice_with_undo_on_either_side(game, seed, monkeypatch):
    fight = Fight(game, seed, monkeypatch)
    storm, chance, everyone = fight.storm, fight.chance, list(fight.gm.app.table.characters)
    for _ in range(160):
        storm.blow()
        phone, luck = chance.choice([storm.gm, storm.gm, *storm.players]), chance.random()
        if luck < 0.3:
            fight.strike(phone, chance.sample(everyone, chance.choice([1, 1, 3])))
        elif luck < 0.75:
            fight.answer(phone)
        else:
            fight.step_back(phone, again=luck > 0.9)
    fight.finish()


def test_no_hit_is_lost_or_applied_twice_while_characters_change_hands(game, seed, monkeypatch):
    fight = Fight(game, seed, monkeypatch)
    storm, chance, gm = fight.storm, fight.chance, fight.gm
    party = [id_ for id_, one in gm.app.table.characters.items() if not one.foe]
    for _ in range(160):
        storm.blow()
        phone, luck, id_ = chance.choice([gm, gm, *storm.players]), chance.random(), chance.choice(party)
        if luck < 0.35:
            if not phone.app.owns(id_):  # What a lost phone did to its own sheet is kept apart instead.
                fight.strike(phone, [id_])
        elif luck < 0.8:
            fight.answer(phone)
        elif luck < 0.86:
            gm.call(together._take_over, id_)
        elif phone is gm:
            for device, character in ownership.petitions(gm.live.peer):
                gm.call(banners._answer_petition, device, character.id, True)
        elif not phone.app.owns(id_):
            with phone.live.changing() as peer:
                ownership.ask_for(peer, id_)
    fight.finish()


SECRETS = re.compile(r"(?<![\w.-])7(?:9[01]|8[5-9])[0-9]\b|sekrit", re.IGNORECASE)
TEXTS = ["", "0", "1", "3", "12", "-2", "d6", "2d4+1", "Bo", "<img src=x>"]
WEIGHTS = {"apply": 25, "roll": 25, "open_request": 10, "App.discard": 0.5, "App.close": 0.7, "begin": 2}


def hide_secrets(gm):
    """Each foe's large pools and notes, a kept foe and a prepared fight get values that nothing else has."""
    foes = [one for one in gm.app.table.characters.values() if one.foe]
    for foe in foes:
        large = [meter for meter in foe.meters if foe.fields[meter.of].high > 7919]
        gm.do(
            "edit",
            who=foe.id,
            set={"notes": "A sekrit plan"} | {key: 7919 for one in large for key in (one.of, one.key)},
        )
    gm.do("edit", who=next(iter(gm.app.table.characters)), set={"notes": "The sekrit traitor"})
    gm.do("keep_foe", who=foes[0].id)
    gm.do("prepare_fight", name="Sekrit ambush")
    gm.do("start_fight", name="Sekrit ambush")


def test_whatever_is_tapped_copies_agree_and_no_secret_is_published(game, seed, monkeypatch, capsys):
    storm = Storm(game, seed, monkeypatch, hide_secrets)
    trail = []

    def weight(call):
        tells = any(
            word in str(call) for word in ("_toggle_revealed", "'foe']", "'notes'", "'kind']", "'role']")
        )
        leaves = any(word in str(call) for word in ("live.together", ":watch", "screens.data", "screens.log"))
        return 0 if tells or leaves else WEIGHTS.get(handler_of(call), 1)

    for _ in range(120):
        storm.blow()
        phone = storm.chance.choice([storm.gm, storm.gm, *storm.players])
        phone.draw()
        for _ in range(5):
            trail.append((phone is storm.gm, random_call(phone, storm.chance, weight, TEXTS)))
            assert "damaged" not in (phone.call(*trail[-1][1]) or ""), trail[-5:]
            assert capsys.readouterr().err == "", trail[-5:]
            assert "<img" not in phone.top + phone.page, trail[-5:]
    storm.calm()
    storm.check_copies()
    assert [
        found
        for _, _, text in storm.relay.published
        for found in re.findall(f".{{80}}(?:{SECRETS.pattern})", text, re.IGNORECASE)
    ] == []
    for phone in storm.group.phones:
        table, history = phone.app.table, phone.app.store.history
        assert verify(phone.app.store.open_table.save.raw(), table.game).table.dump() == table.dump()
        others = {id_: one.dump() for id_, one in table.characters.items() if not phone.app.owns(id_)}
        while history.done:
            table, history = history.undo(table)
        assert {id_: table.characters[id_].dump() for id_ in others} == others
