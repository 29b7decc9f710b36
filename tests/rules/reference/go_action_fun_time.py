from .model import Model, require

REALMS = {"physical": ("st", "dx", "en"), "mental": ("willpower",), "emotional": ("maturity",)}
STATS = sum(REALMS.values(), ())


class GoActionFunTime(Model):
    game = "go-action-fun-time"
    rulings = (("rounding", "down", "up", "nearest"),)

    def given(self):
        stats = {stat: self.upto(3, -3) for stat in STATS}
        return self.some(
            **stats,
            role=self.pick("regular", "guest", "extra"),
            core_dice=self.upto(9, 1),
            size=self.upto(3, -2),
        ) | self.rarely(max_core_dice=self.upto(12, 9), max_st=self.upto(5, 3))

    def filled(self, given):
        one = {"role": "regular", "size": 0, "last_blow": None, "unconscious_minutes": 0} | given
        defaults = dict.fromkeys(STATS, 0)
        for key, default in (defaults | {"core_dice": 3 + (one["role"] == "regular")}).items():
            one.setdefault(key, one.get(f"max_{key}", default))
            one.setdefault(f"max_{key}", one[key])
        return one | {"status": "ok"}

    def report(self, one):
        grace = {"physical": "en", "mental": "willpower", "emotional": "maturity"}
        derived = {f"grace_{key}": one["core_dice"] + 6 + one[stat] for key, stat in grace.items()}
        return one | derived | {"divisor": max(one["core_dice"] + one["en"] + one["size"], 1)}

    def any_take_hit(self):
        realm = self.rarely(realm=self.pick(*REALMS))
        stats = REALMS[realm.get("realm", "physical")]
        action = {"who": self.one(), "difference": self.pick(0, self.upto(9), self.upto(30))}
        action |= self.some(to_stats={stat: self.upto(3) for stat in self.few(stats)})
        action |= self.some(consequence=self.pick("unconscious", "disarmed"))
        action |= self.some(permanent=self.pick(*stats))
        return action | realm | self.rarely(final=self.upto(5))

    def take_hit(self, who, difference, to_stats=None, final=None, **choices):
        for one in self.living(who):
            divisor = self.report(one)["divisor"]
            nudge = {"down": 0, "up": divisor - 1, "nearest": divisor // 2}[self.ruled["rounding"]]
            damage = (difference + nudge) // divisor if final is None else final
            self.spread(one, damage, to_stats or {}, choices)

    def spread(self, one, damage, to_stats, choices):
        moved, held = sum(to_stats.values()), one["core_dice"]
        require(moved <= damage and not (moved and one["role"] == "extra"))
        for stat, points in to_stats.items():
            one[stat] -= points
            require(one[stat] >= -3)
        one["core_dice"] = max(held - damage + moved, 0)
        if not one["core_dice"]:
            one.update(status="dead", last_blow="fatal", unconscious_minutes=0)
        elif damage * 2 > held:
            self.knock_out(one, damage, damage >= held, **choices)
        elif damage:
            one["last_blow"] = "hurt"

    def knock_out(self, one, damage, mortal, consequence="unconscious", **loss):
        one["last_blow"] = "mortal" if mortal else "knockout"
        if consequence == "unconscious":
            one.update(status="unconscious", unconscious_minutes=max(damage, one["unconscious_minutes"]))
        if mortal:
            self.maim(one, **loss)

    def maim(self, one, permanent=None, realm="physical"):
        require(permanent)
        require(one[f"max_{permanent}"] > -3 or all(one[f"max_{x}"] == -3 for x in REALMS[realm]))
        for key in (permanent, f"max_{permanent}"):
            one[key] = max(one[key] - 1, -3)
