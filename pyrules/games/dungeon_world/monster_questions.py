"""The book's questions about a new monster, and the figures that the answers give it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pyrules.engine import Choice, Record
from pyrules.games.dungeon_world.character import Creature

DICE = (4, 6, 8, 10, 12)
_RANGES = ("Hand", "Close", "Reach", "Near", "Far")
_TYPED = ("name", "attack", "instinct", "monster_moves", "qualities")


class Answer(NamedTuple):
    """One answer, and what it adds to the monster."""

    label: str
    tags: Sequence[str] = ()
    attack_tags: Sequence[str] = ()
    die: int = 0  # The sides of the die that it starts with.
    die_steps: int = 0
    twice: int = 0  # 1 keeps the better of two damage rolls, and -1 the worse.
    damage: int = 0
    piercing: int = 0
    ignores_armor: bool = False
    hp: int = 0
    armor: int = 0
    move: str = ""  # What the GM should write a move about,
    quality: str = ""  # or a special quality.
    instead_of: str = ""  # A lesser answer that does not count beside it.

    @property
    def effect(self) -> str:
        """What it adds, in a few words."""
        amounts = {"damage": self.damage, "piercing": self.piercing, "HP": self.hp, "armor": self.armor}
        parts = (
            self.die and f"d{self.die}",
            {1: "a larger die", -1: "a smaller die"}.get(self.die_steps),
            {1: "the better of two rolls", -1: "the worse of two rolls"}.get(self.twice),
            *(f"{amount:{'' if self.die else '+'}} {name}" for name, amount in amounts.items() if amount),
            self.ignores_armor and "ignores armor",
            *(tag.lower() for tag in (*self.tags, *self.attack_tags)),
            self.move and "a move",
            self.quality and "a special quality",
        )
        return ", ".join(str(part) for part in parts if part) or "nothing added"


class Question(NamedTuple):
    """A question, and its answers by the names that a scenario gives them."""

    text: str
    answers: Mapping[str, Answer]


QUESTIONS = {
    "organization": Question(
        "How many fight together?",
        {
            "horde": Answer("A horde", ["Horde"], die=6, hp=3),
            "group": Answer("A few", ["Group"], die=8, hp=6),
            "solitary": Answer("Just one", ["Solitary"], die=10, hp=12),
        },
    ),
    "size": Question(
        "What size is it?",
        {
            "tiny": Answer("Less than a cat", ["Tiny"], ["Hand"], damage=-2),
            "small": Answer("Like a halfling", ["Small"], ["Close"]),
            "human": Answer("Like a human", [], ["Close"]),
            "large": Answer("Like a cart", ["Large"], ["Close", "Reach"], hp=4, damage=1),
            "huge": Answer("Far bigger", ["Huge"], ["Reach"], hp=8, damage=3),
        },
    ),
    "defense": Question(
        "What protects it best?",
        {
            "flesh": Answer("Skin or cloth"),
            "hide": Answer("Hide or leather", armor=1),
            "mail": Answer("Scales or mail", armor=2),
            "plate": Answer("Bone or plate", armor=3),
            "magic": Answer("Lasting magic", ["Magical"], armor=4),
        },
    ),
    "known_for": Question(
        "What is its reputation?",
        {
            "strength": Answer("Great strength", [], ["Forceful"], damage=2),
            "offense": Answer("Attacks well", twice=1),
            "defense": Answer("Defends well", armor=1),
            "deft": Answer("Precise blows", piercing=1),
            "endurance": Answer("Endurance", hp=4),
            "deceit": Answer("Trickery", ["Stealthy"], move="its dirty tricks"),
            "adaptation": Answer("Wings, gills or the like", quality="how it is adapted"),
            "divine_damage": Answer("Gods guide its blows", ["Divine"], damage=2),
            "divine_hp": Answer("Gods guard its life", ["Divine"], hp=2),
            "spells": Answer("Spells", ["Magical"], move="its spells"),
        },
    ),
    "armaments": Question(
        "What is that attack like?",
        {
            "vicious": Answer("Plainly vicious", damage=2),
            "reach": Answer("Holds foes off", [], ["Reach"]),
            "weak": Answer("Small and feeble", die_steps=-1),
            "slices": Answer("Cuts metal", [], ["Messy"], piercing=1),
            "tears": Answer("Rips metal apart", [], ["Messy"], piercing=3, instead_of="slices"),
            "ignores_armor": Answer("Armor is no help", ignores_armor=True),
            "near": Answer("Short range", [], ["Near"]),
            "far": Answer("Long range", [], ["Far"]),
        },
    ),
    "traits": Question(
        "What else is true of it?",
        {
            "devious": Answer("Wounds are not its real threat", ["Devious"], die_steps=-1, move="its threat"),
            "organized": Answer("Can call on others", ["Organized"], move="calling for help"),
            "intelligent": Answer("As clever as a person", ["Intelligent"]),
            "cautious": Answer("Uses a shield or the like", ["Cautious"], armor=1),
            "hoarder": Answer("Gathers valuables", ["Hoarder"]),
            "planar": Answer("From another world", ["Planar"], move="its otherworldly power"),
            "unnatural": Answer("Lives by more than biology", hp=4),
            "construct": Answer("Built by someone", ["Construct"], quality="how or why it was built"),
            "terrifying": Answer("Horrible to see", ["Terrifying"], quality="what is so horrible"),
            "amorphous": Answer("Has no organs", ["Amorphous"], armor=1, hp=3),
            "ancient": Answer("Older than the elves", die_steps=1),
            "peaceful": Answer("Hates violence", twice=-1),
        },
    ),
}


def answers_in(given: Record) -> list[Answer]:
    """The answers that count, of a record with a field for each question. RulesError for an unknown one."""
    counting = []
    for key, (_, answers) in QUESTIONS.items():
        value, field = given.get(key), Choice(given.fields[key].label, answers.keys())
        picked = set(map(field.read, [value] if isinstance(value, str) else value))
        picked -= {answers[name].instead_of for name in picked}
        counting += [answer for name, answer in answers.items() if name in picked]
    return counting


def _die_index(answers: Sequence[Answer]) -> int:
    return DICE.index(max(one.die for one in answers)) + sum(one.die_steps for one in answers)


def figures(answers: Sequence[Answer]) -> dict[str, object]:
    """The fields of a monster that these answers settle."""
    die, twice = f"d{DICE[max(_die_index(answers), 0)]}", sum(one.twice for one in answers)
    bonus, piercing = sum(one.damage for one in answers), sum(one.piercing for one in answers)
    dice = {0: die, 1: f"b[2{die}]", -1: f"w[2{die}]"}[twice] + f"{bonus:+}" * bool(bonus)
    ignores = any(one.ignores_armor for one in answers)
    attack_tags = dict.fromkeys(tag for one in answers for tag in one.attack_tags)
    in_order = [tag for tag in dict.fromkeys((*_RANGES, *attack_tags)) if tag in attack_tags]
    return {
        "kind": "monster",
        "max_hp": sum(one.hp for one in answers),
        "base_armor": sum(one.armor for one in answers),
        "damage": dice + f", {piercing} piercing" * bool(piercing) + ", ignores armor" * ignores,
        "attack_tags": ", ".join(in_order),
        "tags": ", ".join(dict.fromkeys(tag for one in answers for tag in one.tags)),
    }


def monster_from(given: Record) -> Creature:
    """The monster that the answers and the GM's own words describe."""
    typed = {key: given.get(key) for key in _TYPED if given.get(key)}
    return Creature.create(typed | figures(answers_in(given)))


def workings(given: Record) -> Iterator[tuple[str, str]]:
    """What each answer adds, as steps with any ruling that they rest on."""
    answers = answers_in(given)
    yield from ((f"{one.label}: {one.effect}", "") for one in answers)
    if _die_index(answers) < 0:
        yield "The die gets no smaller than a d4", "monster_die"
    if {1, -1} <= {one.twice for one in answers}:
        yield "The better and the worse of two rolls cancel out", "monster_die"
