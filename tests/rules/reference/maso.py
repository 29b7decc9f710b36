from .model import NAMES, Model, require

BRINGS = {"bleeding": ["bleeding"], "concussed": ["concussed"], "fracture_head": ["concussed"]}
BRINGS |= {"gutshot": ["bleeding", "starving"], "unspecified": [], "fracture_torso": []}
BRINGS |= {"fracture_arms": [], "fracture_legs": []}
CONDITIONS = ("bleeding", "concussed", "starving", "pain", "overloaded")


def suffer(one, *conditions):
    one["conditions"] = sorted({*one["conditions"], *conditions})


class Maso(Model):
    game = "maso"
    rulings = (("armour", "blocks", "wears"), ("overflow", "lost", "carries"))
    rulings += (("defy_penalties", "apply", "ignore"),)

    def given(self):
        return self.some(
            body=self.upto(5), wits=self.upto(5), armour=self.upto(7), hp=self.upto(10, 1)
        ) | self.rarely(
            max_injuries=self.upto(4, 1),
            conditions=self.few(CONDITIONS),
            injuries=self.few(BRINGS, 1),
            curses=1,
        )

    def filled(self, given):
        one = {"body": 0, "nerves": 0, "wits": 0, "armour": 0, "injuries": [], "max_injuries": 2}
        one |= {"conditions": [], "wounds": 0, "curses": 0, "status": "ok"} | given
        return dict.fromkeys(("hp", "max_hp"), max(5 * one["body"], 10)) | one

    def report(self, one):
        concussed, pain = "concussed" in one["conditions"], "pain" in one["conditions"]
        to_hit = -15 * concussed - 5 * pain - 5 * ("fracture_arms" in one["injuries"])
        return one | {"to_hit": to_hit, "other_rolls": -10 * concussed - 5 * pain}

    def any_take_hit(self):
        action = {"who": self.several(), "damage": self.pick(self.upto(50), self.upto(9), "2d6")}
        action |= self.some(penetration=self.upto(8), injury=self.pick(*BRINGS))
        return action | self.rarely(reset_penalty=self.upto(12), final=self.upto(25))

    def take_hit(self, who, damage, penetration=0, final=None, **injury):
        damage = self.die(6) + self.die(6) if damage == "2d6" else damage
        for one in self.living(who):
            absorbed = min(max(one["armour"] - penetration, 0), damage)
            one["armour"] -= absorbed * (self.ruled["armour"] == "wears")
            self.lose(one, damage - absorbed if final is None else final, **injury)

    def lose(self, one, damage, injury="unspecified", reset_penalty=0):
        while damage >= one["hp"]:
            damage -= one["hp"]
            one["hp"] = max(one["max_hp"] - reset_penalty, 1)
            self.injure(one, injury)
            injury = "unspecified"
            if self.ruled["overflow"] == "lost" or one["status"] == "defying":
                return
        one["hp"] -= damage

    def injure(self, one, injury):
        one["injuries"].append(injury)
        suffer(one, *BRINGS[injury])
        if injury == "fracture_legs" and "overloaded" in one["conditions"]:
            suffer(one, "pain")
        if one["status"] != "ok":
            one["status"] = "defying"
        elif len(one["injuries"]) >= one["max_injuries"]:
            one["status"] = "downed"

    def any_end_round(self):
        return {}

    def end_round(self):
        for one in self.living(NAMES):
            if "bleeding" in one["conditions"]:
                self.lose(one, self.die(3))

    def any_defy_death(self):
        action = {"who": self.one(), "stat": self.pick("body", "wits")}
        return action | self.some(target=self.upto(20, 3), curse=self.pick(True, False))

    def defy_death(self, who, stat, target=15, curse=False):
        one = self.cast[who]
        require(one["status"] in ("downed", "defying"))
        penalty = self.report(one)["other_rolls"] * (self.ruled["defy_penalties"] == "apply")
        if self.die(6) + self.die(6) + self.die(6) + one[stat] + penalty >= target:
            one.update(status="ok", hp=one["max_hp"])
        else:
            one["curses" if curse else "wounds"] += 1
            one["status"] = "dead" if one["wounds"] >= one["max_injuries"] else "downed"

    def any_strain(self):
        return {"who": self.one(), "by": self.pick("dash", "bright_light", "overload")}

    def strain(self, who, by):
        one = self.actor(who)
        has = {*one["injuries"]} - {"concussed"} | {*one["conditions"]}
        require(by != "dash" or not has & {"fracture_legs", "overloaded"})
        hurts = {"dash": "fracture_torso", "bright_light": "concussed", "overload": "fracture_legs"}
        suffer(one, *["pain"] * (hurts[by] in has), *["overloaded"] * (by == "overload"))
