"""The questions that the game leaves open."""

from pyrules.engine import Ruling

RULINGS = (
    Ruling(
        "heal_limit",
        "How often can healing be tried on a character in one scene?",
        {"per_patient": "Once, whoever tries", "per_healer": "Once by each healer"},
    ),
    Ruling(
        "knocked_out",
        "Can a knocked-out player roll?",
        {
            "never": "Not until they are healed or edited",
            "defends": "Only to defend",
            "rolls": "Yes: being knocked out is only part of the story",
        },
    ),
    Ruling.fixed("group_defence", "How do several players defend at once?", "Each rolls their own pool."),
    Ruling(
        "failed_heal",
        "Does a failed heal use up the attempt?",
        {"used": "Yes, and so does one at full HP", "free": "No: it is used only once HP are regained"},
    ),
    Ruling(
        "long_rest",
        "Does a long rest heal opponents too?",
        {"players": "No, only players", "everyone": "Yes, those who are not defeated"},
    ),
)
