from unittest.mock import ANY

from .model import NAMES, Model, require

MAJORS = ("solid", "fluid", "ethereal", "true")
TYPES = ("solid", "fluid", "blunt", "fire", "solid/blunt", "fluid/fire")


def allowance(distance):
    return "beat" if distance < 10 else "turn"


def stack(one, condition):
    one["conditions"][condition] = one["conditions"].get(condition, 0) + 1


class Kleptonomicon(Model):
    game = "kleptonomicon"
    rulings = (("tenth", "before_shield", "after_shield"),)
    rulings += (("at_zero_health", "one_vitality", "point_for_point"),)

    def given(self):
        return self.some(
            max_health=self.upto(200, 5),
            health=self.upto(5),
            max_vitality=self.upto(40, 1),
            shield=self.upto(15),
            immune=self.few(TYPES, 1),
            resist=self.few(TYPES),
            weak={kind: self.upto(5, 1) for kind in self.few(TYPES)},
            edge=self.upto(3, -2),
        ) | self.rarely(conditions={"stunned": 1})

    def filled(self, given):
        one = {"max_health": 12, "max_vitality": 5, "shield": 0, "immune": [], "resist": []}
        one |= {"weak": {}, "edge": 0, "grit": 0, "conditions": {}, "falling": 0, "status": "ok"}
        one |= {"allowance": None, "rescue_order": [], "_top": 0, "_trapped": False} | given
        return {"health": one["max_health"], "vitality": one["max_vitality"]} | one

    def any_take_damage(self):
        action = {"who": self.several(), "amount": self.pick(0, 1, self.upto(30))}
        action |= self.some(minor=self.pick("blunt", "fire", "ice"))
        return action | {"major": self.pick(*MAJORS)} | self.rarely(final=self.upto(25))

    def take_damage(self, who, amount, major, minor=None, final=None):
        kinds = {major, minor, f"{major}/{minor}"}
        for one in self.living(who):
            left = amount if major == "true" else self.defended(one, amount, kinds)
            left = left if final is None else final
            absorbed = 0 if major == "true" else min(one["shield"], left)
            cost = (left - absorbed * (self.ruled["tenth"] == "after_shield")) // 10
            left -= absorbed
            if one["health"] == 0:
                cost += left if self.ruled["at_zero_health"] == "point_for_point" else min(left, 1)
            one.update(shield=one["shield"] - absorbed, health=max(one["health"] - left, 0))
            one["vitality"] = max(one["vitality"] - cost, 0)
            if not one["vitality"]:
                one.update(status="dead", falling=0, allowance=None, rescue_order=[])

    def report(self, one):
        """When a trap's conditions end has tests of its own, so they are compared only until then."""
        return one | {"conditions": ANY} if one["_trapped"] and not self.fresh() else one

    def fresh(self):
        done = [action["do"] for action in self.scenario["actions"]]
        return done.index("trap") == len(done) - 1

    def defended(self, one, amount, kinds):
        if not amount or kinds & {*one["immune"]}:
            return 0
        amount += sum(extra for kind, extra in one["weak"].items() if kind in kinds)
        return amount // 2 if kinds & {*one["resist"]} else amount

    def any_gain_shield(self):
        return {"who": self.one(), "amount": self.upto(9)}

    def gain_shield(self, who, amount):
        self.actor(who)["shield"] = max(self.cast[who]["shield"], amount)

    def any_fall(self):
        return {"who": self.several(), "distance": self.pick(0, 2, 3, 9, 10, 21, 100, 101, 109, 210)}

    def fall(self, who, distance):
        for one in self.living(who) if distance >= 3 else []:
            one.update(falling=distance, _top=distance, allowance=allowance(distance))

    def any_end_turn(self):
        return {"who": self.one(), **self.rarely(final=self.upto(25))}

    def end_turn(self, who, final=None):
        one = self.actor(who)
        if one["falling"] > 100:
            one.update(falling=one["falling"] - 100, allowance=allowance(one["falling"] - 100))
        elif one["falling"]:
            one.update(falling=0, allowance=None)
            self.take_damage(who, min(one["_top"], 100), "solid", "blunt", final)

    def any_catch(self):
        return {"who": self.one(), "target": self.one()}

    def catch(self, who, target):
        self.actor(who)
        one = self.actor(target)
        require(who != target and one["falling"])
        one.update(falling=0, allowance=None)
        self.take_damage([who, target], min(one["_top"], 100) // 2, "solid", "blunt")

    def any_trap(self):
        who = self.one()
        allies = self.few([name for name in NAMES if name != who])
        return {"who": who, "phase": self.pick("freeplay", "encounter"), **self.some(allies=allies)}

    def trap(self, who, phase, allies=()):
        one = self.actor(who)
        if phase == "encounter":
            one["rescue_order"] = []
            return
        one["conditions"]["surprised"] = 1
        for other in self.each([who, *allies]):
            other["_trapped"] = True
        scores = {name: self.save(self.actor(name)["edge"]) for name in allies}
        one["rescue_order"] = sorted(scores, key=lambda name: -scores[name])[:2]
        for second in self.each(one["rescue_order"][1:]):
            stack(second, "stunned")

    def save(self, modifier):
        face = self.die(10)
        return face + modifier + (0 if face < 10 else 99 if self.die(2) == 2 else -99)

    def any_end_episode(self):
        return {}

    def end_episode(self):
        for one in self.living(NAMES):
            one.update(health=one["max_health"], vitality=one["max_vitality"])
            one.update(shield=1, conditions={}, falling=0, allowance=None, rescue_order=[])
