from typing import NamedTuple

from .model import Model, require

CLASSES = {"barbarian": (10, 8), "bard": (6, 6), "cleric": (6, 8), "druid": (6, 6)}
CLASSES |= {"fighter": (10, 10), "immolator": (8, 4), "paladin": (10, 10), "ranger": (8, 8)}
CLASSES |= {"thief": (8, 6), "wizard": (4, 4)}
DEBILITY = {"str": "weak", "dex": "shaky", "con": "sick"}
DEBILITY |= {"int": "stunned", "wis": "confused", "cha": "scarred"}
HAZARDS = {"bruises": 4, "blood": 6, "bones": 8, "deadly": 10}


class Line(NamedTuple):
    sides: int
    count: int = 1
    keep: object = sum
    plus: int = 0
    piercing: int = 0
    ignores: bool = False
    stun: bool = False

    def measures(self):
        totals = [[]]
        for _ in range(self.count):
            totals = [[*faces, face] for faces in totals for face in range(1, self.sides + 1)]
        totals = [self.keep(faces) + self.plus for faces in totals]
        return max(totals), sum(totals) / len(totals)


LINES = {f"d{sides}": Line(sides) for sides in (4, 6, 8, 10)} | {
    "2d4": Line(4, 2),
    "d6+2 damage": Line(6, plus=2),
    "d6+4": Line(6, plus=4),
    "d4-3": Line(4, plus=-3),
    "b[2d8] damage, messy": Line(8, 2, max),
    "w[2d8-2] damage": Line(8, 2, min, -2),
    "w[3d8]+2": Line(8, 3, min, 2),
    "d8 damage, 1 piercing": Line(8, piercing=1),
    "d8 damage 3 piercing": Line(8, piercing=3),
    "d8 damage ignores armor": Line(8, ignores=True),
    "d8 damage, stun": Line(8, stun=True),
}
GEAR = {
    "Leather": ("1 armor, worn", {"armor": 1}),
    "Plate": ("3 armor, worn, clumsy", {"armor": 3, "clumsy": 1}),
    "Scale": ("2 armor, clumsy", {"armor": 2, "clumsy": 1}),
    "Shield": ("+1 armor", {"extra": 1}),
    "Sword": ("close, +1 damage", {"plus": 1}),
    "Rapier": ("close, precise, 1 piercing", {"piercing": 1}),
    "Sap": ("hand, stun", {"stun": True}),
    "Ghost blade": ("close, ignores armor", {"ignores": True}),
}
EXTRAS = {"+1d4-1": (1, 4, -1), "-1d6": (-1, 6, 0), "+2": (0, 0, 2), "-9": (0, 0, -9)}


def worn(one, key):
    found = [GEAR[item["name"]][1] for item in one["_gear"] if item.get("equipped", True)]
    return [tags[key] for tags in found if key in tags]


class DungeonWorld(Model):
    game = "dungeon-world"
    rulings = (("highest", "maximum", "average"), ("halves", "down", "up"))
    rulings += (("cover", "highest", "adds"),)

    def given(self):
        if self.upto(2) == 0:
            fields = {"kind": "monster", "max_hp": self.upto(16, 3), "damage": self.pick(*LINES)}
            return fields | self.some(base_armor=self.upto(4))
        gear = [
            {"name": name, "tags": GEAR[name][0], **self.some(equipped=self.pick(True, False))}
            for name in self.few(GEAR, 4)
        ]
        fields = self.some(**{stat: self.upto(18, 1) for stat in DEBILITY}, gear=gear)
        fields |= self.some(**{"class": self.pick(*CLASSES)}, xp=self.upto(30), hp=self.upto(5, 1))
        fields |= self.some(debilities=self.few(DEBILITY.values()), forward=self.upto(2, -2))
        return fields | self.rarely(
            max_hp=self.upto(30, 5),
            level=self.upto(12, 1),
            ongoing=self.upto(2, -2),
            base_armor=self.upto(3),
            damage=self.pick(*LINES),
        )

    def filled(self, given):
        one = {"kind": "adventurer", "class": "fighter", "level": 1, "debilities": [], "xp": 0}
        one |= {"base_armor": 0, "stunned": False, "status": "ok", "forward": 0, "ongoing": 0}
        one |= dict.fromkeys(DEBILITY, 10) | given
        die, base = CLASSES[one["class"]]
        one = {"max_hp": base + one["con"], "damage": f"d{die}"} | one
        one["_gear"] = one.pop("gear", [])
        return {"hp": one["max_hp"], "armor": self.armor(one, 0)} | one

    def armor(self, one, cover):
        best, extra = max([one["base_armor"], *worn(one, "armor")]), sum(worn(one, "extra"))
        return extra + (best + cover if self.ruled["cover"] == "adds" else max(best, cover))

    def half(self, number):
        return (number + (self.ruled["halves"] == "up")) // 2

    def roll(self, line):
        return line.keep([self.die(line.sides) for _ in range(line.count)]) + line.plus

    def highest(self, lines):
        order = 1 if self.ruled["highest"] == "maximum" else -1
        best = max(lines, key=lambda x: (*x.measures()[::order], x.ignores, x.piercing))
        return best._replace(plus=best.plus + len(lines) - 1)

    def hit(self, who, total, line, halve=False, cover=0, final=None):
        total = self.half(max(total, 0)) if halve else max(total, 0)
        for one in self.living(who):
            armor = 0 if line.ignores else max(self.armor(one, cover) - line.piercing, 0)
            left = max(total - armor, 0) if final is None else final
            if left and line.stun:
                one["stunned"] = True
            elif left:
                one["hp"] = max(one["hp"] - left, 0)
                if one["hp"] == 0 and one["status"] in ("ok", "stable"):
                    one["status"] = "dead" if one["kind"] == "monster" else "dying"

    def defences(self):
        return self.some(halve=self.pick(True, False), cover=self.upto(2)) | self.final()

    def final(self):
        return self.rarely(final=self.upto(9))

    def any_take_damage(self):
        damage = self.pick(self.upto(12), self.pick(*LINES), self.rng.choices(list(LINES), k=3))
        return {"who": self.several(), "damage": damage, **self.defences()}

    def take_damage(self, who, damage, **defences):
        if isinstance(damage, int):
            return self.hit(who, damage, Line(0), **defences)
        line = LINES[damage] if isinstance(damage, str) else self.highest([*map(LINES.get, damage)])
        return self.hit(who, self.roll(line), line, **defences)

    def any_attack(self):
        monsters = [name for name, one in self.cast.items() if one["kind"] == "monster"]
        action = self.some(target=self.several(), extra=self.pick(*EXTRAS)) | self.defences()
        if monsters and self.upto(1):
            return {"who": monsters, **action}
        who = self.one()
        held = [item["name"] for item in self.cast[who]["_gear"] if item.get("equipped", True)]
        action |= self.some(weapon=self.pick(*held)) if held else {}
        return {"who": who, **action, **self.rarely(instead=self.pick(*LINES))}

    def attack(self, who, target=None, weapon=None, extra=None, instead=None, **defences):
        require(self.living(who) == self.each(who))
        line = self.highest([LINES[instead or one["damage"]] for one in self.each(who)])
        tags = GEAR[weapon][1] if weapon else {}
        line = line._replace(
            piercing=line.piercing + tags.get("piercing", 0),
            ignores=line.ignores or "ignores" in tags,
            stun=line.stun or "stun" in tags,
        )
        total = self.roll(line) + tags.get("plus", 0)
        sign, sides, plus = EXTRAS.get(extra, (0, 0, 0))
        self.hit(target, total + (sign and sign * self.die(sides)) + plus, line, **defences)

    def any_hazard(self):
        action = {"who": self.several(), "severity": self.pick(*HAZARDS), **self.final()}
        return action | self.some(ignores_armor=self.pick(True, False))

    def hazard(self, who, severity, ignores_armor=False, final=None):
        self.hit(who, self.die(HAZARDS[severity]), Line(0, ignores=ignores_armor), final=final)

    def any_last_breath(self):
        return {"who": self.one()}

    any_make_camp = any_last_breath

    def last_breath(self, who):
        require(self.cast[who]["status"] == "dying")
        total = self.die(6) + self.die(6)
        self.cast[who]["status"] = "stable" if total > 9 else "bargain" if total > 6 else "doomed"

    def any_bargain(self):
        return {"who": self.one(), "accept": self.pick(True, False)}

    def bargain(self, who, accept):
        require(self.cast[who]["status"] == "bargain")
        self.cast[who]["status"] = "stable" if accept else "dead"

    def any_heal(self):
        return {"who": self.one(), "amount": self.pick(self.upto(6), "2d4", "d6+4")}

    def heal(self, who, amount):
        one = self.actor(who)
        amount = amount if isinstance(amount, int) else self.roll(LINES[amount])
        one["hp"] = min(one["hp"] + amount, one["max_hp"])
        if amount and one["status"] in ("dying", "stable"):
            one["status"] = "ok"

    def make_camp(self, who):
        self.heal(who, self.half(self.cast[who]["max_hp"]))

    def any_move(self):
        return {"who": self.one(), "stat": self.pick(*DEBILITY)}

    any_level_up = any_move

    def move(self, who, stat):
        one = self.actor(who)
        require(one["kind"] == "adventurer")
        modifier = sum(one[stat] >= score for score in (4, 6, 9, 13, 16, 18)) - 3
        modifier -= (DEBILITY[stat] in one["debilities"]) + sum(worn(one, "clumsy"))
        one["last_roll"] = self.die(6) + self.die(6) + modifier + one["forward"] + one["ongoing"]
        one.update(forward=0, xp=one["xp"] + (one["last_roll"] < 7))

    def level_up(self, who, stat):
        one = self.actor(who)
        require(one["xp"] >= one["level"] + 7 and one[stat] < 18)
        one.update({stat: one[stat] + 1}, xp=one["xp"] - one["level"] - 7, level=one["level"] + 1)
        if stat == "con":
            one["max_hp"] += 1
            self.heal(who, 1)
