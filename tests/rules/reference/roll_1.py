from .model import NAMES, Model, require

TRAITS = ("physical", "mental", "social")


class Roll1(Model):
    game = "roll-1"
    rulings = (("heal_limit", "per_patient", "per_healer"),)

    def given(self):
        fields = {"skills": {"Boxing": self.upto(3, 1)}, "items": {"Rope": self.upto(9, 1)}}
        fields |= self.some(**{trait: self.upto(5, 1) for trait in TRAITS}, boost=self.upto(3))
        return fields | self.rarely(kind="opponent", max_hp=self.upto(20, 4), hp=self.upto(4, 1))

    def filled(self, given):
        one = {"kind": "player", "max_hp": 8, "boost": 0, "status": "ok", "_tried": []}
        one |= dict.fromkeys(TRAITS, 2) | given
        return {"hp": one["max_hp"]} | one

    def any_attack(self):
        return self.pool_of() | self.some(target=self.several()) | self.rarely(final=self.upto(9))

    def any_defend(self):
        return self.pool_of() | {"damage": self.upto(9)} | self.rarely(final=self.upto(9))

    def any_harm(self):
        return {"who": self.several(), "damage": self.upto(9)} | self.rarely(final=self.upto(9))

    def any_heal(self):
        action = self.pool_of() | self.some(target=self.one())
        return action | self.some(trait=action.pop("trait"))

    def any_new_scene(self):
        return {}

    any_long_rest = any_new_scene

    def pool_of(self):
        action = {"who": self.one(), "trait": self.pick(*TRAITS)}
        return action | self.some(skills=["Boxing"], items=["Rope"], success=self.pick(True, False))

    def pool(self, who, trait="mental", skills=(), items=(), success=None):
        """The size of the pool on a success, else 0."""
        one = self.cast[who]
        require(one["kind"] == "player" and one["status"] == "ok")
        size = one[trait] + sum(one["skills"][x] for x in skills)
        size += sum(one["items"][x] for x in items)
        return size * (1 in [self.die(6) for _ in range(size)] if success is None else success)

    def attack(self, target=None, final=None, **pool):
        self.harm(target, self.pool(**pool), final)

    def defend(self, damage, final=None, **pool):
        self.harm(pool["who"], max(damage - self.pool(**pool), 0), final)

    def harm(self, who, damage, final=None):
        for one in self.each(who):
            one["hp"] = max(one["hp"] - (damage if final is None else final), 0)
            if not one["hp"]:
                one.update(status="knocked_out", boost=0)

    def heal(self, target=None, **pool):
        size = self.pool(**pool)
        for one in self.each(target):
            by_each = self.ruled["heal_limit"] == "per_healer"
            require(pool["who"] not in one["_tried"] if by_each else not one["_tried"])
            one["_tried"].append(pool["who"])
            one["hp"] = min(one["hp"] + size, one["max_hp"])
            one["status"] = "ok" if one["hp"] else "knocked_out"

    def new_scene(self):
        for one in self.each(NAMES):
            one["_tried"] = []

    def long_rest(self):
        self.new_scene()
        for one in self.each(NAMES):
            if one["kind"] == "player":
                one.update(hp=one["max_hp"], status="ok")
