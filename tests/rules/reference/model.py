"""What the reference models share. They restate each game's rules and use nothing of pyrules."""

import copy

NAMES = ("Ava", "Bo", "Cyr")


class RefusedError(Exception):
    pass


def require(allowed):
    if not allowed:
        raise RefusedError


class Model:
    """Makes up a scenario one action at a time, and keeps the fields that it should end with.

    `given` makes up a character and `filled` adds its defaults. `any_NAME` makes up the parameters
    of the action NAME, and the method NAME resolves it. Fields that start with _ are not compared.
    """

    game = ""
    rulings = ()  # (id, default, other, ...)

    def __init__(self, rng):
        self.rng = rng
        asked = self.some(**{key: rng.choice(answers) for key, *answers in self.rulings})
        self.ruled = {key: default for key, default, *_ in self.rulings} | asked
        given = {name: self.given() for name in NAMES}
        self.cast = {name: self.filled(copy.deepcopy(fields)) for name, fields in given.items()}
        self.scenario = {"game": self.game, "rulings": asked, "characters": given, "actions": []}

    def step(self):
        """Adds an action to the scenario. False if the rules refuse it."""
        name = self.rng.choice([key[4:] for key in dir(self) if key.startswith("any_")])
        parameters = getattr(self, f"any_{name}")()
        action, before = {"do": name, **parameters, "dice": []}, copy.deepcopy(self.cast)
        self.scenario["actions"].append(action)
        self.faces = action["dice"]
        try:
            getattr(self, name)(**parameters)
        except RefusedError:
            self.cast = before
            del action["dice"]
            return False
        return True

    def die(self, sides):
        self.faces.append(self.rng.randint(1, sides))
        return self.faces[-1]

    def some(self, **fields):
        return {key: value for key, value in fields.items() if self.rng.random() < 0.5}

    def rarely(self, **fields):
        return {key: value for key, value in fields.items() if self.rng.random() < 0.15}

    def pick(self, *options):
        return self.rng.choice(options)

    def upto(self, most, least=0):
        return self.rng.randint(least, most)

    def few(self, options, most=2):
        return self.rng.sample(list(options), self.upto(min(most, len(options))))

    def one(self):
        return self.pick(*NAMES)

    def several(self):
        return self.pick(self.one(), self.one(), self.rng.sample(NAMES, self.upto(3, 1)))

    def each(self, who):
        return [self.cast[name] for name in ([who] if isinstance(who, str) else who or [])]

    def living(self, who):
        return [one for one in self.each(who) if one["status"] != "dead"]

    def actor(self, name):
        require(self.cast[name]["status"] != "dead")
        return self.cast[name]

    def report(self, one):
        return one
